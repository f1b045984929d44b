"""What ``play`` must know of pearls."""

from collections.abc import Sequence

from piggyrules.cli.typed_moves import Controls, Verb
from piggyrules.pearls import Ready, View
from piggyrules.render.pearls.pieces import Pieces
from piggyrules.render.words import Words


def _translations(words: Words) -> dict[str, str]:
    return {
        "dig": words.say("dig", context="to type"),
        "stow": words.say("stow", context="to type"),
        "put back": words.say("put back", context="to type"),
        "claim": words.say("claim", context="to type"),
        "ready": words.say("ready", context="to type"),
        "keep": words.say("keep", context="to type"),
    }


def _arguments(word: str, legal: Sequence[str], view: View, words: Words) -> list[str] | None:
    if word == "dig":
        return [words.say("SPOT", context="to type")]
    if word == "keep" and view.viewer is not None:
        trough, pieces = view.troughs[view.viewer], Pieces(view.variant, words)
        return [f"{number} [{pieces.tile(trough[int(number)])}]" for number in legal]
    return None


def _needs_table(view: View) -> bool:
    """Somebody who holds a tile has seen the table just before."""
    return view.viewer is None or view.hands[view.viewer] is None


PART = Controls(
    verbs=(Verb("keep", Ready, range(1, 2)),),
    translations=_translations,
    in_full=("claim",),
    arguments=_arguments,
    brief_phases=("tidy",),
    needs_table=_needs_table,
)
