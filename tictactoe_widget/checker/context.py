"""What every check runs inside. The code is judged as it is now, and is then left as it was.

>>> seen = []
>>> def mine(board): seen.append(board)
>>> with checking(mine, "mine", time_limit=None) as context:
...     context.guard.run(Board(), context.code, Board())
...     context.snapshot.changed()
['seen']
>>> seen
[]
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from ..drawing.words import series
from ..guard import chance
from ..guard.caches import caches_replaced, empty_copy, full_copy
from ..guard.guard import Guard
from ..guard.reach import Reach
from ..guard.snapshot import Snapshot, not_put_back, preserved
from .budget import Budget
from .progress import Progress, Say, progress_display
from .state.addresses import addresses_in
from .state.clock import Clock
from .state.left_over import LeftOver
from .state.memos import Arguments, MemoFinder, empty


@dataclass(frozen=True)
class CheckContext:
    code: Any  # What to call in place of the student's own callable, which may be a cache.
    guard: Guard
    progress: Progress
    budget: Budget
    snapshot: Snapshot  # As the student left it, but with its memos empty.
    caches: list[tuple[str, Any]]  # The empty ones that stand in for the student's.
    left_over: LeftOver
    addresses: dict[int, str]  # What the student calls each object, by its id.
    clock: Clock = field(default_factory=Clock)

    def empty_caches(self) -> None:
        for _, cached in self.caches:
            cached.cache_clear()

    def start_again(self) -> None:
        """Go back to the state, the chance and the time with which the check began."""
        self.snapshot.restore_all()
        self.empty_caches()
        self.clock.stop()
        chance.reseed(0)

    @contextmanager
    def with_left_over(self) -> Iterator["CheckContext"]:
        """The same from its start, but with the memos as the student left them."""
        self.start_again()
        for slot, saved in self.left_over.memos.items():
            slot.write(saved)
        own = {cached.__wrapped__: cached for _, cached in self.left_over.caches}

        def as_left(cached: Any) -> Any:
            return full_copy(own.get(cached.__wrapped__, cached))

        try:
            with caches_replaced(self.code, Reach(self.code, ""), as_left) as code:
                yield replace(self, code=code, snapshot=self.snapshot.now(), caches=[])
        finally:
            self.start_again()

    def unseen_state(self) -> list[str]:
        """What the code both changes and may read, where that cannot be watched."""
        capture = self.guard.capture
        files = capture.files_written & capture.files_read
        return self.snapshot.cannot_put_back(if_read=True) + sorted(files)

    def remarks(self) -> list[str]:
        """What any result must say: what was not emptied, was cut short, or is not put back."""
        remarks = self.left_over.remarks_on_tables_kept()
        if self.budget.cut_short:
            longer = f"time_limit={max(60, 4 * (self.guard.time_limit or 0)):g}"
            remarks.append(
                f"Time ran out during {series(self.budget.cut_short, 'and')}, so this result may "
                f"differ on another machine. To allow longer, add `{longer}` to the call."
            )
        names = self.snapshot.cannot_put_back() + sorted(self.guard.capture.files_written)
        return remarks + not_put_back(names)


@contextmanager
def checking(
    code: object,
    name: str,
    time_limit: float | None,
    say: Say | None = None,
    arguments: Arguments = lambda board: (board,),
) -> Iterator[CheckContext]:
    """`code` is a callable or a tuple of them, and `arguments` is how to call one on a board.

    Progress goes to `say`, or else under the cell.
    """
    with progress_display() as display, preserved(code, name) as as_left:
        addresses = addresses_in(as_left.reach)
        caches = {cached: empty_copy(cached) for _, cached in as_left.reach.caches}
        with (
            caches_replaced(code, as_left.reach, caches.__getitem__) as code,
            Guard(code, time_limit, is_checking=True) as guard,
            (clock := Clock()).installed(guard.capture.switch, as_left.reach),
        ):
            _seed(as_left)
            budget, snapshot = Budget(guard), as_left.now()
            finder = MemoFinder(code, arguments, snapshot, budget, list(caches.values()))
            left_over = LeftOver.of(finder, as_left, addresses)
            for memo in left_over.memos:
                empty(memo)
            _seed(as_left)
            fresh = [(name, caches[cached]) for name, cached in as_left.reach.caches]
            snapshot = snapshot.now() if left_over.memos else snapshot
            progress = Progress(say or display)
            yield CheckContext(
                code, guard, progress, budget, snapshot, fresh, left_over, addresses, clock
            )


def _seed(snapshot: Snapshot) -> None:
    chance.reseed(0)
    for number, generator in enumerate(snapshot.reach.generators):
        generator.seed(number)
