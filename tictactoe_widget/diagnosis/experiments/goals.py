"""What an experiment must achieve, before anything is said about it.

A goal has a quick trial, which nearly every edit fails, and a whole check for those that do not.
"""

from abc import ABC, abstractmethod


class Goal(ABC):
    does_harm = False  # Its last trial broke what worked in the unedited copy.
    shows_a_slip = True  # Right code would not fail like this, so any edit is worth a try.

    def start(self) -> bool:
        """Try the unedited copy. False if it does not fail, so that no edit could be judged."""
        return True

    @abstractmethod
    def flaws(self) -> int | None:
        """The quick trial. None if it fails, and otherwise how often it could have done better."""

    def passes(self) -> bool:
        """The quick trial of a helper that has been put right, which may change any move."""
        return self.flaws() is not None

    def failures(self) -> int:
        """How many of the trial's cases it fails, where those are counted."""
        return 0 if self.passes() else 1

    @abstractmethod
    def whole_check(self) -> str:
        """What an edit that passes makes happen, as in "it pass every game". "" if it fails."""

    # These are for whoever is watching the copy run.

    @abstractmethod
    def run_some(self) -> None:
        """Run a few cases of all kinds."""

    @abstractmethod
    def run_failing(self) -> None:
        """Run one case that it fails."""

    @abstractmethod
    def run_passing(self) -> None:
        """Run some that it passes, and that are much like that one."""
