"""Moves as a person types them: an action's name, or the start of it, and then its numbers."""

import re
from itertools import groupby
from typing import Any

import attrs

from piggyrules.cli.manners import Verb, manners
from piggyrules.core.errors import PiggyError, listing, printable, show
from piggyrules.core.game import GameView
from piggyrules.formats.to_plain import tag
from piggyrules.registry import GAMES

_WAIT, _QUIT = Verb("wait", None), Verb("quit", None)


class Quit(Exception):
    """The person wants to stop."""


def parse(line: str, view: GameView) -> Any:
    """The viewer's action, which the reducer may yet refuse; ``None`` is to wait."""
    verbs, plain = _verbs(view), _plain(line)
    for action in view.legal_actions:  # This also finds one whose arguments are not numbers.
        if plain == _plain(" ".join([_word(action, verbs), *_arguments(action)])):
            return action
    typed = re.fullmatch(r"([a-z ]*?) ?((?:\d{1,9} )*\d{1,9})?", plain)
    numbers = [int(number) for number in (typed[2] or "").split()] if typed else []
    verb = _meant(typed[1], verbs, view) if typed and plain else None
    if verb is None:
        raise PiggyError(f"{show(line.strip())} is not a move")
    if len(numbers) not in verb.numbers:
        raise PiggyError(f"{verb.word} takes {_how_many(verb.numbers[-1])}")
    if verb is _QUIT:
        raise Quit
    if verb.action is None:
        if not _all_at_once(view):
            raise PiggyError("you cannot wait, since it is your turn")
        return None
    try:
        return verb.action(view.viewer, *numbers)
    except (TypeError, ValueError):
        raise PiggyError(f"{show(line.strip())} is not a move") from None


def hint(view: GameView) -> str:
    """What the viewer can type, with a bar between the choices."""
    verbs, own = _verbs(view), manners(view)
    choices = []
    for word, actions in groupby(view.legal_actions, lambda action: _word(action, verbs)):
        arguments = [" ".join(_arguments(action)) for action in actions]
        if "" in arguments and any(arguments):
            choices.append(word)
        choices += own.offer(view, word, [*filter(None, arguments)])
    if _all_at_once(view) and view.phase not in own.brief_phases:
        choices.append(_WAIT.word)
    return " | ".join([*choices, _QUIT.word])


def _plain(line: str) -> str:
    return " ".join(line.lower().replace("_", " ").split())


def _all_at_once(view: GameView) -> bool:
    return view.phase in GAMES[view.game].at_once(view.variant)


def _verbs(view: GameView) -> list[Verb]:
    game = GAMES[view.game]
    waiting = [_WAIT] if game.at_once(view.variant) else []
    return [*manners(view).verbs, *map(_verb_of, game.moves), *waiting, _QUIT]


def _verb_of(kind: type[Any]) -> Verb:
    _, *fields = attrs.fields(kind)  # The first is the player.
    needed = sum(field.default is attrs.NOTHING for field in fields)
    return Verb(_plain(tag(kind)), kind, range(needed, len(fields) + 1))


def _meant(start: str, verbs: list[Verb], view: GameView) -> Verb | None:
    """The verb that begins so. A bare number will do where only one verb takes a number."""
    letters = start.replace(" ", "")
    if not letters:
        due = [kind for kind, move in GAMES[view.game].moves.items() if move.phase == view.phase]
        found = [verb for verb in map(_verb_of, due) if verb.numbers[0]]
        return found[0] if len(found) == 1 else None
    found = [verb for verb in verbs if verb.word.replace(" ", "").startswith(letters)]
    for verb in found:
        if verb.word.replace(" ", "") == letters:
            return verb
    if len(found) > 1:
        raise PiggyError(f"{start} could mean {listing(verb.word for verb in found)}")
    if found and (reason := manners(view).in_full.get(found[0].word)):
        raise PiggyError(f"{found[0].word} must be typed in full, {reason}")
    return found[0] if found else None


def _how_many(numbers: int) -> str:
    return {0: "no number", 1: "a number"}.get(numbers, f"{numbers} numbers")


def _word(action: Any, verbs: list[Verb]) -> str:
    count = len(_arguments(action))
    words = [verb for verb in verbs if verb.action is type(action)]
    return next((verb for verb in words if count in verb.numbers), words[-1]).word


def _arguments(action: Any) -> list[str]:
    _, *arguments = attrs.astuple(action, recurse=False)
    return [printable(str(argument)) for argument in arguments if argument is not None]
