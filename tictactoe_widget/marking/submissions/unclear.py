"""The signs that it is unclear whose some work is. Each stops the marking, and says why."""

from itertools import combinations
from typing import NamedTuple

from ...drawing.words import clip, series
from ..errors import CannotMark
from .download import File
from .names import BROWSERS_NUMBER, personal_words

_SORT_THEM = "If they are different students', give each student a folder, all side by side."


class _Clues(NamedTuple):
    """What a file is, and the personal words that it has beside its owner's."""

    subject: str
    in_path: frozenset[str]
    in_folders: frozenset[str]


def own_words(file: File, owner: str, of_folder: bool = False) -> frozenset[str]:
    """The personal words of its path, or of its folder's, that are not the owner's."""
    path = file.name.parent if of_folder else file.name
    return frozenset(personal_words(str(path), file.form)) - set(personal_words(owner))


def require_one_student(files: list[File], owner: str) -> None:
    """Two students would leave one lesson under two names, or lessons in two named folders."""
    file_with = {
        _Clues(f.subject, own_words(f, owner), own_words(f, owner, of_folder=True)): f
        for f in files
        if f.may_count and f.is_work
    }
    for one, other in combinations(file_with, 2):
        is_in_twice = one.subject == other.subject and _are_two_names(one.in_path, other.in_path)
        if is_in_twice or _are_two_names(one.in_folders, other.in_folders):
            first, second = file_with[one], file_with[other]
            raise CannotMark(
                f"{quoted(first.name)} and {quoted(second.name)} would both count as "
                f"{quoted(owner)}'s. {_SORT_THEM} If they are one student's, remove one, or call "
                f"it old{first.form.endings[0]} and put it beside the other."
            )


def _are_two_names(one: frozenset[str], other: frozenset[str]) -> bool:
    return bool(one and other) and one != other


def require_no_numbered_twin(files: list[File]) -> None:
    """A browser numbers files that are saved under one name, whoever they came from."""
    seen: dict[str, File] = {}
    for file in files:
        if not file.is_in_folder:
            twin = seen.setdefault(BROWSERS_NUMBER.sub("", file.name.name), file)
            if twin is not file:
                raise one_or_two(twin, file)


def one_or_two(one: File, other: File) -> CannotMark:
    return CannotMark(
        f"{quoted(one.name)} and {quoted(other.name)} could be from one student or from two. "
        f"{_SORT_THEM} If they are one student's, put both in one folder."
    )


def require_no_work(files: list[File], contrast: str) -> None:
    if names := [quoted(each.name) for each in files if each.may_count]:
        some = series([*names[:3], "others"] if len(names) > 3 else names, "and")
        raise CannotMark(
            f"it is not clear who handed in {some}, as {contrast}. Name and place such a file "
            "like the others, or move it away and mark it by itself."
        )


def quoted(name: object) -> str:
    return f"`{clip(str(name), 200)}`"
