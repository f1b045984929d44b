"""Generated variants and set-ups of pearls."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..findings import Plain
from .dice import Choices, Dice

# Some of these sort differently by code point, in UTF-16 and in a dictionary.
_NAMES = ["red", "Red", "blue", "grün", "é", "a b", "a", "z" * 24, "10", "9", "珠", "\uff5e", "🐷"]


def generate(dice: Dice) -> Choices:
    """A valid variant, with its pearls in any order, and players and options for it."""

    def entries(total: int, draw: Any) -> Iterator[Plain]:
        while total:
            count = min(total, dice.choice([1, 1, 2, 3]))
            total -= count
            yield draw() | ({"count": count} if count > 1 or dice.random() < 0.2 else {})

    def tile() -> Plain:
        pearls = dice.choices([*colors, joker or colors[0]], k=dice.choice([0, 0, 1, 1, 2, 4]))
        return {"pearls": pearls}

    def card() -> Plain:
        pearls = dice.sample(supply, dice.size(1, 4, min(12, len(supply))))
        wanted = [dice.choice(colors) if pearl == joker else pearl for pearl in pearls]
        return {"pearls": wanted, "points": dice.randint(0, dice.size(0, 2, 1000))}

    joker, *colors = dice.sample(_NAMES, 1 + dice.size(1, 3, 12))
    joker = dice.choice([None, joker])
    tiles = [{"pearls": colors[:1]}, *entries(dice.size(0, 9, 499), tile)]
    supply = [pearl for entry in _each(tiles) for pearl in entry["pearls"]]
    total = dice.size(1, 8, 200)
    cards = list(entries(total, card))
    display, players = dice.size(1, 3, min(10, total)), dice.size(2, 5, 8)
    in_play = {str(n): dice.randint(display, total) for n in (dice.randint(2, 8), players)}
    variant = {
        "display": display,
        "keep": dice.choice(["one", "all", "none"]),
        "penalty": dice.random() < 0.7,
        "joker": joker,
        "cards_in_play": in_play,
        "colors": colors,
        "tiles": tiles,
        "cards": cards,
    }
    house_rules = {
        "head_start": [dice.randint(0, dice.size(0, 2, 1000)) for _ in range(dice.size(1, 8, 8))],
        "tie_break": "most_cards",
        "take_turns": True,
    }
    variant |= dice.some_of(house_rules)

    def some(items: list[Any], most: int) -> list[Any]:
        return dice.sample(items, dice.randint(0, most))

    faces = [entry["pearls"] for entry in _each(tiles)]
    options = {
        "first_cards": some(_each(cards), in_play[str(players)]),
        "first_tiles": [some(faces, len(faces)) for _ in range(dice.randrange(5))],
    }
    return Choices(variant, players, dice.some_of(options))


def _each(entries: list[Plain]) -> list[Plain]:
    """The tiles or cards, one by one."""
    return [
        {key: value for key, value in entry.items() if key != "count"}
        for entry in entries
        for _ in range(entry.get("count", 1))
    ]


def variants_near_limits(variant: Plain) -> Iterator[Plain]:
    """Changes to a valid variant, some just within a limit and some just beyond it."""
    colors, tiles, cards = variant["colors"], variant["tiles"], variant["cards"]
    color, tile_count, card_count = colors[0], len(_each(tiles)), len(_each(cards))
    card = {"pearls": [color], "points": 1}
    for total in 12, 13:
        yield {"colors": [*colors, *(f"c{n}" for n in range(total - len(colors)))]}
    yield from ({"colors": names} for names in ([], colors[1:], [*colors, color]))
    for name in "", "n" * 24, "n" * 25, "ü" * 12, "ü" * 12 + "n", " ", "a\tb", "\x7f", "\xa0":
        yield {"colors": [*colors, name]}
        yield {"joker": name, "tiles": [{"pearls": [c], "count": 12} for c in colors]}
    yield from ({"joker": name} for name in (None, color))
    yield from ({key: []} for key in ("tiles", "cards"))
    for count in -1, 0, 1, 500 - tile_count, 501 - tile_count:
        yield {"tiles": [*tiles, {"pearls": [], "count": count}]}
    for count in -1, 0, 1, 200 - card_count, 201 - card_count:
        yield {"cards": [*cards, card | {"count": count}]}
    for pearls in [color] * 4, [color] * 5, ["unknown"]:
        yield {"tiles": [*tiles, {"pearls": pearls}]}
    rich = [*tiles, {"pearls": [color] * 4, "count": 4}]
    for pearls in [], [color] * 12, [color] * 13, ["unknown"], [variant["joker"] or color]:
        yield {"tiles": rich, "cards": [*cards, card | {"pearls": pearls}]}
    for points in -1, 0, 1000, 1001:
        yield {"cards": [*cards, card | {"points": points}]}
    supply = Counter(pearl for entry in _each(tiles) for pearl in entry["pearls"])
    for more in 0, 1:
        most = supply[color] + supply[variant["joker"]] + more
        yield {"cards": [*cards, card | {"pearls": [color] * most}]}
    for display in 0, 1, 10, 11:
        in_play = dict.fromkeys(variant["cards_in_play"], 11)
        yield {"display": display, "cards": [card | {"count": 11}], "cards_in_play": in_play}
    yield {"cards_in_play": {}}
    for players in "1", "2", "8", "9":
        yield {"cards_in_play": variant["cards_in_play"] | {players: card_count}}
    for count in variant["display"] - 1, variant["display"], card_count, card_count + 1:
        yield {"cards_in_play": variant["cards_in_play"] | {"8": count}}
    for start in [-1], [1000], [1001], [1] * 8, [1] * 9, [1, 0, 0], [0] * 9:
        yield {"head_start": start}
    yield {"tie_break": "shared", "take_turns": False}
    yield from ({key: "other"} for key in ("keep", "tie_break"))


def options_near_limits(variant: Plain, players: int) -> Iterator[Plain]:
    cards, in_play = _each(variant["cards"]), variant["cards_in_play"][str(players)]
    tiles = [entry["pearls"] for entry in _each(variant["tiles"])]
    twins = [card for card in cards if card == cards[0]]
    for given in [], cards[:in_play], cards[: in_play + 1], twins, [*twins, cards[0]]:
        yield {"first_cards": given}
    yield {"first_cards": [cards[0] | {"points": 1001}]}
    for given in [], [[]], [tiles, tiles], [[], [*tiles, tiles[0]]], [[["unknown"]]], [tiles, []]:
        yield {"first_tiles": given}


def situation(dice: Dice, variant: Plain, players: int) -> Plain:
    """The option ``situation`` with every key, and cards to deal first, at times one too many."""
    seats, keep, phase = range(players), variant["keep"], dice.choice(["search", "tidy"])
    waiting = dice.sample(seats, dice.randint(1, players)) if phase == "tidy" else []
    active = dice.choice(seats) if variant.get("take_turns") and phase == "search" else None

    heap = [entry["pearls"] for entry in _each(variant["tiles"])]
    dice.shuffle(heap)
    troughs: list[list[Any]] = [[] for _ in seats]
    stowed = dice.choice([0.3, 0.7, 1])
    for spot, seat in enumerate(dice.choices(seats, k=len(heap))):
        is_ready = phase == "tidy" and seat not in waiting
        has_room = not is_ready or keep == "all" or (keep == "one" and not troughs[seat])
        if heap[spot] and has_room and dice.random() < stowed:
            troughs[seat].append(heap[spot])
            heap[spot] = None
    spots = [spot for spot, tile in enumerate(heap) if tile is not None] + [None] * players
    held = [
        spot if phase == "search" and active in (None, seat) else None
        for seat, spot in enumerate(dice.sample(spots, players))
    ]

    deck, in_play = _each(variant["cards"]), variant["cards_in_play"][str(players)]
    dice.shuffle(deck)
    cards = deck[:in_play]
    places = [card if dice.random() < 0.5 else None for card in cards]
    unnamed = [card for card, place in zip(cards, places, strict=True) if place is None]
    piles = [[places.pop()] for _ in range(variant["display"])]
    draw_pile, *stacks = ([] for _ in range(1 + players))
    for place in places:
        dice.choice([dice.choice(piles), draw_pile, dice.choice(stacks)]).append(place)

    given = {
        "phase": phase,
        "round": dice.choice([1, 2, 3, 1000]),
        "heap": heap,
        "held": held,
        "troughs": troughs,
        "piles": piles,
        "draw_pile": draw_pile,
        "stacks": stacks,
        "waiting": waiting,
        "may_keep": [seat for seat in waiting if keep != "none" and dice.random() < 0.7],
        "active": active,
    }
    first = dice.choice([0, 0, 1, len(unnamed), len(unnamed) + 1])
    return {"first_cards": [*unnamed, *deck[in_play:]][:first], "situation": given}


def changes(situation: Plain, variant: Plain, players: int) -> Iterator[Plain]:
    """Changes to a situation, some just within an invariant and some just beyond it."""
    cards, display = _each(variant["cards"]), variant["display"]
    tiles = sorted((entry["pearls"] for entry in _each(variant["tiles"])), key=len, reverse=True)
    yield from ({"phase": phase} for phase in ("search", "tidy", "over", "other"))
    yield from ({"round": number} for number in (0, 2))
    yield from ({"active": seat} for seat in (0, players))
    yield {"heap": [*situation["heap"], None]}
    for spots in [0, None], [0, 0], [0, 1], [None, len(tiles) - 1], [len(tiles), None]:
        yield {"held": spots + [None] * (players - 2)}
    yield {"phase": "tidy", "held": [0] + [None] * (players - 1)}
    for trough in tiles[:1], tiles[:2], tiles[-1:], [["unknown"]]:
        stowed = {"heap": None, "troughs": [trough] + [[]] * (players - 1)}
        yield stowed | {"held": [len(tiles) - 1] + [None] * (players - 1)}
        yield stowed | {"phase": "tidy", "waiting": [1]}
    for waiting, may_keep in ([], []), ([1, 0], [0]), ([1], [0]), ([0, 0], []), ([players], []):
        yield {"phase": "tidy", "waiting": waiting, "may_keep": may_keep}
    yield {"waiting": [0]}
    shared = {"heap": None, "troughs": [[*filter(None, tiles[n::players])] for n in range(players)]}
    yield from (shared | {"phase": phase} for phase in ("search", "tidy"))
    yield shared | {"phase": "tidy", "may_keep": [0]}
    for pile in [], cards[:1], cards[:1] * 2, [None, None], [cards[0] | {"points": 1001}]:
        yield {"piles": [pile] + [[None]] * (display - 1), "draw_pile": None}
    yield {"piles": [[None]] * (display + 1), "draw_pile": None}
    in_play = variant["cards_in_play"][str(players)]
    for count in in_play - display, in_play - display + 1:
        yield from ({"draw_pile": named} for named in (cards[:count], [None] * count))
