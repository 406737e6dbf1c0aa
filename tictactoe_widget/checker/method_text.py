"""Say why a strategy was sampled and how it could earn a proof, or why its state allows one."""

from ..drawing.words import series
from .proof import Proof
from .report import Verdict

_CHANCE = (
    "This strategy uses chance, so its moves were sampled and some may have been missed. For a "
    "proof, return a list of all the equally good squares instead of picking one (through "
    "`adapt`, a set)."
)
_TWO_ANSWERS = (
    "This strategy gave different answers about one board, so its games were sampled and some may "
    "have been missed.{changes} For a proof, its answer must depend on the board alone. It may be "
    "a list of all the equally good squares."
)


def method_text(proof: Proof) -> str:
    names = _listed(proof.changed_variables)
    if proof.uses_chance:
        return _CHANCE
    if any(player.varies for player in proof.players):
        return _TWO_ANSWERS.format(changes=f" It changes {names} as it plays." if names else "")
    if proof.unsettled:
        return no_reason_text(proof)
    if proof.verdict == Verdict.PROVED and names:
        return (
            f"It changes {names} as it plays, but that cannot make a later game go differently. "
            "Each such variable is either never read, or soon stops taking new values."
        )
    return ""


def no_reason_text(proof: Proof) -> str:
    unseen = [name for name in proof.unsettled if name in proof.context.unseen_state()]
    if unseen:
        return (
            f"It uses {_listed(unseen)}, where the check cannot see what changes. A later game "
            "could go differently, so its games were only sampled. For a proof, keep that in a "
            "number, a list or a dictionary, or do without it while choosing a move."
        )
    it = "it" if len(proof.unsettled) == 1 else "them"
    return (
        f"It changes {_listed(proof.unsettled)} as it plays, and reads {it} too. There are more "
        "values than the check can follow, so a later game could go differently, and its games "
        f"were only sampled. For a proof, do not read or do not change {it} while choosing a move. "
        "A count that is only added to or printed is fine. So is a list that is only appended to, "
        "and a table that only gains entries and is used one key at a time."
    )


def _listed(names: list[str]) -> str:
    return series((f"`{name}`" for name in names), "and") if names else ""
