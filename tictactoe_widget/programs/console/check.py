"""The report on a console game."""

from collections.abc import Sequence
from dataclasses import replace

from ...checker.progress import Progress
from ...drawing.words import count, table_text
from ...logic.lines import OTHER
from ..report import Checked, Failure, ProgramReport
from ..rubric import CONSOLE_ITEMS, Rubric
from ..runner import Runner
from ..terminal import Run
from .computer import PRIORITIES, after_answers, best_level, computer_of
from .games import Games
from .items import Evidence, examine
from .placing import with_faults_placed
from .reading import size_of
from .refusals import messages_verdict
from .setups import Setup, setups_of, worth_playing
from .starts import start_verdicts
from .turns import ItemFault, ItemVerdict

MOST_STEPS = 300_000_000  # For all setups. An unpruned search of every game takes less.
POSITIONS = 5478


def check_console_game(runner: Runner, blank: ProgramReport, progress: Progress) -> Checked:
    def whole_check(found: list[Setup]) -> Evidence:
        setups = worth_playing(runner, found)

        def may_go_on(games: Games) -> bool:
            progress.step(blank.name, len(games.positions), POSITIONS)
            return runner.steps_taken < games.first_step + MOST_STEPS // len(setups)

        return examine(runner, setups, may_go_on)

    def examine_again() -> Evidence:
        return whole_check(setups_of(runner))

    evidence = whole_check(found := setups_of(runner))
    report = _as_handed_in(runner, blank, found, evidence)
    return report, lambda: with_faults_placed(report, runner, evidence, examine_again, progress)


def _as_handed_in(
    runner: Runner, blank: ProgramReport, found: list[Setup], evidence: Evidence
) -> ProgramReport:
    of_computer = best_level(evidence, blank.rubric)
    known = dict.fromkeys([*PRIORITIES, "unbeatable"]) | of_computer
    known |= _other_verdicts(runner, blank.rubric, found, evidence)
    verdicts = {item: known[item] for item in blank.items if item in known}
    faults = [each for each in verdicts.values() if isinstance(each, ItemFault)]
    numbering = evidence.games[0].reading.numbering
    return replace(
        blank,
        items=blank.items | {item: _holds(each) for item, each in verdicts.items()},
        failures=tuple(_failure(runner, fault, evidence) for fault in faults),
        not_judged={i: _why_not_judged(i, evidence) for i in verdicts if verdicts[i] is None},
        ruled_out=() if numbering.outside else ("out of range",),
        reading=_reading_text(evidence.games),
        numbering=f"{' '.join(numbering.moves[0])} to {' '.join(numbering.moves[-1])}",
        own_numbers=evidence.games[0].reading.own_numbers,
        computers=tuple(computer_of(g) for g in evidence.games if g.setup.has_computer),
        priorities={item: _holds(of_computer[item]) for item in PRIORITIES if of_computer},
    )


def _other_verdicts(
    runner: Runner, rubric: Rubric, found: list[Setup], evidence: Evidence
) -> dict[str, ItemVerdict]:
    verdicts: dict[str, ItemVerdict] = {
        item: evidence.faults.get(item) or evidence.holds(item) or None for item in CONSOLE_ITEMS
    }
    ended = evidence.finished
    if "play again" in rubric and ended and not any(turn.prompt for turn in ended):
        keys = min((turn.keys for turn in ended), key=len)
        words = "It ends, and offers no second game."
        verdicts["play again"] = ItemFault("play again", words, keys)
    if "messages" in rubric:
        verdicts["messages"] = messages_verdict(evidence.refusals)
    if rubric.keys() - CONSOLE_ITEMS.keys():
        verdicts |= start_verdicts(runner, found, evidence.games)
    return verdicts


def _holds(verdict: ItemVerdict) -> bool | None:
    return False if isinstance(verdict, ItemFault) else verdict


def _failure(runner: Runner, fault: ItemFault, evidence: Evidence) -> Failure:
    if not fault.keys:
        return Failure(fault.item, fault.words)
    run = runner.run(fault.keys)
    words = f"{fault.words}\n{fault.crash.message}" if fault.crash else fault.words
    if _has_met_chance(run, evidence):
        words += "\nIts computer uses chance, so it may reply differently when you try."
    if any(games.setup.is_tossed for games in evidence.games):
        words += "\nChance picks who starts, so you may need several tries to see this."
    return Failure(fault.item, words, run.lines_typed(), run.transcript(), fault.board)


def _has_met_chance(run: Run, evidence: Evidence) -> bool:
    return any(
        games.uses_chance and OTHER[games.setup.mark] in board
        for games in evidence.games
        for board in games.reading.read(run.transcript()).boards
    )


def _why_not_judged(item: str, evidence: Evidence) -> str:
    if item == "play again" and evidence.finished:
        if any(turn.prompt for turn in evidence.finished):
            return "No way was found to start a second game."
        return "It offers no second game."
    if item == "out of range" and not evidence.games[0].reading.numbering.outside:
        return "Its squares are not numbered, so this is not held against it."
    has_computer = any(games.setup.has_computer for games in evidence.games)
    if item in (*PRIORITIES, "unbeatable") and not has_computer:
        return "No way was found to play against a computer."
    if evidence.faults:
        return "It cannot be seen to hold until the other faults are mended."
    return "No game was found that would show it."


def _reading_text(all_games: Sequence[Games]) -> str:
    first = all_games[0]
    reading, runner = first.reading, first.runner
    keys = [" then ".join(move) for move in reading.moves]
    lines = ["What to type for each square:", *_code(table_text([keys[:3], keys[3:6], keys[6:]]))]
    sound = [turn for turn in first.turns if turn.parent and not turn.fault and not turn.is_hidden]
    if sample := min(sound, key=lambda turn: abs(size_of(turn.board) - 4), default=None):
        printed = runner.run(sample.keys).screen().split("\n")
        height = len(reading.layout.template)
        drawn = [printed[at : at + height] for at, _ in reading.layout.grids(printed)]
        drawn = [each for each in drawn if reading.last_board("\n".join(each)) == sample.board]
        marks = [reading.own[mark] if mark else "." for mark in sample.board]
        lines += ["One of its boards:", *_code("\n".join(drawn[-1]))]
        lines += ["We read that as:", *_code(table_text([marks[:3], marks[3:6], marks[6:]]))]
    for games in all_games:
        setup, own = games.setup, games.reading.own
        who = f"two people play, and {own[setup.mark]} begins"
        if setup.has_computer:
            begins = "the computer begins" if size_of(setup.start) else "you begin"
            who = f"you play {own[setup.mark]} against its computer, and {begins}"
        if not any(turn.goes_on for turn in games.turns if turn.parent):
            who = "no game gets past its first move"
        reached = count(len(games.positions), "position")
        how = "" if games.is_whole else " It works so hard that these are only a sample."
        lines.append(f"{after_answers(games)}{who}: {reached} reached.{how}")
    return "\n".join(line[0].upper() + line[1:] for line in lines)


def _code(text: str) -> list[str]:
    return [f"    {line.rstrip()}" for line in text.split("\n")]
