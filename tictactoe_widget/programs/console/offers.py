"""Judge the question "Play again?": yes must not end the program, and no must.

A game may ask other things at its end, such as who goes first. So nothing is a fault unless the
question is seen to offer another game, and to want a yes or a no.
"""

import re
from collections.abc import Iterable
from itertools import chain

from ...announcements.vocabulary import AGAIN, NO, YES
from ..terminal import Run
from .questions import LATE_NAME, Name
from .referee import Referee
from .turns import Fault, Turn

ITEM = "play again"


def offer_faults(referee: Referee, ending: Turn) -> list[Fault]:
    """The offer may come after one other question, as for the winner's name."""
    for keys in (ending.keys, (*ending.keys, LATE_NAME)):
        question = referee.runner.run(keys)
        if question.prompt is None or question.prompt in referee.move_prompts:
            break
        if (offer := _Offer(referee, question)).wants_yes_or_no:
            return [fault] if (fault := offer.fault()) else []
    return []


class _Offer:
    def __init__(self, referee: Referee, question: Run) -> None:
        self._referee, self._question = referee, question
        text = _last_sentence(question)
        self._is_in_words = bool(AGAIN.search(text))
        shown = re.findall(r"\w+", re.sub(r"\w+['’]\w+", "", text))[::-1]  # Choices come last.
        referee.runner.run((*question.keys, name := Name("Lee", set())))
        compared = sorted(name.compared)
        shows_both = bool(_among(shown, YES) and _among(shown, NO))
        offered = shown * shows_both + compared
        yes, no = _among(offered, YES), _among(offered, NO)
        # It may want something else, as in "1 for yes, 2 for no" or "q to quit".
        self._others = [each for each in compared if each.lower() not in (*YES, *NO)]
        self._others += filter(str.isdigit, shown)
        self.wants_yes_or_no = bool(no or (yes and not self._others))
        self._yes, self._no = _spellings(yes or YES[:2]), _spellings(no or NO)

    def fault(self) -> Fault | None:
        after_yes, after_no = self._answered(self._yes), self._answered(self._no)
        after_the_rest = after_no + self._answered(self._others)
        if yes := next((run for run in after_yes if self._goes_on(run)), None):
            return self._no_is_in_vain(yes, after_no[0], after_the_rest)
        always_ends = not any(run.prompt or run.crash for run in after_yes + after_the_rest)
        if self._is_in_words and always_ends:
            return Fault(ITEM, "It should start a new game, but it ended.", after_yes[0].keys)
        return None

    def _no_is_in_vain(self, yes: Run, no: Run, all_but_yes: list[Run]) -> Fault | None:
        for run in all_but_yes:
            if not run.crash and run.prompt not in (yes.prompt, self._question.prompt):
                return None  # That ends it, or leads to a menu.
        if not self._is_in_words and not self._acts_as_an_offer(yes, no):
            return None
        words = f"`{no.keys[-1]}` declines another game, so it should end."
        if no.prompt == yes.prompt:
            words += " It went on to one instead."
        elif no.prompt:
            words += " It asked the same question again."
        return Fault(ITEM, words, no.keys, no.crash)

    def _answered(self, answers: list[str]) -> list[Run]:
        return [self._referee.runner.run((*self._question.keys, each)) for each in answers]

    def _goes_on(self, run: Run) -> bool:
        return run.prompt not in (None, self._question.prompt)

    def _acts_as_an_offer(self, yes: Run, no: Run) -> bool:
        """With no words to go by: yes starts afresh, and no crashes or runs the very same lines."""
        runner, keys = self._referee.runner, self._referee.setup.keys
        may_be_to_quit = any(run.prompt is None for run in self._answered(self._yes))
        if may_be_to_quit or not self._referee.setup.is_first_game:
            return False
        first = [_last_sentence(runner.run(keys[:end])) for end in range(1, len(keys))]
        if _last_sentence(self._question) in first:  # It is about how to play.
            return False
        if yes.prompt not in self._referee.move_prompts and _last_sentence(yes) not in first:
            return False
        return bool(no.crash) or (
            no.screens == yes.screens and runner.lines_run(no.keys) == runner.lines_run(yes.keys)
        )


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
