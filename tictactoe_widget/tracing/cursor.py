"""A place in a tree of calls. It moves by branch, or through the calls and returns in order."""

from typing import Literal

from .calls import Call


class Cursor:
    """Each move returns why it could not be made, or "" if it was."""

    def __init__(self, root: Call) -> None:
        self.path = [root]  # From the first call down to the current one.
        self.stage: Literal["", "begun", "returned"] = ""  # "" is after the whole run.
        self.to_end()

    @property
    def call(self) -> Call:
        return self.path[-1]

    def to_start(self) -> None:
        self.path, self.stage = self.path[:1], "begun"

    def to_end(self) -> None:
        """Show the whole run. If it failed, go to the call in which it did."""
        self.path, self.stage = self.path[:1], ""
        while not self.call.has_returned and self.call.calls:
            if self.call.calls[-1].has_returned:
                break
            self.path.append(self.call.calls[-1])

    def next(self) -> str:
        if not self.stage:
            self.stage = "begun"
        elif self.stage == "begun" and self.call.calls:
            self.path.append(self.call.calls[0])
        elif self.stage == "begun":
            self.stage = "returned"
        elif len(self.path) == 1:
            return "That was the last step. Press Start to go through it again."
        elif later := self._sibling(+1):
            self.path[-1], self.stage = later, "begun"
        else:
            self.path.pop()
        return ""

    def back(self) -> str:
        if not self.stage:
            self.stage = "returned"
        elif self.stage == "returned" and self.call.calls:
            self.path.append(self.call.calls[-1])
        elif self.stage == "returned":
            self.stage = "begun"
        elif len(self.path) == 1:
            return "This is the first step."
        elif earlier := self._sibling(-1):
            self.path[-1], self.stage = earlier, "returned"
        else:
            self.path.pop()
        return ""

    def finish_call(self) -> str:
        """Go to the return of this call or, if it has returned, to that of its caller."""
        if self.stage == "returned":
            if len(self.path) == 1:
                return self.next()
            self.path.pop()
        self.stage = "returned"
        return ""

    def open(self, route: list[int]) -> None:
        """Go to the call that is reached by taking these branches from the top."""
        self.path, self.stage = self.path[:1], ""
        for branch in route:
            self.path += self.call.calls[branch : branch + 1]

    def up(self) -> str:
        if len(self.path) == 1:
            return "This is the first call, so it has no caller."
        self.path, self.stage = self.path[:-1], ""
        return ""

    def down(self, preferred: list[Call]) -> str:
        calls = self.call.calls
        if not calls:
            return "There are no calls to open below this one."
        self.path.append(next((call for call in calls if call in preferred), calls[0]))
        self.stage = ""
        return ""

    def beside(self, step: int) -> str:
        if len(self.path) == 1:
            return "This is the first call. Press Open to go to the calls that it made."
        if not (other := self._sibling(step)):
            return f"Its caller made no {'later' if step > 0 else 'earlier'} call."
        self.path[-1], self.stage = other, ""
        return ""

    def _sibling(self, step: int) -> Call | None:
        calls = self.path[-2].calls
        at = calls.index(self.call) + step
        return calls[at] if 0 <= at < len(calls) else None
