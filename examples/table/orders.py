"""What the lobby sends to start a game."""

from typing import Any, NamedTuple
from unicodedata import normalize

from seats import PACE

import piggyrules as pr


class SameName(ValueError):
    """The one mistake that the lobby's form cannot prevent."""


class Order(NamedTuple):
    variant: Any
    names: list[str]
    settings: dict[str, Any]
    """These go into the log's meta."""


def read_order(data: dict[str, Any]) -> Order:
    variant, names, bots = data.get("variant"), data.get("names"), data.get("bots", [])
    if not (type(variant) is str and type(names) is list and all(map(is_name, names))):
        raise ValueError("give a variant, and names of 1 to 20 printable characters")
    if len({*map(looks, names)}) < len(names):
        raise SameName("the names must differ")
    if type(bots) is not list or any(seat not in range(len(names)) for seat in bots):
        raise ValueError("bots must be a list of seats")
    levels, hints = data.get("levels", ["smart"] * len(bots)), data.get("hints", True)
    known = type(levels) is list and all(level in list(PACE) for level in levels)
    if not known or len(levels) != len(bots):
        raise ValueError(f"levels must have one of these for each bot: {', '.join(PACE)}")
    if type(hints) is not bool:
        raise ValueError("hints must be true or false")
    rules = pr.to_dict(pr.builtin_variant(variant)) | {"head_start": data.get("head_start", [])}
    settings = {"bots": [*map(int, bots)], "levels": levels, "hints": hints}
    return Order(pr.variant_from_dict(rules), names, settings)


def looks(name: str) -> str:
    """Equal for names that read alike. Joiners are invisible, but emoji and Persian need them."""
    visible = normalize("NFKC", name).replace("\u200c", "").replace("\u200d", "")
    return " ".join(filter(None, visible.casefold().split(" ")))


def is_name(name: object) -> bool:
    return type(name) is str and len(name) <= 20 and looks(name) != "" and looks(name).isprintable()
