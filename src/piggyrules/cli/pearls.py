"""What ``play`` must know of pearls."""

from piggyrules.cli.manners import Choice, Manners, Verb, offer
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


def _claim_in_full(word: str, words: Words) -> str:
    return words.say(
        "Sorry, {word} must be typed in full, so that no slip costs you a card.", word=word
    )


def _offer(choice: Choice, view: View, words: Words) -> list[str]:
    if choice.verb.word == "dig":
        return [words.say("{word} SPOT", word=choice.shown)]
    if choice.verb.word == "keep" and view.viewer is not None:
        trough, pieces = view.troughs[view.viewer], Pieces(view.variant, words)
        return [f"{choice.shown} {n} [{pieces.tile(trough[int(n)])}]" for n in choice.arguments]
    return offer(choice, view, words)


def _needs_table(view: View) -> bool:
    """Somebody who holds a tile has seen the table just before."""
    return view.viewer is None or view.hands[view.viewer] is None


MANNERS = Manners(
    verbs=(Verb("keep", Ready, range(1, 2)),),
    translations=_translations,
    in_full={"claim": _claim_in_full},
    offer=_offer,
    brief_phases=("tidy",),
    needs_table=_needs_table,
)
