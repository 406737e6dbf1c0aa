from tictactoe_widget import Board, strategies
from tictactoe_widget.drawing.words import numbered
from tictactoe_widget.strategy.explain import DecisionMaker
from tictactoe_widget.strategy.live import LiveStrategy
from tictactoe_widget.strategy.match import Match


def test_a_match_takes_both_sides_moves():
    match = Match(DecisionMaker(seed=1))
    match.new_game(LiveStrategy(strategies.classic), "you", Board())
    assert not match.play(0) and "computer's turn" in match.play(1)
    match.reply()
    assert numbered(match.play(4), 1).startswith("Square 5 is taken by O")
    for square in (1, 3):
        match.play(square)
        match.reply()
    match.reply()
    assert match.game.moves == [0, 4, 1, 2, 3, 6] and match.games_ending_in("loss") == 1
    assert [each.rule for each in match.recording.decisions.values()] == ["centre", "block", "win"]
