"""Short searches on a known heap, and score sheets of the same box."""

import io

import piggyrules as pr
from piggyrules.pearls import Card, Dig, Ready, Stow
from tests.playing import variant

BOX = variant(
    "pearls",
    colors=["blue", "red"],
    display=2,
    cards_in_play={2: 5},
    tiles=[{"pearls": tile, "count": 4} for tile in ([], ["blue"], ["red"])],
    cards=[
        {"pearls": ["red"], "points": 2},
        {"pearls": ["blue", "blue"], "points": 3},
        {"pearls": ["red"] * 4, "points": 5, "count": 3},
    ],
)
HEAP = [(), ("red",), ("red",), ("blue",), ("blue",)]
MUD, RED, RED_TOO, BLUE, BLUE_TOO = range(5)
NEXT_ROUND = Ready(0), Ready(1)


def take(seat, spot):
    return Dig(seat, spot), Stow(seat)


def search(*actions, rules=BOX):
    """Slot 0 shows a red pearl for 2 points, and slot 1 two blue ones for 3."""
    cards = [Card(["red"], 2), Card(["blue", "blue"], 3)]
    start = pr.new_game(rules, 2, seed=1, first_cards=cards, first_tiles=[HEAP] * 3)
    return pr.Log(start.setup, actions, names=["Ann", "Ben"])


def sheet(*rounds, rules=BOX):
    text = "variant: pearls\nplayers: [Ann, Ben]\ndisplay: [red, blue+blue]\nrounds:\n"
    text += "".join(f"  - {{{round}}}\n" for round in rounds)
    return pr.read_sheet(io.StringIO(text), variant=rules)
