"""Judge "play again": yes must start a game with nothing of the first left in it, and no must not.

A game may ask other things at its end, such as who goes first. So an answer is at fault only if the
question is seen to offer another game, and to want a yes or a no.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import chain

from ...announcements.vocabulary import AGAIN, NO, QUIT, YES
from ...diagnosis.experiments.bench import lines_run
from ..program import UnreadableProgram
from ..terminal import Run, typed
from .endings import Endings
from .games import Games, play_games
from .questions import LATE_NAME, NO_CHOICE, Name, Questions
from .reading import size_of
from .referee import Referee
from .setups import MOST_TRIED_AGAIN, Setup
from .turns import ItemFault, Turn, extends, free_on

MOST_TURNS = 240  # Of second games, after each kind of ending.

ITEM = "play again"


class SecondGames:
    """`faults` and `was_played` are filled in at once. A first game fails `failing` too."""

    def __init__(self, games: Games, endings: Endings, failing: set[str]) -> None:
        self._referee, self._failing = games.referee, failing
        self._runner, self._reading = games.runner, games.reading
        self.faults: list[ItemFault] = []
        self.was_played = False
        self._after_a_second: list[ItemFault] = []  # A game that calls itself may ask twice there.
        shortest_last = sorted(endings.finished, key=lambda turn: -size_of(turn.board))
        for turn in {turn.outcome: turn for turn in shortest_last if turn.prompt}.values():
            self.faults += self._after(turn) or _offer_faults(self._referee, turn)
        self.faults = self.faults or self._after_a_second

    def _after(self, ending: Turn) -> list[ItemFault]:
        """Answer its questions until a second game starts, or is seen to start wrongly."""
        questions, unless_it_starts = Questions(self._runner, ending.keys, MOST_TRIED_AGAIN), []
        for run in questions.runs():
            answers = [key.lower() for key in typed(run.keys[len(ending.keys) :])]
            if run.prompt and (setup := Setup.at(self._runner, run.keys, self._reading)):
                return list(self._faults_in(setup))
            may_have_started = run.prompt and (answers or ending.starts_again)
            if may_have_started and (stale := self._with_old_marks(ending, run)):
                words = "A new game should start on an empty board, but it has the old marks."
                return [ItemFault(ITEM, words, stale.keys)]
            is_a_yes = answers[:1] in (["y"], ["yes"]) and not questions.doubts
            if is_a_yes and run.crash:
                words = "It should start a new game."
                unless_it_starts.append(ItemFault(ITEM, words, run.keys, run.crash))
            elif is_a_yes and len(answers) == 1 and self._only_asks_again(ending, run):
                words = "It should start a new game, but it only asked the same question."
                unless_it_starts.append(ItemFault(ITEM, words, run.keys))
            elif run.prompt not in self._referee.move_prompts:
                questions.answer(run)
        return unless_it_starts[:1]

    def _only_asks_again(self, ending: Turn, run: Run) -> bool:
        """It took the answer, which it shows by treating a meaningless one another way."""
        refused = self._runner.run((*ending.keys, NO_CHOICE))
        return run.prompt == ending.prompt and run.screens[-1] != refused.screens[-1]

    def _with_old_marks(self, ending: Turn, run: Run) -> Run | None:
        """A run in which it takes moves again, on a board that is not empty."""
        shown = self._reading.last_board(run.screen())
        old = shown if shown and size_of(shown) > 1 and extends(ending.board, shown) else None
        if old and run.keys != ending.keys and run.prompt in self._referee.move_prompts:
            return run
        for square in free_on(old or ending.board):
            moved = self._runner.run((*run.keys, *self._reading.moves[square]))
            board = self._reading.board_after(moved)
            if board and board[square] and size_of(board) > 3:
                return run if old else moved
        return None

    def _faults_in(self, setup: Setup) -> Iterator[ItemFault]:
        try:
            games = play_games(Referee(self._runner, setup), lambda g: len(g.turns) < MOST_TURNS)
            endings = Endings(games)
        except UnreadableProgram:
            return
        self.was_played = True
        faults = [*games.faults, *endings.faults()]
        for ending in [turn for turn in endings.finished if turn.prompt][:1]:
            self._after_a_second += _offer_faults(games.referee, ending)
        for fault in faults:
            if fault.item not in self._failing:
                words = f"This goes wrong only in a second game. {fault.words}"
                yield fault._replace(item=ITEM, words=words)


def _offer_faults(referee: Referee, ending: Turn) -> list[ItemFault]:
    """The offer may come after one other question, as for the winner's name."""
    for before in ((), (LATE_NAME,), ("n",)):
        question = referee.runner.run((*ending.keys, *before))
        if question.prompt is None or question.prompt in referee.move_prompts:
            break
        offer = _Offer(referee, question)
        if offer.wants_yes_or_no and (fault := offer.fault()):
            return [fault]
    return []


class _Offer:
    """A question after a game. Its words for yes and no are those that it shows or compares."""

    def __init__(self, referee: Referee, question: Run) -> None:
        self._referee, self._question = referee, question
        self._text = text = _last_sentence(question)
        # "Quit, and not play again?" is no offer, but "Play again (y) or quit (n)?" is.
        self._is_in_words = bool(AGAIN.search(QUIT.split(text)[0]))
        shown = re.findall(r"\w+", re.sub(r"\w+['’]\w+", "", text))[::-1]  # Choices come last.
        referee.runner.run((*question.keys, name := Name("Lee", set())))
        compared = sorted(name.compared)
        shows_both = bool(_among(shown, YES) and _among(shown, NO))
        offered = shown * shows_both + compared
        yes, no = _among(offered, YES), _among(offered, NO)
        # It may want something else, as in "1 for yes, 2 for no" or "q to quit".
        self._others = [each for each in compared if each.lower() not in (*YES, *NO)]
        self._others += filter(str.isdigit, shown)
        is_a_plain_offer = self._is_in_words and "?" in text
        self.wants_yes_or_no = bool(no or ((yes or is_a_plain_offer) and not self._others))
        self._knows_yes = bool(yes)
        self._yes, self._no = _spellings(yes or YES[:2]), _spellings(no or NO)

    def fault(self) -> ItemFault | None:
        after_yes, after_no = self._answered(self._yes), self._answered(self._no)
        after_the_rest = after_no + self._answered(self._others)
        if not any(run.prompt or run.crash for run in after_yes + after_the_rest):
            words = "It should start a new game, but it ended."
            is_sure = self._is_in_words and self._knows_yes
            return ItemFault(ITEM, words, after_yes[0].keys) if is_sure else None
        yes, no = next(filter(self._starts_afresh, after_yes), None), after_no[0]
        if not yes or any(map(self._declines, after_the_rest)):
            return None
        if any(map(self._declines, after_yes)) and not self._is_in_words:
            return None  # It may be asking whether to stop.
        if not self._is_in_words and not self._ignores_the_answer(yes, no):
            return None
        words = f"`{no.keys[-1]}` declines another game, so it should end."
        if self._asks_again(no):
            words += " It asked the same question again."
        elif no.prompt:
            words += " It went on to one instead."
        return ItemFault(ITEM, words, no.keys, no.crash)

    def _answered(self, answers: list[str]) -> list[Run]:
        return [self._referee.runner.run((*self._question.keys, each)) for each in answers]

    def _asks_again(self, run: Run) -> bool:
        return run.prompt == self._question.prompt and _last_sentence(run) == self._text

    def _starts_afresh(self, run: Run) -> bool:
        """It shows a new board, or asks what it asked before the first game."""
        if run.prompt is None or self._asks_again(run):
            return False
        has_a_board = bool(self._referee.reading.read(run.screen()).boards)
        is_for_a_move = run.prompt in self._referee.move_prompts
        return has_a_board or is_for_a_move or _last_sentence(run) in self._first_questions

    def _declines(self, run: Run) -> bool:
        """It ends, or goes somewhere that yes does not, such as a menu."""
        if run.crash or self._asks_again(run):
            return False
        after_yes = filter(self._starts_afresh, self._answered(self._yes))
        return {each.prompt for each in after_yes} != {run.prompt}

    def _ignores_the_answer(self, yes: Run, no: Run) -> bool:
        """With no words to go by, no must crash, or run the very same lines as yes."""
        if self._text in self._first_questions or not self._referee.setup.is_first_game:
            return False  # It may be about how to play.
        lines = [set(lines_run(partial(self._referee.runner.run, run.keys))) for run in (yes, no)]
        return bool(no.crash) or (no.screens == yes.screens and lines[0] == lines[1])

    @cached_property
    def _first_questions(self) -> list[str]:
        keys = self._referee.setup.keys
        first_move = next((at for at in range(1, len(keys)) if isinstance(keys[at], int)), None)
        ends = range(1, first_move or len(keys))
        return [_last_sentence(self._referee.runner.run(keys[:end])) for end in ends]


def _last_sentence(run: Run) -> str:
    """The prompt may be a bare "> " or "y/n", under the question."""
    *_, before, last = ["", "", *filter(str.strip, run.screen().split("\n"))]
    is_bare = set(re.findall(r"\w+", last.lower())) <= {*YES, *NO, "or"}
    return f"{before} {last}" if is_bare else last


def _among(words: list[str], answers: tuple[str, ...]) -> list[str]:
    return [word for word in words if word.lower() in answers]


def _spellings(words: Iterable[str]) -> list[str]:
    forms = [(word, word.lower(), word.upper(), word.capitalize()) for word in words]
    return list(dict.fromkeys(chain(*forms)))
