"""Lesson 1: beating `classic`."""

from .. import causes, strategies
from ..drawing.words import brief, series
from ..logic.board import Board, IllegalMove
from ..logic.game import Game
from .checklist import record
from .course import Exercise, register
from .result import ExerciseResult, not_yet


def beat_classic(moves: list[int] | Game) -> ExerciseResult:
    """Check that these moves are a game in which X beats `classic`."""
    return record("beat_classic", _judge(moves))


register(Exercise("beat_classic", beat_classic, variable="my_win"))


def _judge(moves: object) -> ExerciseResult:
    if isinstance(moves, Game):
        moves = moves.moves
    if not isinstance(moves, list | tuple):
        advice = f"It is {brief(moves)}. Copy just the numbers, with their square brackets."
        return ExerciseResult("wrong", causes.WRONG_KIND, "That is not a list of squares.", advice)
    if not moves:
        return not_yet("Win a game, put its moves in the list, and run this cell again.")
    if len(moves) == 1 and isinstance(moves[0], list | tuple):
        advice = f"It is a list inside a list. Keep one pair of brackets: `{brief(moves[0])}`."
        return ExerciseResult("wrong", causes.WRONG_KIND, "There are too many brackets.", advice)
    board = Board()
    for square in moves:
        try:
            after = board.after(square)
        except IllegalMove as error:
            return ExerciseResult(
                "wrong", causes.ILLEGAL_MOVE, "That is not a legal game.", str(error), board
            )
        if board.turn == "O" and square not in (offered := strategies.classic(board)):
            advice = (
                f"Here it plays {series(offered)}, not {square}. "
                "List both players' moves in order, from a game that you started."
            )
            return ExerciseResult(
                "wrong", causes.NOT_CLASSIC, "O did not play as classic does.", advice, board
            )
        board = after
    if board.winner != "X":
        advice = "You need two threats at once, since it blocks only one."
        advice = advice if board.is_over else "The game is not over. List every move, to the end."
        return ExerciseResult("wrong", causes.NOT_WON, "X has not won this game.", advice, board)
    return ExerciseResult("right", None, "Correct! You beat classic.", score=1.0)
