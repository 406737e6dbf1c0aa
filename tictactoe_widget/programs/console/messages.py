"""See whether a program says anything when it refuses an entry."""

from collections.abc import Iterable, Sequence

from ...announcements.vocabulary import without_numbers
from ..terminal import Run, typed
from .games import Games
from .numberings import move_text
from .refusals import Refusals
from .turns import ItemFault, ItemVerdict


def messages_verdict(all_refusals: Sequence[Refusals]) -> ItemVerdict:
    """An entry that it does not refuse fails its own item, and is left out of this one."""
    for refusals in all_refusals:
        games = refusals.games
        usual = _forms({line for t in games.turns if t.parent and t.goes_on for line in t.words})
        for entry, before, bad in refusals.refused:
            run = games.referee.runner.run((*before.keys, *bad))
            at = len(typed(before.keys))
            prompt = run.screen(at).rstrip().rpartition("\n")[2]
            accepted = games.referee.runner.run((*before.keys, *games.referee.reading.moves[4]))
            known = usual | _forms([prompt, *_lines(games, accepted, at + 1, -1)])
            if _forms(_lines(games, run, at + 1, None)) <= known:
                words = (
                    f"{move_text(entry.move)} {entry.what}, and it is refused. But it prints no "
                    "words that an accepted move does not get, so the player is not told why."
                )
                return ItemFault("messages", words, run.keys)
    return True if any(each.refused for each in all_refusals) else None


def _lines(games: Games, run: Run, first: int, end: int | None) -> list[str]:
    """What these screens have, apart from boards."""
    screens = map(run.screen, range(len(run.screens))[first:end])
    return [s for each in screens for part in games.referee.reading.read(each).words for s in part]


def _forms(lines: Iterable[str]) -> set[str]:
    """A count of tries does not make a line new."""
    return {without_numbers(line).strip() for line in lines if any(map(str.isalpha, line))}
