"""Time the experiments on faulty programs, and count the faults that they place.

Usage: python scripts/benchmark_diagnosis.py [FOLDER]

Each `.py` file in the folder runs a check or an exercise. A row `Faulty line: ...` in its docstring
quotes a line that is wrong. With no folder, one generated slip in each style of player is used.
"""

import json
import re
import resource
import runpy
import subprocess
import sys
import tempfile
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from statistics import median
from time import perf_counter
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))

from players import PLAYERS, outcome_for, outcome_of, slips_of

from tictactoe_widget.diagnosis import findings
from tictactoe_widget.diagnosis.experiments.placing import place_faults
from tictactoe_widget.exercises import harness


def measure(path):
    """What was named, the seconds that the experiments took, and this process's peak megabytes."""
    found, seconds = [], []

    def timed(*arguments):
        started = perf_counter()
        found.extend(placed := place_faults(*arguments))
        seconds.append(perf_counter() - started)
        return placed

    sys.argv = [str(path)]
    with (
        patch.object(findings, "place_faults", timed),
        patch.object(harness, "place_faults", timed),
        redirect_stdout(StringIO()),
    ):
        runpy.run_path(str(path), run_name="__main__")
    source = path.read_text(encoding="utf-8")
    faulty = re.findall(r"(?m)^Faulty line: (.*)", source)
    linenos = [at for at, line in enumerate(source.split("\n"), 1) if line.strip() in faulty]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000  # Linux counts in kB.
    return outcome_for(found, source, linenos), sum(seconds), megabytes


def write_slips(folder):
    for style in PLAYERS:
        slip = next(each for each in slips_of(style) if outcome_of(style, each, "X.. .O. ..."))
        header = f'"""\nFaulty line: {slip.new.strip()}\n"""\nfrom tictactoe_widget import *\n'
        (folder / f"{style}.py").write_text(f"{header}{slip.source}\ncheck(mine)\n", "utf-8")


def report(folder):
    times = []
    for path in sorted(folder.glob("*.py")):
        output = subprocess.check_output([sys.executable, __file__, path])
        outcome, seconds, megabytes = json.loads(output)
        print(f"  {path.stem:42}{outcome:>11}{seconds:6.1f} s{megabytes:6.0f} MB", flush=True)
        times.append(seconds)
    print(f"Experiments: a median of {median(times):.1f} s, and at most {max(times):.1f} s")


def main():
    with tempfile.TemporaryDirectory() as folder:
        write_slips(Path(folder))
        report(Path(folder))


if __name__ == "__main__":
    if not sys.argv[1:]:
        main()
    elif (given := Path(sys.argv[1])).is_dir():
        report(given)
    else:
        print(json.dumps(measure(given)))
