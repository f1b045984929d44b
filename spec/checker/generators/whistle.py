"""Generated variants and set-ups of whistle."""

from collections.abc import Iterator

from ..findings import Plain
from .dice import Choices, Dice


def generate(dice: Dice) -> Choices:
    """A valid variant, with its lists in any order, and players and options for it."""

    piglets, to_win = dice.size(2, 8, 8), dice.size(1, 4, 100)
    track = dice.size(max(3, piglets - 1), 12, 1000)
    room = track - (piglets - 2)
    boxes = dice.sample(range(track), dice.size(1, 4, dice.choice([min(room, 10), room])))
    fewest = piglets * (to_win - 1) // len(boxes) + 1
    cards = dice.sample(range(1, track), dice.size(2, 6, min(20, track - 1)))
    variant = {
        "track": track,
        "feed_boxes": boxes,
        "piglets": piglets,
        "apples_per_box": dice.size(fewest, fewest + 1, 1000),
        "apples_to_win": to_win,
        "cards": cards,
        "guess_revealed": dice.random() < 0.5,
        "max_cards_per_turn": dice.choice([None, dice.randint(1, len(cards) + 1)]),
    }
    house_rules = {
        "head_start": [dice.randrange(to_win) for _ in range(dice.randint(1, piglets))],
        "spare_piglets": False,
        "jump": "next_space",
    }
    variant |= dice.some_of(house_rules)

    players = dice.size(2, piglets, piglets)
    rotation = dice.sample(boxes, len(boxes)) * players
    options = {
        "first_player": dice.randrange(players),
        "starts": dice.sample(rotation[:players], players),
        "spares": dice.sample(_racing(variant), _spare_count(variant, players)),
    }
    return Choices(variant, players, dice.some_of(options))


def _racing(variant: Plain) -> list[int]:
    return sorted(set(range(variant["track"])).difference(variant["feed_boxes"]))


def _spare_count(variant: Plain, players: int) -> int:
    return variant["piglets"] - players if variant.get("spare_piglets", True) else 0


def variants_near_limits(variant: Plain) -> Iterator[Plain]:
    """Changes to a valid variant, some just within a limit and some just beyond it."""
    track, boxes, cards = variant["track"], variant["feed_boxes"], variant["cards"]
    piglets, to_win = variant["piglets"], variant["apples_to_win"]
    plenty = {"apples_per_box": 1000}
    for length in -1, 1, 2, 3, max(cards), max(cards) + 1, max(boxes), max(boxes) + 1, 1000, 1001:
        yield {"track": length}
    for spaces in [], boxes[:1], [*boxes, boxes[0]], [*boxes, -1], [track - 1], [track]:
        yield {"feed_boxes": spaces, **plenty}
    for racing in piglets - 3, piglets - 2:
        yield {"feed_boxes": list(range(track - racing)), **plenty}
    for count in 1, 2, 8, 9:
        yield {"piglets": count, "track": 1000, "head_start": [], **plenty}
    for count in 1, 2, 20, 21:
        yield {"cards": list(range(1, count + 1)), "track": 1000}
    for card in -1, 0, 1, cards[0], track - 1, track:
        yield {"cards": [cards[0], card]}
    for most in -1, 0, 1, 1000:
        yield {"max_cards_per_turn": most}
    for apples in 0, 1, 100, 101:
        yield {"apples_to_win": apples, "head_start": [], **plenty}
    for apples in 0, 1, 1000, 1001:
        yield {"apples_per_box": apples, "apples_to_win": 1, "head_start": []}
    for more in 0, 1:
        yield {"feed_boxes": boxes[:1], "apples_per_box": piglets * (to_win - 1) + more}
    most = to_win - 1
    for start in [-1], [most], [to_win], [most] * piglets, [most] * (piglets + 1), [most, 0, 0]:
        yield {"head_start": start}
    yield {"head_start": [0] * (piglets + 1)}
    yield {"jump": "same_length", "spare_piglets": True}
    yield {"jump": "backwards"}


def options_near_limits(variant: Plain, players: int) -> Iterator[Plain]:
    boxes, racing, count = variant["feed_boxes"], _racing(variant), _spare_count(variant, players)
    for seat in -1, 0, players - 1, players:
        yield {"first_player": seat}
    even = (boxes * (players + 1))[: players + 1]
    for starts in [], even, even[1:], even[2:], boxes[:1] * players, [*even[2:], *racing[:1]]:
        yield {"starts": starts}
    yield {"starts": [*even[: players - 1], even[0]]}
    for spares in [], racing[:count], racing[: count + 1], racing[:1] * count:
        yield {"spares": spares}
    for stray in -1, boxes[0], variant["track"]:
        yield {"spares": [*racing[1:count], stray]}


def situation(dice: Dice, variant: Plain, players: int) -> Plain:
    """The option ``situation`` with every key, and the spares that go with it."""
    racing, count = _racing(variant), _spare_count(variant, players)
    spares = dice.sample(racing, count)
    spaces = [*sorted({*racing} - {*spares}), *variant["feed_boxes"] * players]
    apples = [dice.randrange(variant["apples_to_win"]) for _ in range(players)]
    boxes = [variant["apples_per_box"]] * len(variant["feed_boxes"])
    for box in dice.sample(range(len(boxes)), sum(apples), counts=boxes):
        boxes[box] -= 1
    card, *others = dice.sample(variant["cards"], len(variant["cards"]))
    revealed = others[: dice.randrange(variant["max_cards_per_turn"] or len(others) + 1)]
    phase = dice.choice(["lay", "guess", "decide" if revealed else "guess"])
    given = {
        "phase": phase,
        "active": dice.randrange(players),
        "positions": dice.sample(spaces, players),
        "apples": apples,
        "boxes": boxes,
        "revealed": revealed,
        "laid": card if phase == "guess" else None,
    }
    return {"spares": spares, "situation": given}


def changes(situation: Plain, variant: Plain, players: int) -> Iterator[Plain]:
    """Changes to a situation, some just within an invariant and some just beyond it."""
    cards, full, to_win = variant["cards"], variant["apples_per_box"], variant["apples_to_win"]
    yield from ({"phase": phase} for phase in ("lay", "guess", "decide", "over", "other"))
    yield from ({"active": seat} for seat in (players - 1, players))
    for space in variant["track"] - 1, variant["track"], *situation["positions"][1:2]:
        yield {"positions": [space, *situation["positions"][1:]]}
    for apples in to_win - 1, to_win, to_win + 1:
        yield {"apples": [apples] + [0] * (players - 1), "boxes": None}
    yield {"phase": "over", "apples": [to_win] + [0] * (players - 1)}
    if (count := len(variant["feed_boxes"])) > 1:
        yield {"apples": [0] * players, "boxes": [full + 1, full - 1] + [full] * (count - 2)}
    yield {"boxes": [*situation["boxes"], 0]}
    most = variant["max_cards_per_turn"] or len(cards)
    yield from ({"revealed": some} for some in ([], [0], cards[: most - 1], cards[:most]))
    yield from ({"revealed": cards[:1], "laid": card} for card in (0, *cards[:2]))
