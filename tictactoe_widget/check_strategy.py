"""`check`: first the proof, which finds what happens, and then the diagnosis, which says why."""

from dataclasses import replace

from .checker.context import checking
from .checker.progress import Say
from .checker.proof import prove
from .checker.report import Report, headline_of
from .checker.state.stale_play import left_over_remarks
from .checker.summary import report_of
from .diagnosis.findings import findings
from .drawing.words import brief
from .logic.board import Board
from .strategy.answers import Strategy, require_function
from .strategy.explain import unfinished
from .strategy.live import LiveStrategy, stale_note


def check(
    strategy: Strategy, *, seats: str = "XO", start: object = None, time_limit: float | None = None
) -> Report:
    """Follow every opponent move and every square that the strategy offers, in each seat.

    >>> check(strategies.expert).proved
    True
    """
    require_function(strategy, "The strategy")
    if not isinstance(seats, str) or seats.upper() not in ("X", "O", "XO", "OX"):
        raise ValueError(f'seats is "X", "O" or "XO", not {brief(seats)}.')
    live, board = LiveStrategy(strategy), unfinished(start)
    with live.running(strategy):
        return _check(strategy, live, time_limit, None, seats.upper(), board)


def check_in_widget(live: LiveStrategy, time_limit: float | None, say: Say) -> Report:
    """The same check of the newest code, with its progress sent to `say`."""
    live = live.branch()  # The report keeps its own record of which code was checked.
    with live.running() as strategy:
        return _check(strategy, live, time_limit, say, "XO", Board())


def _check(
    strategy: Strategy,
    live: LiveStrategy,
    time_limit: float | None,
    say: Say | None,
    marks: str,
    start: Board,
) -> Report:
    remarks = [stale_note(strategy, live.name)]
    with checking(strategy, live.name, time_limit, say) as context:
        proof = prove(context.code, live.name, context, marks, start)
        report = report_of(proof)
        if not report and context.snapshot.reach.functions:
            context.progress.after_verdict(headline_of(report))
        found = [replace(each, own_numbers=report.own_numbers) for each in findings(proof)]
        remarks += left_over_remarks(context, proof.players) + context.remarks()
    live.note_own_state(context.snapshot.ever_changed)
    return replace(
        report, observations=tuple(found), remarks=tuple(filter(None, remarks)), strategy=live
    )
