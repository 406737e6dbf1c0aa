"""`check`: first the proof, which finds what happens, and then the diagnosis, which says why."""

from dataclasses import replace

from .checker.context import checking
from .checker.progress import Say
from .checker.proof import Proof, prove
from .checker.report import Report
from .checker.summary import report_of
from .diagnosis.findings import findings
from .drawing.words import brief
from .strategy.answers import Strategy, require_function
from .strategy.explain import unfinished
from .strategy.live import LiveStrategy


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
    with live.running(strategy), checking(strategy, time_limit) as context:
        return _diagnosed(prove(strategy, live.name, context, seats.upper(), board), live)


def check_in_widget(live: LiveStrategy, time_limit: float | None, say: Say) -> Report:
    """The same check of the newest code, with its progress sent to `say`."""
    live = live.branch()  # The report keeps its own record of which code was checked.
    with live.running() as strategy, checking(strategy, time_limit, say) as context:
        return _diagnosed(prove(strategy, live.name, context), live)


def _diagnosed(proof: Proof, live: LiveStrategy) -> Report:
    report = report_of(proof)
    return replace(report, observations=tuple(findings(proof)), strategy=live)
