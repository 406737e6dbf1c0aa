"""What is drawn and said about a move is true, in every position."""

from tictactoe_widget import LINES, solve
from tictactoe_widget.drawing.words import numbered
from tictactoe_widget.logic.effects import lines_behind
from tictactoe_widget.logic.game import game_of
from tictactoe_widget.logic.mistakes import why_lost
from tictactoe_widget.logic.tree import unfinished_positions


def test_the_lines_behind_every_move():
    def lines_with(board, *cells):
        return [line for line in LINES if sorted(board[s] or "." for s in line) == sorted(cells)]

    for board in unfinished_positions():
        me, other = board.turn, board.opponent
        for square in board.free:
            after = board.after(square)
            expected = dict.fromkeys(lines_with(after, me, me, me), "won")
            if not expected:
                blocked = [line for line in lines_with(after, other, other, me) if square in line]
                expected = dict.fromkeys(blocked, "blocked")
                threats = lines_with(after, me, me, ".")
                if len({s for line in threats for s in line if not after[s]}) > 1:
                    expected |= dict.fromkeys(threats, "threat")
            assert lines_behind(board, square) == expected


def test_a_verdict_has_the_missed_block_that_both_players_saw():
    words = numbered(why_lost(game_of(None, [0, 3, 1, 4, 2])))
    assert words.startswith("Move 2 lost the game.")
    assert "Move 4 also missed the block at 2, but by then X could force a win anyway." in words


def test_a_late_missed_block_is_told_only_where_it_is_true():
    told = 0
    for board in unfinished_positions():
        threats = board.winning_squares(board.opponent)
        for square in board.free:
            after = board.after(square)
            for win in [] if after.is_over else after.winning_squares(after.turn)[:1]:
                is_told = "also missed the block" in why_lost(game_of(board, [square, win]))
                assert is_told == (solve(board).result == "loss" and square not in threats != [])
                told += is_told
    assert told > 500
