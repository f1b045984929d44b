"""Pieces of pearls that the picture of the table does not show, each cut from another picture."""

from typing import Any
from xml.etree import ElementTree

import attrs

from piggyrules import pearls, render

ElementTree.register_namespace("", "http://www.w3.org/2000/svg")


def card_in(view: pearls.View, slot: int) -> str:
    return _part(view, f"data-slot='{slot}'")


def tiles_to_keep(view: Any) -> list[dict[str, Any]]:
    """One tile of each kind that the viewer may keep, as it looks when it is held."""
    keeps = [action.keep for action in view.legal_actions if isinstance(action, pearls.Ready)]
    kinds = {}
    for keep in keeps:
        if keep is not None:
            kinds.setdefault(view.troughs[view.viewer][keep], keep)
    return [{"keep": keep, "svg": _held(view, tile)} for tile, keep in kinds.items()]


def _held(view: pearls.View, tile: tuple[str, ...]) -> str:
    hands = [pearls.Hand(0, tile) if seat == view.viewer else None for seat in range(view.players)]
    return _part(attrs.evolve(view, hands=tuple(hands)), "data-spot='0'")


def _part(view: pearls.View, attribute: str) -> str:
    picture = ElementTree.fromstring(render.to_svg(view))
    return ElementTree.tostring(picture.find(f".//*[@{attribute}]"), "unicode")
