"""Every kind of view, in its wordiest states: the code for each, and what to press."""

from playwright.sync_api import expect

SETUP = """from tictactoe_widget import *
def a_strategy_with_a_rather_long_name(board):
    print("looking at", board.free)
    return board.free[0] / 0
def search(board, alpha=-1, beta=1):
    if board.is_over:
        return -1 if board.winner else 0
    for square in board.free:
        alpha = max(alpha, -search(board.after(square), -beta, -alpha))
        if alpha >= beta:
            break
    return alpha
def scores(board):
    return {square: -search(board.after(square)) / 3 for square in board.free}
def upside_down(board):
    return max(board.free, key=lambda square: search(board.after(square)))"""

# A number is a square, and words are a button or a switch.
SCENES = {
    "play(strategies.expert, start='X.. ... ...', first='computer', seed=1)": [1, "Hint"],
    "play(strategies.expert, start='X.. .O. .X.', first='computer', seed=1)": ["Check"],
    "play(strategies.expert, seed=1)": [0, 1, 3],
    "play(a_strategy_with_a_rather_long_name, numbering=1)": [4, "Retry", "Check"],
    "play('human')": ["Show win, draw or loss", 0, 4, 8, 2, 6, "Hint"],
    "play(start='XO. ... ...', first='computer', seed=1)": ["Hint", "Check"],
    "replay(check(strategies.classic))": ["Next"] * 4,
    "replay([4, 0])": ["End", "Play from here"],
    "watch(strategies.expert, strategies.beginner, seed=1)": ["End"],
    "workbench()": [],
    "explore('X.. .O. ..X')": ["Fold moves that are the same, turned or flipped"],
    "play(scores, seed=1)": [0, "Trace its last move"],
    "play(strategies.perfect, seed=1)": [0, 1],
    "play(upside_down, start='X.. .O. ...')": ["Check"],
    "trace(search, Board())": ["Show the true results", "Open", "Open", "Later"],
    "trace(scores, 'XOX OO. .X.')": ["Next"] * 9,
    "trace(a_strategy_with_a_rather_long_name, Board())": [],
}


def stage(notebook):
    """Run SETUP and each scene, which are the notebook's first cells, and return the views."""
    notebook.run(0)
    views = []
    for index, steps in enumerate(SCENES.values(), 1):
        views.append(view := notebook.view(index))
        for step in steps:
            if isinstance(step, int):
                view.squares.nth(step).click()
            else:
                view.root.get_by_text(step, exact=True).first.click()
    notebook.run(0, "print('All', 'done')")  # The kernel takes this after all of the clicks.
    expect(notebook.cell(0)).to_contain_text("All done")
    return views
