"""Words and a picture for a game that has none of its own. They list the fields of its values."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs

from piggyrules.core.errors import printable
from piggyrules.core.game import GameOver, GameVariant, GameView
from piggyrules.formats.to_plain import json_line, tag, to_dict
from piggyrules.render import art
from piggyrules.render.language import Language
from piggyrules.render.svg import WIDTH, Drawing, at, label
from piggyrules.render.words import Words

_TOLD_ELSEWHERE = {"game", "viewer", "players", "phase", "legal_actions", "result"}
_LINE = 30


def goal(view: GameView, words: Words) -> str:
    return " ".join(summary(view.variant, words.language))


def summary(variant: GameVariant, language: Language) -> Iterator[str]:
    yield language.say("The game is called {game}.", game=variant.game)


def made_up(words: Words) -> str:
    return words.say("This game comes from a score sheet, so some of its moves are made up.")


def tell(events: Sequence[Any], view: GameView, words: Words) -> Iterator[str]:
    for event in events:
        if isinstance(event, GameOver):
            yield words.outcome(event)
            yield words.score(event.scores)
            continue
        fields = to_dict(event)
        del fields["event"]
        what = _spaced(tag(type(event)))
        player = fields.pop("player", None)
        what = what.capitalize() if player is None else f"{words.seats[player]}: {what}"
        details = ", ".join(f"{_spaced(name)} {_value(value)}" for name, value in fields.items())
        yield f"{what} ({details})." if details else f"{what}."


def status(view: GameView, words: Words) -> str:
    if view.result:
        return words.outcome(view.result)
    return words.say('The phase is "{phase}".', phase=view.phase)


def prompt(view: GameView, words: Words) -> Iterator[str]:
    if view.legal_actions:
        yield words.say("You can make a move now.")
    elif view.viewer is None:
        yield words.say("The game is under way.")
    else:
        yield words.say("Wait for the others.")


def table(view: GameView, words: Words) -> Iterator[str]:
    for name, value in _fields(view).items():
        yield f"{_spaced(name).capitalize()}: {_value(value)}"


def draw(events: Sequence[Any], view: GameView, words: Words, _: object) -> Drawing:
    """The table's lines on a plate, beneath the sign."""
    title, rows = status(view, words), list(table(view, words))
    depth = _LINE * len(rows) + 20
    layers = (
        art.meadow(depth + 76),
        art.sign(status(view, words.within(art.NAME_ROOM))),
        at(WIDTH / 2, 64 + depth / 2, art.plate(WIDTH - 24, depth, lit=False)),
        *(
            label(row, 28, 74 + _LINE * (number + 0.5), 20, anchor="start", room=WIDTH - 56)
            for number, row in enumerate(rows)
        ),
    )
    return Drawing(depth + 76, title, layers)


def _fields(view: Any) -> Mapping[str, Any]:
    """Also those that plain data leaves out, since each picture of a game must have each line."""
    data = to_dict(view)
    names = (field.name for field in attrs.fields(type(view)) if field.name != "variant")
    return {n: data.get(n, getattr(view, n)) for n in names if n not in _TOLD_ELSEWHERE}


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def _value(value: Any) -> str:
    return "none" if value is None else printable(json_line(value))
