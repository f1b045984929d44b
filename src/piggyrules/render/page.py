"""A whole game as one web page. Every picture is drawn here, so the page knows no rule."""

import base64
import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from itertools import chain, count
from string import Template
from typing import Literal, SupportsIndex

from piggyrules.logs import Log
from piggyrules.render.games import renderer
from piggyrules.render.moves import Following
from piggyrules.render.names import legible
from piggyrules.render.svg import escape
from piggyrules.render.words import Words

SIGNATURE = '<meta name="generator" content="piggyrules">'
"""Near the top of every page."""


def to_html(
    log: Log,
    *,
    viewer: SupportsIndex | Literal["all"] | None = "all",
    upto: SupportsIndex | None = None,
) -> str:
    """A page that steps and plays through a game. It is all ASCII, and loads nothing.

    :param viewer: A seat, or ``None`` for a spectator: the page's source then holds nothing that
        this viewer may not know, and not the log's ``meta``. ``"all"`` hides no card.
    :param upto: Stop after so many moves.
    :raises LogError: For an illegal move or a false result.
    :raises SetupError: If there is no such seat.

    >>> import piggyrules as pr
    >>> from piggyrules.render import to_html
    >>> log = pr.Log(pr.new_game("whistle", 2).setup, [pr.whistle.Lay(0, 3)], names=["Ann", "Ben"])
    >>> "Ann lays the 3" in to_html(log), "Ann lays the 3" in to_html(log, viewer=1)
    (True, False)
    """
    moves = Following(log, viewer, upto)
    first = moves.view()
    game, words = renderer(first), Words(first, log.names, isolate=True)
    style, script = _read("page.css"), _read("page.js")
    return Template(_read("page.html")).substitute(
        signature=SIGNATURE,
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        heading=escape(words.heading()),
        goal=escape(game.goal(first)),
        viewer=escape(_whose(moves, words)),
        meta="" if moves.redacted else _meta(log),
        moves=moves.count,
        picture=game.draw((), first, words).svg(),
        film=_film(moves, words).replace("<", "\\u003c"),
    )


def _read(name: str) -> str:
    return (files("piggyrules.render") / name).read_text("ascii")


def _hash(source: str) -> str:
    """How the page's Content-Security-Policy names the one script and style that may run."""
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _whose(moves: Following, words: Words) -> str:
    if moves.seat is not None:
        return f"This is the game as {words.seats[moves.seat]} saw it."
    return "This is the game as a spectator saw it." if moves.redacted else ""


def _meta(log: Log) -> str:
    if not log.meta:
        return ""
    lines = json.dumps(log.meta, indent=1, ensure_ascii=False).split("\n")
    return "<pre>" + "\n".join(escape(legible(line)) for line in lines) + "</pre>"


def _film(moves: Following, words: Words) -> str:
    """The game as JSON, in which nothing is stored twice.

    ``texts`` has sentences and lines of SVG. Each of the ``shapes`` lists the lines of one layer.
    Each of the ``frames`` is the move's story, the picture's title, and then a layer's number and
    its new shape for each layer that changed.
    """
    texts: dict[str, int] = defaultdict(count().__next__)
    shapes: dict[tuple[int, ...], int] = defaultdict(count().__next__)

    def frames() -> Iterator[str]:
        shown: dict[int, str] = {}
        for number, events in chain([(0, ())], moves):
            view = moves.view()
            game = renderer(view)
            story = " ".join(game.tell(events, view, words)) if number else "The game begins."
            drawing = game.draw(events, view, words)
            frame = [texts[story], texts[drawing.title]]
            for index, layer in enumerate(drawing.layers):
                if shown.get(index) != layer:
                    shown[index] = layer
                    frame += index, shapes[tuple(texts[line] for line in layer.split("\n"))]
            yield _json(frame)

    reel = ",".join(frames())
    return f'{{"frames":[{reel}],\n"shapes":{_json([*shapes])},\n"texts":{_json([*texts])}}}'


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
