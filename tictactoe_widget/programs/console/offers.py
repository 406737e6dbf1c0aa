"""Judge the question "Play again?": yes must not end the program, and no must.

A game may ask other things at its end, such as who goes first. So nothing is a fault unless the
question is seen to offer another game, and to want a yes or a no.
"""

import re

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
        offer = _Offer(referee, question)
        if offer.yes:
            return offer.faults()
    return []


class _Offer:
    def __init__(self, referee: Referee, question: Run) -> None:
        self._referee, self._question = referee, question
        lines = [line for line in question.screen().split("\n") if line.strip()]
        self._text = "".join(lines[-1:])
        if len(re.findall(r"\w+", self._text)) < 4:  # The prompt may be a bare "> " or "y/n".
            self._text = " ".join(lines[-2:])
        self._shown = re.findall(r"\w+", re.sub(r"\w['’]\w+", "", self._text))
        name = Name("Lee", set())
        referee.runner.run((*question.keys, name))
        self._compared = sorted(name.compared)
        self.yes, self.no = self._answers(YES), self._answers(NO)
        if self.no and not self.yes:
            self.yes = ["y", "Y", "yes"]
        if self.yes and not self.no:
            self.no = [spelling for word in NO for spelling in _spellings(word)]

    def _answers(self, words: tuple[str, ...]) -> list[str]:
        """Those of the words that it compares an answer with, or that it shows as a choice."""
        found = [each for each in self._compared if each.lower() in words]
        shown = [each for each in self._shown if each.lower() in words]
        if {each.lower() for each in self._shown} & set(YES) and _has_a_no(self._shown):
            found = [*shown[::-1], *found]
        if [each.lower() for each in self._compared] == ["o", "x"]:  # That "o" is no French yes.
            return []
        return list(dict.fromkeys(s for word in found for s in _spellings(word)))

    def faults(self) -> list[Fault]:
        is_in_words = bool(AGAIN.search(self._text))
        after_yes = [self._answered(each) for each in self.yes]
        after_no = [self._answered(each) for each in self.no]
        # It may want something else, as in "1 for yes, 2 for no" or "q to quit".
        others = [each for each in self._shown if each.isdigit()] + self._compared
        after_others = [self._answered(s) for s in others if s.lower() not in (*YES, *NO)]
        going_on = [run for run in after_yes if run.prompt]
        if not going_on:
            is_in_vain = is_in_words and not any(run.prompt for run in after_no + after_others)
            if is_in_vain and not any(run.crash for run in after_yes):
                return [Fault(ITEM, "It should start a new game, but it ended.", after_yes[0].keys)]
            return []
        if any(run.prompt is None and not run.crash for run in after_no + after_others):
            return []
        no, yes = after_no[0], next((r for r in going_on if not self._asks_again(r)), None)
        # With no words to go by, it must start a game at once, whatever the answer.
        starts_at_once = yes and yes.prompt in self._referee.move_prompts
        if not yes or not (is_in_words or (starts_at_once and self._is_new_here())):
            return []
        should = f"`{self.no[0]}` declines another game, so it should end"
        if all(run.crash for run in after_no):
            return [Fault(ITEM, f"{should}.", no.keys, no.crash)]
        if is_in_words and all(map(self._asks_again, after_no)):
            return [Fault(ITEM, f"{should}, but it asked the same question again.", no.keys)]
        if all(run.prompt == yes.prompt for run in after_no if not self._asks_again(run)) and (
            is_in_words or no.screens[-1] == yes.screens[-1]
        ):
            words = f"{should}, but it went on just as it does for `{yes.keys[-1]}`."
            return [Fault(ITEM, words, no.keys)]
        return []

    def _answered(self, answer: str) -> Run:
        return self._referee.runner.run((*self._question.keys, answer))

    def _asks_again(self, run: Run) -> bool:
        return run.prompt == self._question.prompt

    def _is_new_here(self) -> bool:
        """A question that also comes before the first game is about how to play."""
        keys = self._referee.setup.keys
        before = [self._referee.runner.run(keys[:end]) for end in range(1, len(keys))]
        return not any(map(self._asks_again, before))


def _spellings(word: str) -> list[str]:
    return [word, word.lower(), word.upper(), word.capitalize()]


def _has_a_no(words: list[str]) -> bool:
    return any(word.lower() in NO for word in words)
