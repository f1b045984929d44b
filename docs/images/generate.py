"""Draw the pictures in this folder: ``python docs/images/generate.py``."""

from pathlib import Path
from typing import Any

import piggyrules as pr
from piggyrules import pearls, whistle
from piggyrules.render import art, to_svg
from piggyrules.render.pearls.art import MUD_TILE, palette_of
from piggyrules.render.svg import WIDTH, Drawing, at, disc, label, lines, stroke, tag
from piggyrules.render.whistle.ring import APPLE, DAISY, PUDDLE, TUFT

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "examples"


def mid_game(game: str, move: int) -> str:
    log = pr.read_log(EXAMPLES / f"{game}.jsonl")
    step = list(pr.replay(log))[move - 1]
    return to_svg(pr.view(step.state, None), names=log.names, events=step.events)


def jump() -> tuple[str, str]:
    """W11: Ann hops onto the spare piglet on 6, and so jumps on to the feed box."""
    names = ["Ann", "Ben"]
    before, _ = pr.apply(pr.new_game("whistle", 2), whistle.Lay(0, 3))
    after, events = pr.apply(before, whistle.Guess(1, 6))
    return (
        to_svg(pr.view(before, None), names=names),
        to_svg(pr.view(after, None), names=names, events=events),
    )


def claim() -> str:
    """P7: a trough of the example game, with pearls to spare, beside the card that it won."""
    log = pr.read_log(EXAMPLES / "pearls.jsonl")
    wins: list[tuple[Any, pearls.CardsWon]] = [
        (pr.view(step.state, None), event)
        for step in pr.replay(log)
        for event in step.events
        if isinstance(event, pearls.CardsWon)
    ]
    view, won = max(wins, key=lambda win: sum(map(len, win[0].troughs[win[1].player])))
    palette = palette_of(view.variant.colors, view.variant.joker)
    title = "This trough has every pearl on the card."
    layers = (
        art.meadow(210),
        art.sign(title),
        at(46, 140, art.piglet(won.player), scale=1.1),
        at(252, 136, palette.trough(view.troughs[won.player])),
        stroke("M424 136h22M438 127l9 9-9 9", art.DARK_WOOD, 4),
        at(522, 136, palette.card(won.cards[0])),
    )
    return Drawing(210, title, layers).svg()


def banner() -> str:
    """Both games on either side of the name. It is opaque, for light and dark pages alike."""
    palette = palette_of(("blue", "green", "purple", "red", "yellow"), None)
    cloud = stroke("M-40 0h84", "#fff", 26) + disc(-8, -14, 22, "#fff") + disc(20, -8, 17, "#fff")
    hills = "M0 330q200-70 420-30t440-14t420 30v180q0 24-24 24h-1232q-24 0-24-24z"
    flowers = [(440, 486), (610, 496), (846, 484), (440, 440), (640, 420), (640, 344)]
    flower = TUFT.replace(art.DARK_GRASS, "#5d9438") + at(16, 6, DAISY)
    layers = (
        tag("rect", width=1280, height=519, rx=24, fill="#cdebfa"),
        at(480, 62, cloud) + at(820, 48, cloud, scale=0.7),
        tag("path", d=hills, fill="#8cc260"),
        *(at(x, y, flower) for x, y in flowers),
        label("piggyrules", 640, 150, 78, fill="#b93a5e"),
        label("two children's games, one pure reducer", 640, 226, 21),
        at(742, 444, PUDDLE, scale=1.15),
        at(530, 378, art.piglet(0), scale=2.5),
        at(750, 372, art.piglet(1, leftward=True), scale=2.5),
        at(500, 468, APPLE, scale=1.9, turn=-12) + at(548, 474, APPLE, scale=1.6, turn=14),
        at(690, 456, palette.tile(["blue", "red"]), turn=-12),
        at(742, 466, MUD_TILE) + at(794, 452, palette.tile(["yellow"]), turn=10),
        _framed(mid_game("whistle", 31), 218, turn=-3),
        _framed(mid_game("pearls", 52), 1066, turn=3),
    )
    return Drawing(520, "Piglets between a game of whistle and one of pearls", layers, 1280).svg()


def _framed(svg: str, x: float, turn: float) -> str:
    height = float(svg.split('height="')[1].split('"')[0])
    _, _, *body, _ = svg.split("\n")  # Less the opening tag, the title and the closing tag.
    frame = tag("rect", x=-10, y=-10, width=WIDTH + 20, height=height + 20, rx=26, fill="#fff")
    return at(
        x, 260, at(-WIDTH / 2, -height / 2, frame, lines(body)), scale=470 / height, turn=turn
    )


def pictures() -> dict[str, str]:
    before, after = jump()
    return {
        "banner.svg": banner(),
        "pearls-claim.svg": claim(),
        "pearls.svg": mid_game("pearls", 52),
        "whistle-jump-after.svg": after,
        "whistle-jump-before.svg": before,
        "whistle.svg": mid_game("whistle", 28),
    }


if __name__ == "__main__":
    for name, svg in pictures().items():
        (HERE / name).write_bytes(f"{svg}\n".encode())
