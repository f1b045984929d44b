"""A whole game as one web page. Every picture is drawn beforehand, so the page knows no rule."""

import base64
import hashlib
import json
from collections import defaultdict
from importlib.resources import files
from itertools import chain, count
from string import Template
from typing import Literal, NamedTuple, SupportsIndex

from piggyrules.core.errors import printable
from piggyrules.logs import Log
from piggyrules.render.games import renderer
from piggyrules.render.language import ENGLISH, language_tag
from piggyrules.render.story import SeenMoves, notes
from piggyrules.render.svg import escape
from piggyrules.render.views import picture
from piggyrules.render.words import Words

SIGNATURE = '<meta name="generator" content="piggyrules">'
"""Near the top of every page."""


class Addition(NamedTuple):
    """What another module adds to the page. It is put in as it is, so it must be safe ASCII."""

    style: str = ""
    script: str = ""
    """It runs after the page's own, which sends the document the event ``shown`` for each move."""
    in_controls: str = ""
    """Markup that stands above the slider."""
    section: str = ""
    """Markup that stands between the controls and the notes on the game."""


def to_html(
    log: Log,
    *,
    viewer: SupportsIndex | Literal["all"] | None = "all",
    upto: SupportsIndex | None = None,
    language: str = ENGLISH,
) -> str:
    """A page that steps and plays through a game. It is all ASCII, and loads nothing.

    :param viewer: A seat, or ``None`` for a spectator: the page's source then holds nothing that
        this viewer may not know, and not the log's ``meta``. ``"all"`` shows the cards that
        players hid from each other, and everybody's score.
    :param upto: Stop after so many moves.
    :raises LogError: For an illegal move or a false result.
    :raises SetupError: If there is no such seat or language.

    >>> import piggyrules as pr
    >>> from piggyrules.render import to_html
    >>> log = pr.Log(pr.new_game("whistle", 2).setup, [pr.whistle.Lay(0, 3)], names=["Ann", "Ben"])
    >>> "Ann lays the 3" in to_html(log), "Ann lays the 3" in to_html(log, viewer=1)
    (True, False)
    """
    return page(log, SeenMoves(log, viewer, upto), language, Addition())


def page(log: Log, moves: SeenMoves, language: str, addition: Addition) -> str:
    first = moves.view()
    game, words = renderer(first), Words(first, log.names, isolate=True, language=language)
    style, script = read_asset("page.css") + addition.style, read_asset("page.js") + addition.script
    texts = _labels(words) | _about(moves, words) | game.mark_labels(words)._asdict()
    texts |= {
        "language": language_tag(language),
        "heading": words.heading(),
        "goal": " ".join([game.goal(first, words), *game.house_rules(first, words)]),
        "made_up": " ".join(notes(log, first, words)),
    }
    return Template(read_asset("page.html")).substitute(
        {name: escape(text) for name, text in texts.items()},
        signature=SIGNATURE,
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        in_controls=addition.in_controls,
        section=addition.section,
        secrecy="redacted" if moves.redacted else "secret",
        meta="" if moves.redacted else _meta(log),
        moves=moves.count,
        picture=picture(game, (), first, words, moves.scores(), None).svg(),
        film=_film(moves, words),
    )


def read_asset(name: str) -> str:
    return (files("piggyrules.render") / name).read_text("ascii")


def _hash(source: str) -> str:
    """How the page's Content-Security-Policy names the one script and style that may run."""
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _labels(words: Words) -> dict[str, str]:
    return {
        "controls": words.say("Controls"),
        "move": words.say("Move"),
        "first": words.say("First move"),
        "back": words.say("Previous move"),
        "play": words.say("Play", context="a narrow button"),
        "pause": words.say("Pause", context="a narrow button"),
        "next": words.say("Next move"),
        "last": words.say("Last move"),
        "speed": words.say("Speed"),
        "link": words.say("A link to this move"),
        "story": words.say("The story"),
        "about": words.say("About this game"),
        "no_script": words.say("Stepping through the game needs JavaScript."),
        "keys": words.say(
            "The keys \u2190 and \u2192 step by one move, or with Shift by ten. "
            "Home and End go to the first and the last move. Space plays and pauses."
        ),
        "link_help": words.say(
            "The address of the page leads to the move that you are looking at."
        ),
    }


def _about(moves: SeenMoves, words: Words) -> dict[str, str]:
    """Whose view the page is: briefly for the heading, and then in full."""
    if not moves.redacted:
        whose = words.say("With all secrets")
        secrets = words.say(
            "This page shows what the players hid from each other, so mind whom you send it."
        )
    elif moves.seat is None:
        whose = words.say("A spectator's view")
        secrets = words.say(
            "This is the game as a spectator saw it. The page holds nobody's secrets."
        )
    else:
        name = words.seats[moves.seat]
        whose = words.say("{name}'s view", name=name)
        secrets = words.say(
            "This is the game as {name} saw it. The page holds nobody else's secrets.", name=name
        )
    return {"whose": whose, "secrets": secrets}


def _meta(log: Log) -> str:
    if not log.meta:
        return ""
    lines = json.dumps(log.meta, indent=1, ensure_ascii=False).split("\n")
    return "<pre>" + "\n".join(escape(printable(line)) for line in lines) + "</pre>"


def _film(moves: SeenMoves, words: Words) -> str:
    """The game as JSON that can stand in a ``script`` element. Nothing in it is stored twice.

    ``texts`` has sentences and lines of SVG, to which the rest refers by number. Each of the
    ``shapes`` lists the lines of one layer. Each of the ``frames`` is a move's story, the picture's
    title, and then a layer's number and its new shape for each layer that changed. ``sections``
    has the heading and note that stand before a move, and ``marks`` the mark on a move.
    """
    texts: dict[str, int] = defaultdict(count().__next__)
    shapes: dict[tuple[int, ...], int] = defaultdict(count().__next__)
    shown: dict[int, str] = {}
    frames, sections, marks = [], {}, {}
    game, beginning = renderer(moves.view()), words.say("The game begins.")
    for number, events in chain([(0, ())], moves):
        view, scores = moves.view(), moves.scores()
        stop = moves.stop if number == moves.count else None
        told = game.tell(events, view, words) if number else [beginning]
        story = " ".join(chain(told, words.stop(stop) if stop else ()))
        drawing = picture(game, events, view, words, scores, stop)
        frame = [texts[story], texts[drawing.title]]
        for index, layer in enumerate(drawing.layers):
            if shown.get(index) != layer:
                shown[index] = layer
                frame += index, shapes[tuple(texts[line] for line in layer.split("\n"))]
        frames.append(_json(frame))  # As text, a million frames take far less memory.
        if heading := [texts[text] for text in game.heading(events, view, words, scores)]:
            sections[number + 1] = heading
        if mark := game.mark(events):
            marks[number] = mark
    parts = {"shapes": [*shapes], "texts": [*texts], "sections": sections, "marks": marks}
    rest = ",\n".join(f'"{key}":{_json(part)}' for key, part in parts.items())
    return f'{{"frames":[{",".join(frames)}],\n{rest}}}'.replace("<", "\\u003c")


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
