"""Moves as a person types them: an action's name, or the start of it, and then its numbers.

The English names can be typed in every language.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

import attrs

from piggyrules.cli.manners import Choice, Verb, manners
from piggyrules.core.errors import PiggyError, printable, show
from piggyrules.core.game import GameView
from piggyrules.formats.to_plain import tag
from piggyrules.registry import GAMES
from piggyrules.render.words import Words

_WAIT, _QUIT = Verb("wait", None), Verb("quit", None)

Spellings = Mapping[Verb, Sequence[str]]
"""How each verb is spelt in the players' language. The screen shows the first spelling."""


class Quit(Exception):
    """The person wants to stop."""


class NotAMove(PiggyError):
    """What was typed makes no action. The message is a sentence in the players' language."""


def parse(line: str, view: GameView, words: Words) -> Any:
    """The viewer's action, which the reducer may yet refuse; ``None`` is to wait."""
    spellings, plain = _spellings(view, words), _plain(line)
    for action in view.legal_actions:  # This also finds one whose arguments are not numbers.
        word = spellings[_verb_for(action, spellings)][0]
        if plain == _plain(" ".join([word, *_arguments(action)])):
            return action
    nonsense = NotAMove(words.say("Sorry, {typed} is not a move.", typed=show(line.strip())))
    # The hint puts a tile in square brackets after its number, and a child may copy that too.
    typed = re.fullmatch(r"(\D*?) ?(?:((?:\d{1,9} )*\d{1,9})(?: ?\[.*\])?)?", plain)
    if not (typed and plain):
        raise nonsense
    start, numbers = typed[1], [int(number) for number in (typed[2] or "").split()]
    verb = _meant(start, len(numbers), spellings, view, words) if start else _implied(view)
    if verb is None:
        raise nonsense
    if len(numbers) not in verb.numbers:
        raise NotAMove(_how_many(spellings[verb][0], verb.numbers[-1], words))
    if verb is _QUIT:
        raise Quit
    if verb.action is None:
        if not _all_at_once(view):
            raise NotAMove(words.say("Sorry, you cannot wait, since it is your turn."))
        return None
    try:
        return verb.action(view.viewer, *numbers)
    except (TypeError, ValueError):
        raise nonsense from None


def hint(view: GameView, words: Words) -> str:
    """What the viewer can type, with a bar between the choices."""
    spellings, own = _spellings(view, words), manners(view)
    choices = []
    for verb, actions in groupby(view.legal_actions, lambda action: _verb_for(action, spellings)):
        word, arguments = spellings[verb][0], [" ".join(_arguments(action)) for action in actions]
        if "" in arguments and any(arguments):
            choices.append(word)
        choices += own.offer(Choice(verb, word, [*filter(None, arguments)]), view, words)
    if _all_at_once(view) and view.phase not in own.brief_phases:
        choices.append(spellings[_WAIT][0])
    return " | ".join([*choices, spellings[_QUIT][0]])


def _plain(line: str) -> str:
    """Without capitals, accents, and the marks that surround a word on the screen."""
    letters = unicodedata.normalize("NFD", line.casefold())
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return " ".join(re.sub('[_!"\u201c\u201d\u201e]', " ", bare).split())


def _all_at_once(view: GameView) -> bool:
    return view.phase in GAMES[view.game].at_once(view.variant)


def _spellings(view: GameView, words: Words) -> Spellings:
    game, own = GAMES[view.game], manners(view)
    waiting = [_WAIT] if game.at_once(view.variant) else []
    translations = {
        _WAIT.word: words.say("wait", context="to type"),
        _QUIT.word: words.say("quit", context="to type"),
        **own.translations(words),
    }
    return {
        verb: [word.strip() for word in translations.get(verb.word, verb.word).split(",")]
        for verb in (*own.verbs, *map(_verb_of, game.moves), *waiting, _QUIT)
    }


def _verb_of(kind: type[Any]) -> Verb:
    _, *fields = attrs.fields(kind)  # The first is the player.
    needed = sum(field.default is attrs.NOTHING for field in fields)
    return Verb(_plain(tag(kind)), kind, range(needed, len(fields) + 1))


def _implied(view: GameView) -> Verb | None:
    """A bare number will do where only one verb takes a number."""
    due = [kind for kind, move in GAMES[view.game].moves.items() if move.phase == view.phase]
    found = [verb for verb in map(_verb_of, due) if verb.numbers[0]]
    return found[0] if len(found) == 1 else None


def _meant(
    start: str, numbers: int, spellings: Spellings, view: GameView, words: Words
) -> Verb | None:
    """The verb that is spelt so, or else the one that begins so."""
    letters = _letters(start)
    english = {verb: [verb.word] for verb in spellings}
    for verb, ways in (*spellings.items(), *english.items()):
        if letters in map(_letters, ways):
            return verb
    in_english = _beginning_with(letters, english)
    found = [*dict.fromkeys(_beginning_with(letters, spellings) + in_english)]
    if len(found) > 1 and found != in_english:
        # A translation must not take an English short form away, nor the other way round.
        fitting = [verb for verb in found if numbers in verb.numbers]
        found = next((verbs for verbs in (fitting, in_english) if len(verbs) == 1), found)
    if len(found) > 1:
        choices = words.language.one_of(spellings[verb][0] for verb in found)
        raise NotAMove(words.say("Sorry, {typed} could mean {words}.", typed=start, words=choices))
    if found and (why := manners(view).in_full.get(found[0].word)):
        raise NotAMove(why(spellings[found[0]][0], words))
    return found[0] if found else None


def _beginning_with(letters: str, spellings: Spellings) -> list[Verb]:
    return [
        verb
        for verb, ways in spellings.items()
        if any(_letters(way).startswith(letters) for way in ways)
    ]


def _letters(word: str) -> str:
    return _plain(word).replace(" ", "")


def _how_many(word: str, numbers: int, words: Words) -> str:
    if not numbers:
        return words.say("Sorry, {word} takes no number.", word=word)
    return words.plural(
        "Sorry, {word} takes a number.", "Sorry, {word} takes {count} numbers.", numbers, word=word
    )


def _verb_for(action: Any, verbs: Iterable[Verb]) -> Verb:
    count = len(_arguments(action))
    fitting = [verb for verb in verbs if verb.action is type(action)]
    return next((verb for verb in fitting if count in verb.numbers), fitting[-1])


def _arguments(action: Any) -> list[str]:
    _, *arguments = attrs.astuple(action, recurse=False)
    return [printable(str(argument)) for argument in arguments if argument is not None]
