"""Notice that the wins and blocks which a strategy misses all lie on a few lines."""

from collections import Counter

from .. import causes
from ..checker.finding import Finding
from ..drawing.words import label, series
from ..logic.lines import LINE_NAMES, LINES
from ..strategy.answers import Strategy
from .probes import ProbeRunner, all_probes

OFTEN = 0.2  # A share of probes missed. It is low, since many are met by luck.


def missed_lines(strategy: Strategy, runner: ProbeRunner) -> Finding | None:
    answers = [(p, square) for p in all_probes() for square in runner.ask(strategy, p.board)]
    misses = {probe: square for probe, square in answers if not probe.is_met_by((square,))}
    if len(set(misses.values())) < 2:  # A favourite square would explain that.
        return None
    tried, missed = (Counter(probe.line for probe in each) for each in (all_probes(), misses))
    shares = {line: missed[line] / tried[line] for line in LINES}
    lines = [line for line in LINES if shares[line] >= OFTEN]
    # A search that cannot see one line goes wrong on the others too, but far less.
    rest = max((shares[line] for line in LINES if line not in lines), default=0)
    if not 1 <= len(lines) <= 4 or min(shares[line] for line in lines) < 4 * rest:
        return None
    probe = next(each for each in misses if each.line in lines)
    names = series((f"{'-'.join(map(label, line))} ({LINE_NAMES[line]})" for line in lines), "and")
    rates = series((f"{shares[line]:.0%}" for line in lines), "and")
    others = f"at most {rest:.1%} on any other line" if rest else "none on the other lines"
    words = (
        f"It misses wins or blocks on {'one line' if len(lines) == 1 else 'these lines'}, {names}. "
        f"It failed {rates} of the test boards there, and {others}. On `{probe.board!r}` it plays "
        f"{label(misses[probe])}."
    )
    return Finding(causes.MISSED_LINES, words, probe.board)
