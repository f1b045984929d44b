"""The rules for setting up a race: W1 to W4, W13 and W14."""

from typing import Any

from piggyrules.core.errors import SetupError, between, listing, show
from piggyrules.core.values import ascending, named, numbers, padded, whole
from piggyrules.whistle.variant import Variant


def boxes(variant: Variant, apples: tuple[int, ...]) -> tuple[int, ...]:
    """W1: every feed box is filled. W13: each apple of a seat comes from the fullest."""
    left = [variant.apples_per_box] * len(variant.feed_boxes)
    for _ in range(min(sum(apples), variant.piglets * variant.apples_to_win)):  # More is invalid.
        left[left.index(max(left))] -= 1
    return tuple(left)


def apples(variant: Variant, players: int) -> tuple[int, ...]:
    """W13: a seat begins with its head start, if it has one."""
    return padded(variant.head_start, players)


def check_players(variant: Variant, players: int) -> None:
    """W2: there are two players at least, and a piglet for each."""
    if not 2 <= players <= variant.piglets:
        allowed = between(2, variant.piglets)
        raise SetupError(f"{show(variant.name)} is for {allowed} players, not {show(players)} (W2)")


def starts(variant: Variant, players: int, given: Any) -> tuple[int, ...]:
    """W2: the players' piglets are spread evenly over the feed boxes."""
    feed_boxes = variant.feed_boxes
    if given is None:
        return tuple(feed_boxes[seat % len(feed_boxes)] for seat in range(players))
    spaces = named("starts", numbers)(given)
    if len(spaces) != players:
        raise SetupError(f"starts must name {players} spaces, one a seat, not {len(spaces)} (W2)")
    for space in spaces:
        if space not in feed_boxes:
            raise SetupError(
                f"starts has {show(space)}, but a piglet starts on a feed box: "
                f"{listing(feed_boxes)} (W2)"
            )
    crowds = [spaces.count(box) for box in feed_boxes]
    if max(crowds) - min(crowds) > 1:
        raise SetupError(
            f"starts must spread the piglets evenly, but puts {max(crowds)} on one feed box "
            f"and {min(crowds)} on another (W2)"
        )
    return spaces


def spares(variant: Variant, players: int, given: Any) -> tuple[int, ...]:
    """W3: each piglet without a player lies on a racing space of its own.

    W14: unless the variant leaves those piglets out.
    """
    count = variant.piglets - players if variant.spare_piglets else 0
    racing = sorted(set(range(variant.track)).difference(variant.feed_boxes))
    if given is None:
        return tuple(racing[(2 * k + 1) * len(racing) // (2 * count)] for k in range(count))
    spaces: tuple[int, ...] = named("spares", ascending)(given)
    if spaces and not variant.spare_piglets:
        raise SetupError("spares must be empty, since the variant has no spare piglets (W14)")
    if len(spaces) != count:
        raise SetupError(
            f"spares must name a space for each piglet without a player: "
            f"{count}, not {len(spaces)} (W3)"
        )
    for space in spaces:
        if space not in racing:
            raise SetupError(f"spares has {show(space)}, which is not a racing space (W3)")
        if spaces.count(space) > 1:
            raise SetupError(f"spares has {space} twice, but a space holds one piglet (W3)")
    return spaces


def first_player(players: int, given: Any) -> int:
    """W4: the loudest whistler begins."""
    seat = 0 if given is None else named("first_player", whole)(given)
    if not 0 <= seat < players:
        raise SetupError(f"first_player must be a seat, 0 to {players - 1}, not {show(seat)} (W4)")
    return seat
