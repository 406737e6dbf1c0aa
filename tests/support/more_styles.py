"""More right searches, with odder scales and shapes. Each ends by defining `mine`."""

from styles import HELPERS

MORE = {
    "a dict of position and score, on a game object": HELPERS
    + """
import math

class Table:
    def __init__(self, cells):
        self.board, self.current_winner = list(cells), None

    def make_move(self, square, letter):
        self.board[square] = letter
        self.current_winner = winner(self.board)

def minimax(state, player, letter):
    if state.current_winner == other(player):
        size = len(free(state.board)) + 1
        return {"position": None, "score": size if other(player) == letter else -size}
    if not free(state.board):
        return {"position": None, "score": 0}
    best = {"position": None, "score": -math.inf if player == letter else math.inf}
    for square in free(state.board):
        state.make_move(square, player)
        found = minimax(state, other(player), letter)
        state.board[square], state.current_winner = " ", None
        found["position"] = square
        if player == letter and found["score"] > best["score"]:
            best = found
        elif player != letter and found["score"] < best["score"]:
            best = found
    return best

def choose(cells, me):
    return minimax(Table(cells), me, me)["position"]

mine = adapt(choose, [" "] * 9, pass_mark=True)
""",
    "marks that are 1 and -1": """
def won(cells, player):
    return any(cells[a] == cells[b] == cells[c] == player for a, b, c in LINES)

def minimax(cells, player):
    if won(cells, 1):
        return 10
    if won(cells, -1):
        return -10
    if 0 not in cells:
        return 0
    best = -1000 if player == 1 else 1000
    for i in range(9):
        if cells[i] == 0:
            score = minimax(cells[:i] + [player] + cells[i + 1 :], -player)
            best = max(best, score) if player == 1 else min(best, score)
    return best

def mine(board):
    cells = [0 if mark is None else 1 if mark == board.turn else -1 for mark in board]
    return {i: minimax(cells[:i] + [1] + cells[i + 1 :], -1) for i in board.free}
""",
    "scores that fade with depth": """
def worth(board):
    if board.is_over:
        return -100 if board.winner else 0
    return 0.9 * max(-worth(board.after(square)) for square in board.free)

def mine(board):
    return {square: -worth(board.after(square)) for square in board.free}
""",
    "one minus the other side's chance": """
def chance(board):
    if board.winner:
        return 0
    if board.is_over:
        return 0.5
    return max([1 - chance(board.after(square)) for square in board.free])

def mine(board):
    return min(board.free, key=lambda square: chance(board.after(square)))
""",
    "a win is taken with no call": """
def worth(board):
    if not board.free:
        return 0
    if board.winning_squares(board.turn):
        return 1
    best = -1
    for square in board.free:
        best = max(best, -worth(board.after(square)))
    return best

def mine(board):
    wins = board.winning_squares(board.turn)
    return wins or {square: -worth(board.after(square)) for square in board.free}
""",
    "negamax with a colour": """
def negamax(board, colour):
    if board.is_over:
        return colour * {"X": 1, "O": -1, None: 0}[board.winner]
    best = -2
    for square in board.free:
        v = -negamax(board.after(square), -colour)
        if v > best:
            best = v
    return best

def mine(board):
    colour = 1 if board.turn == "X" else -1
    return max(board.free, key=lambda square: -negamax(board.after(square), -colour))
""",
    "fail-soft alpha-beta, centre first": """
def search(board, depth, alpha, beta):
    if board.winner:
        return depth - 20 if board.winner == "X" else 20 - depth
    if board.is_over:
        return 0
    squares = sorted(board.free, key=lambda square: (square != 4, square % 2))
    if board.turn == "O":
        best = float("-inf")
        for square in squares:
            best = max(best, search(board.after(square), depth + 1, alpha, beta))
            alpha = max(alpha, best)
            if beta <= alpha:
                break
        return best
    best = float("inf")
    for square in squares:
        best = min(best, search(board.after(square), depth + 1, alpha, beta))
        beta = min(beta, best)
        if beta <= alpha:
            break
    return best

def mine(board):
    sign = 1 if board.turn == "O" else -1
    return {s: sign * search(board.after(s), 0, -99, 99) for s in board.free}
""",
    "a null window first": """
def search(board, alpha, beta):
    if board.is_over:
        return -1 if board.winner else 0
    for n, square in enumerate(board.free):
        score = -search(board.after(square), -alpha - 1 if n else -beta, -alpha)
        if n and alpha < score < beta:
            score = -search(board.after(square), -beta, -alpha)
        alpha = max(alpha, score)
        if alpha >= beta:
            break
    return alpha

def mine(board):
    return {square: -search(board.after(square), -2, 2) for square in board.free}
""",
    "true or false": """
def can_force_a_win(board):
    if board.is_over:
        return False
    return any(is_lost(board.after(square)) for square in board.free)

def is_lost(board):
    if board.is_over:
        return board.winner is not None
    return all(can_force_a_win(board.after(square)) for square in board.free)

def mine(board):
    return [s for s in board.free if not can_force_a_win(board.after(s))] or board.free
""",
    "a loop for each side": HELPERS
    + """
def minimax(cells, maximising):
    if winner(cells):
        return 1 if winner(cells) == "O" else -1
    if not free(cells):
        return 0
    best = -2 if maximising else 2
    if maximising:
        for i in range(9):
            if cells[i] == " ":
                cells[i] = "O"
                best = max(best, minimax(cells, False))
                cells[i] = " "  # Undo O.
        return best
    for i in range(9):
        if cells[i] == " ":
            cells[i] = "X"
            best = min(best, minimax(cells, True))
            cells[i] = " "  # Undo X.
    return best

def choose(cells):
    scores = {}
    for i in range(9):
        if cells[i] == " ":
            cells[i] = "O"
            scores[i] = minimax(cells, False)
            cells[i] = " "
    return max(scores, key=scores.get)

mine = adapt(choose, [" "] * 9, plays="O")
""",
    "chances that stop at a sure thing": """
def chance(board, me):
    if board.winner:
        return 1.0 if board.winner == me else 0.0
    if not board.free:
        return 0.5
    best = 0.0 if board.turn == me else 1.0
    for square in board.free:
        pick = max if board.turn == me else min
        best = pick(best, chance(board.after(square), me))
        if best == pick(0.0, 1.0):
            break
    return best

def mine(board):
    return {square: chance(board.after(square), board.turn) for square in board.free}
""",
    "a memo in a default argument": """
def value(board, memo={}):
    if board not in memo:
        if board.is_over:
            memo[board] = {"X": 1, "O": -1, None: 0}[board.winner]
        else:
            values = [value(board.after(square)) for square in board.free]
            memo[board] = max(values) if board.turn == "X" else min(values)
    return memo[board]

def mine(board):
    sign = 1 if board.turn == "X" else -1
    return {square: sign * value(board.after(square)) for square in board.free}
""",
}
