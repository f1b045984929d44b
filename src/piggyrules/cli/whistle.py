"""What ``play`` must know of whistle."""

from piggyrules.cli.typed_moves import Controls, Verb
from piggyrules.render.words import Words
from piggyrules.whistle import EndTurn


def _translations(words: Words) -> dict[str, str]:
    return {
        "lay": words.say("lay", context="to type"),
        "guess": words.say("guess", context="to type"),
        "whistle": words.say("whistle", context="to type"),
        "stop": words.say("stop", context="to type"),
    }


PART = Controls(
    verbs=(Verb("stop", EndTurn),),
    translations=_translations,
    # A player who goes on may well type the next card at once.
    hidden_phases=("decide",),
)
