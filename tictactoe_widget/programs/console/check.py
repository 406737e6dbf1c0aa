"""The report on a console game."""

from collections.abc import Callable
from dataclasses import replace

from ...checker.progress import Progress
from ...logic.lines import OTHER
from ..mending import OUT_OF_TIME
from ..report import CONSOLE_ITEMS, Failure, ProgramReport
from ..runner import Runner
from ..terminal import Run
from .describe import computer_of, reading_text
from .games import Games
from .items import Evidence, examine
from .placing import place_faults
from .setups import setups_of

MOST_STEPS = (
    300_000_000  # For the games of all setups. An unpruned search of every game takes less.
)
POSITIONS = 5478


def check_console_game(runner: Runner, blank: ProgramReport, progress: Progress) -> ProgramReport:
    def whole_check() -> Evidence:
        setups = setups_of(runner)

        def budget() -> Callable[[Games], bool]:
            last_step = runner.steps_taken + MOST_STEPS // len(setups)

            def may_go_on(games: Games) -> bool:
                progress.step(blank.name, len(games.positions), POSITIONS)
                return runner.steps_taken < last_step

            return may_go_on

        return examine(runner, setups, budget)

    evidence = whole_check()
    # These runs come first, as the experiments may use up the time.
    runs = {item: runner.run(fault.keys) for item, fault in evidence.faults.items()}
    reading = reading_text(evidence.games)
    computers = tuple(computer_of(g) for g in evidence.games if g.referee.setup.has_computer)
    placed = place_faults(runner, evidence, whole_check, progress)
    items = {item: evidence.holds(item) for item in CONSOLE_ITEMS} | dict.fromkeys(
        placed.same_fault
    )
    failures = []
    for item, fault in evidence.faults.items():
        if item not in placed.same_fault:
            run = runs[item]
            words = f"{fault.words}\n{fault.crash.message}" if fault.crash else fault.words
            if _has_met_chance(run, evidence):
                words += "\nIts computer uses chance, so it may reply differently when you try."
            if any(games.referee.setup.is_tossed for games in evidence.games):
                words += "\nChance picks who starts, so you may need several tries to see this."
            finding = placed.findings.get(item)
            failures.append(
                Failure(item, words, run.lines_typed(), run.transcript(), None, finding)
            )
    return replace(
        blank,
        items=items,
        failures=tuple(failures),
        not_judged={
            item: _why_not_judged(item, evidence, placed.same_fault)
            for item in items
            if items[item] is None
        },
        reading=reading,
        computers=computers,
        remarks=(OUT_OF_TIME,) if placed.ran_out_of_time else (),
    )


def _has_met_chance(run: Run, evidence: Evidence) -> bool:
    return any(
        games.uses_chance and OTHER[games.referee.setup.mark] in board
        for games in evidence.games
        for board in games.referee.reading.read(run.transcript()).boards
    )


def _why_not_judged(item: str, evidence: Evidence, same_fault: dict[str, str]) -> str:
    if item in same_fault:
        return f'It goes wrong here too, through the fault that fails "{same_fault[item]}".'
    turns = [turn for games in evidence.games for turn in games.endings if turn.outcome]
    if item == "play again" and turns:
        if any(turn.prompt for turn in turns):
            return "No way was found to start a second game."
        return "It offers no second game."
    if item == "out of range" and not evidence.games[0].referee.reading.numbering.outside:
        return "Its squares are not numbered."
    if evidence.faults:
        return "It could not be tried until the other faults are mended."
    return "No game was found that would show it."
