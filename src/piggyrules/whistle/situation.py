"""W16: a race can begin in any situation."""

from collections.abc import Mapping
from typing import Any, TypedDict

from piggyrules.core.situation import Secret, SituationReader
from piggyrules.core.values import ascending
from piggyrules.whistle import setting_up
from piggyrules.whistle.turns import Phase
from piggyrules.whistle.variant import Variant


class Situation(TypedDict, total=False):
    """Where a race begins (W16). Its keys are a state's, and each may be left out."""

    phase: Phase
    active: int
    positions: tuple[int, ...]
    apples: tuple[int, ...]
    boxes: tuple[int, ...]
    revealed: tuple[int, ...]
    laid: int | None


BROKEN_BY = {
    "apples_conserved": ("apples boxes", "W10"),
    "on_the_track": ("positions", "W1"),
    "one_piglet_a_space": ("positions", "W11"),
    "one_winner": ("apples", "W12"),
    "cards": ("phase revealed laid", "W5 to W8"),
}


def option(given: object) -> dict[str, Secret]:
    return SituationReader("W16", {"revealed": ascending}).option(Situation, given)


def filled_in(variant: Variant, players: int, options: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of the first state. What the situation leaves out is as in a new race."""
    given = options.get("situation", {})
    apples = given.get("apples", setting_up.apples(variant, players))
    usual = {
        "phase": "guess" if "laid" in given else "lay",
        "active": options["first_player"],
        "positions": options["starts"],
        "apples": apples,
        "boxes": setting_up.boxes(variant, apples),
        "revealed": (),
        "laid": None,
    }
    return {**usual, **given}
