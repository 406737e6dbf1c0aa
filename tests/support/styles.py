"""Right searches, written in the ways that learners write them. Each ends by defining `mine`."""

HELPERS = """
def winner(cells):
    for a, b, c in LINES:
        if cells[a] != " " and cells[a] == cells[b] == cells[c]:
            return cells[a]
    return None

def free(cells):
    return [i for i in range(9) if cells[i] == " "]

def other(mark):
    return "O" if mark == "X" else "X"
"""

STYLES = {
    "minimax": """
def final_value(board):
    if board.winner == "X":
        return 1
    if board.winner == "O":
        return -1
    return 0

def value(board):
    if board.is_over:
        return final_value(board)
    values = []
    for square in board.free:
        values.append(value(board.after(square)))
    if board.turn == "X":
        return max(values)
    return min(values)

def mine(board):
    pick = max if board.turn == "X" else min
    return pick(board.free, key=lambda square: value(board.after(square)))
""",
    "negamax with alpha-beta": """
def search(board, alpha, beta):
    if board.winner:
        return -1 - len(board.free)
    if board.is_over:
        return 0
    best = -100
    for square in board.free:
        score = -search(board.after(square), -beta, -alpha)
        best = max(best, score)
        alpha = max(alpha, score)
        if alpha >= beta:
            break
    return best

def mine(board):
    top, choice = -100, board.free[0]
    for move in board.free:
        worth = -search(board.after(move), -100, -top)
        if worth > top:
            top, choice = worth, move
    return choice
""",
    "a max and min pair on rows": HELPERS
    + """
def flat(grid):
    return grid[0] + grid[1] + grid[2]

def actions(grid):
    return [(r, c) for r in range(3) for c in range(3) if grid[r][c] == " "]

def result(grid, action, mark):
    new = [row[:] for row in grid]
    new[action[0]][action[1]] = mark
    return new

def terminal(grid):
    return winner(flat(grid)) is not None or not actions(grid)

def utility(grid):
    return {"X": 1, "O": -1, None: 0}[winner(flat(grid))]

def max_value(grid):
    if terminal(grid):
        return utility(grid)
    v = float("-inf")
    for action in actions(grid):
        v = max(v, min_value(result(grid, action, "X")))
    return v

def min_value(grid):
    if terminal(grid):
        return utility(grid)
    w = float("inf")
    for move in actions(grid):
        w = min(w, max_value(result(grid, move, "O")))
    return w

def minimax(grid, me):
    if me == "X":
        return max(actions(grid), key=lambda a: min_value(result(grid, a, "X")))
    return min(actions(grid), key=lambda a: max_value(result(grid, a, "O")))

mine = adapt(minimax, [[" "] * 3 for row in range(3)], pass_mark=True)
""",
    "pairs on a list that is undone": HELPERS
    + """
def minimax(cells, turn, me, depth):
    won = winner(cells)
    if won == me:
        return 10 - depth, None
    if won == other(me):
        return depth - 10, None
    if not free(cells):
        return 0, None
    best, move = (-99 if turn == me else 99), free(cells)[0]
    for i in free(cells):
        cells[i] = turn
        score, _ = minimax(cells, other(turn), me, depth + 1)
        cells[i] = " "
        if turn == me and score > best:
            best, move = score, i
        if turn != me and score < best:
            best, move = score, i
    return best, move

mine = adapt(lambda cells, me: minimax(cells, me, me, 0)[1], [" "] * 9, pass_mark=True)
""",
    "a method with a memo": HELPERS
    + """
class Player:
    def __init__(self):
        self.memo = {}

    def worth(self, text, turn, me):
        key = (text, turn, me)
        if key in self.memo:
            return self.memo[key]
        if winner(text):
            return 1 if winner(text) == me else 0
        if " " not in text:
            return 0.5
        scores = [self.worth(text[:i] + turn + text[i + 1 :], other(turn), me) for i in free(text)]
        self.memo[key] = max(scores) if turn == me else min(scores)
        return self.memo[key]

    def move(self, board):
        text, me = "".join(mark or " " for mark in board), board.turn
        return {i: self.worth(text[:i] + me + text[i + 1 :], other(me), me) for i in free(text)}

mine = Player().move
""",
    "fail-hard alpha-beta on a global board": HELPERS
    + """
cells = [" "] * 9

def put(cells, i, mark):
    cells[i] = mark

def take_back(cells, i):
    cells[i] = " "

def search(maximising, alpha, beta):
    if winner(cells):
        return 1 if winner(cells) == "O" else -1
    if not free(cells):
        return 0
    for i in free(cells):
        put(cells, i, "O" if maximising else "X")
        score = search(not maximising, alpha, beta)
        take_back(cells, i)
        if maximising:
            alpha = max(alpha, score)
        else:
            beta = min(beta, score)
        if alpha >= beta:
            break
    return alpha if maximising else beta

def computer_move():
    best, choice = -2, free(cells)[0]
    for square in free(cells):
        put(cells, square, "O")
        worth = search(False, -2, 2)
        take_back(cells, square)
        if worth > best:
            best, choice = worth, square
    return choice

mine = adapt(computer_move, cells, plays="O")
""",
    "a cached negamax": """
from functools import cache

@cache
def worth(board):
    if board.is_over:
        return -1 if board.winner else 0
    return max(-worth(board.after(square)) for square in board.free)

def mine(board):
    return max(board.free, key=lambda square: -worth(board.after(square)))
""",
}


def edited(source, *changes):
    """The source, with each old piece of text changed to the new one after it."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source
