"""A whole game as one web page. Every picture is drawn beforehand, so the page knows no rule."""

import base64
import hashlib
import json
from importlib.resources import files
from string import Template
from typing import Literal, SupportsIndex

from piggyrules.logs import Log
from piggyrules.logs.sheets import has_made_up_moves
from piggyrules.render.film import film
from piggyrules.render.games import renderer
from piggyrules.render.moves import Following
from piggyrules.render.names import legible
from piggyrules.render.outline import Outline
from piggyrules.render.svg import escape
from piggyrules.render.views import picture
from piggyrules.render.words import Words

SIGNATURE = '<meta name="generator" content="piggyrules">'
"""Near the top of every page."""

_LABELS = {
    "controls": "Controls",
    "move": "Move",
    "first": "First move",
    "back": "Previous move",
    "play": "Play",
    "pause": "Pause",
    "next": "Next move",
    "last": "Last move",
    "speed": "Speed",
    "link": "A link to this move",
    "story": "The story",
    "about": "About this game",
    "no_script": "Stepping through the game needs JavaScript.",
    "keys": "The keys \u2190 and \u2192 step by one move, or with Shift by ten. "
    "Home and End go to the first and the last move. Space plays and pauses.",
    "link_help": "The address of the page leads to the move that you are looking at.",
}


def to_html(
    log: Log,
    *,
    viewer: SupportsIndex | Literal["all"] | None = "all",
    upto: SupportsIndex | None = None,
) -> str:
    """A page that steps and plays through a game. It is all ASCII, and loads nothing.

    :param viewer: A seat, or ``None`` for a spectator: the page's source then holds nothing that
        this viewer may not know, and not the log's ``meta``. ``"all"`` shows the cards that
        players hid from each other, and everybody's score.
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
    texts = _LABELS | _about(moves, words) | _about_marks(game.outline)
    texts |= {
        "heading": words.heading(),
        "goal": " ".join([game.goal(first), *game.house_rules(first, words)]),
        "made_up": game.made_up if has_made_up_moves(log) else "",
    }
    return Template(_read("page.html")).substitute(
        {name: escape(text) for name, text in texts.items()},
        signature=SIGNATURE,
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        secrecy="redacted" if moves.redacted else "secret",
        meta="" if moves.redacted else _meta(log),
        moves=moves.count,
        picture=picture((), first, words, moves.scores()).svg(),
        film=film(moves, words, {name: _LABELS[name] for name in ("play", "pause")}),
    )


def _read(name: str) -> str:
    return (files("piggyrules.render") / name).read_text("ascii")


def _hash(source: str) -> str:
    """How the page's Content-Security-Policy names the one script and style that may run."""
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _about(moves: Following, words: Words) -> dict[str, str]:
    """Whose view the page is: briefly for the heading, and then in full."""
    if not moves.redacted:
        secrets = "This page shows what the players hid from each other, so mind whom you send it."
        return {"whose": "With all secrets", "secrets": secrets}
    if moves.seat is None:
        secrets = "This is the game as a spectator saw it. The page holds nobody's secrets."
        return {"whose": "A spectator's view", "secrets": secrets}
    name = words.seats[moves.seat]
    secrets = f"This is the game as {name} saw it. The page holds nobody else's secrets."
    return {"whose": f"{name}'s view", "secrets": secrets}


def _about_marks(outline: Outline | None) -> dict[str, str]:
    return {
        "next_mark": outline.next_mark if outline else "",
        "only_marks": outline.only_marks if outline else "",
        "marks_help": outline.help if outline else "",
    }


def _meta(log: Log) -> str:
    if not log.meta:
        return ""
    lines = json.dumps(log.meta, indent=1, ensure_ascii=False).split("\n")
    return "<pre>" + "\n".join(escape(legible(line)) for line in lines) + "</pre>"
