"""Count the items that generated slips of console games fail, and the lines that they get.

Then add second slips, and list each score that rises.

Usage: python scripts/slip_programs.py [SLIPS FOR EACH STYLE]
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))

from cells import without_experiments
from program_slips import PARTS, STYLES, is_undone, outcome_of, second_slips, slips_of

from tictactoe_widget.programs.check import check_here
from tictactoe_widget.programs.process import Job

EXPECTED = "not read", "the same", "the right item", "where it crashes"


def main(most=50):
    outcomes, lines = Counter(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        for style in PARTS:
            for slip in slips_of(style)[:most]:
                outcome, report = outcome_of(style, slip, Path(folder, "game.py"))
                outcomes[outcome] += 1
                for failure in report.failures[:1]:
                    is_own = failure.line == slip.lineno
                    lines["its own" if is_own else "another" if failure.line else "none"] += 1
                if outcome not in EXPECTED:
                    items = [each.item for each in report.failures]
                    print(f"{style}, line {slip.lineno}: {outcome} {items}")
                    print(f"    {slip.old.strip()[:90]}\n    {slip.new.strip()[:90]}", flush=True)
    print(dict(outcomes), f"Lines: {dict(lines)}", sep="\n")


def pairs(most=50):
    counts = Counter()
    without_experiments()
    with tempfile.TemporaryDirectory() as folder:

        def check(source):
            Path(folder, "game.py").write_text(source, "utf-8")
            return check_here(Job(Path(folder, "game.py"), 1), lambda progress: None, [])

        for style in *PARTS, "computer":
            for first, second, before, after in second_slips(STYLES[style], check, 3, 4 * most):
                if after.score <= before.score:
                    counts["no higher"] += 1
                elif is_undone(style, first, second):
                    counts["undone"] += 1
                else:
                    counts["higher"] += 1
                    print(f"{style}: {before.score:.2f} rises to {after.score:.2f}")
                    for slip in first, second:
                        print(f"    {slip.old.strip()}\n    {slip.new.strip()}", flush=True)
    print(dict(counts))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
    pairs(*map(int, sys.argv[1:]))
