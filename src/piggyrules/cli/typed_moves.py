"""Moves as a person types them: an action's name, or the start of it, and then its numbers.

The English names can be typed in every language.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import attrs

from piggyrules.bots.protocol import part_for
from piggyrules.core.errors import PiggyError, printable, show
from piggyrules.core.game import GameView
from piggyrules.formats.to_plain import tag
from piggyrules.registry import GAMES, part_of
from piggyrules.render.words import Words


class Verb(NamedTuple):
    """A word that a person can type."""

    word: str
    """It is English, and can be typed in every language."""
    action: type[Any] | None
    """The kind of action that it makes, if it makes one."""
    numbers: range = range(1)
    """How many numbers may follow it."""


class Controls(NamedTuple):
    """How a game is played at a keyboard: the ``PART`` of its module in this package.

    Which moves are legal is never said here. The view and the reducer are asked.
    """

    verbs: tuple[Verb, ...] = ()
    """Words to offer in place of the actions' own names, which can still be typed."""
    translations: Callable[[Words], Mapping[str, str]] = lambda words: {}
    """Each offered word in the players' language. Other spellings can follow, after commas."""
    in_full: tuple[str, ...] = ()
    """The words that must not be shortened, since a slip could cost much."""
    arguments: Callable[[str, Sequence[str], Any, Words], list[str] | None] = lambda *_: None
    """What the prompt shows after a word, if not the plain list of its legal arguments."""
    hidden_phases: tuple[str, ...] = ()
    """Where a shared screen must not show what is typed, although no move there is a secret."""
    brief_phases: tuple[str, ...] = ()
    """Where all seats act at once, but waiting gains nothing and so is not offered."""
    needs_table: Callable[[Any], bool] = lambda view: True
    """Whether to show the table before asking this viewer."""


_WAIT, _HINT, _QUIT = Verb("wait", None), Verb("hint", None), Verb("quit", None)

Spellings = Mapping[Verb, Sequence[str]]
"""How each verb is spelt in the players' language. The screen shows the first spelling."""


class Quit(Exception):
    """The person wants to stop."""


class WantsHint(Exception):
    """The person asks for advice."""


class NotAMove(PiggyError):
    """What was typed makes no action. The message is a sentence in the players' language."""


def controls_of(view: GameView) -> Controls:
    return part_of(__package__, view.game, Controls) or Controls()


def parse_move(line: str, view: GameView, words: Words) -> Any:
    """The viewer's action, which the reducer may yet refuse; ``None`` is to wait."""
    spellings, plain = _spellings(view, words), _plain(line)
    for action in view.legal_actions:  # This also finds one whose arguments are not numbers.
        if plain == _plain(_spelt(action, spellings)):
            return action
    nonsense = NotAMove(words.say("Sorry, {typed} is not a move.", typed=show(line.strip())))
    # The prompt puts a tile in square brackets after its number, and a child may copy that too.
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
    if verb is _HINT:
        raise WantsHint
    if verb.action is None:
        if not all_at_once(view):
            raise NotAMove(words.say("Sorry, you cannot wait, since it is your turn."))
        return None
    try:
        return verb.action(view.viewer, *numbers)
    except (TypeError, ValueError):
        raise nonsense from None


def as_typed(action: Any, view: GameView, words: Words) -> str:
    """What the viewer types to make this move."""
    return _spelt(action, _spellings(view, words))


def moves_on_offer(view: GameView, words: Words, *, hint: bool = True) -> str:
    """What the viewer can type, with a bar between the choices."""
    spellings, own = _spellings(view, words), controls_of(view)
    choices = []
    for verb, actions in groupby(view.legal_actions, lambda action: _verb_for(action, spellings)):
        word, arguments = spellings[verb][0], [" ".join(_arguments(action)) for action in actions]
        if "" in arguments:
            choices.append(word)
        if arguments := [*filter(None, arguments)]:
            shown = own.arguments(verb.word, arguments, view, words)
            choices += [f"{word} {each}" for each in shown or [words.language.one_of(arguments)]]
    if all_at_once(view) and view.phase not in own.brief_phases:
        choices.append(spellings[_WAIT][0])
    if hint and _HINT in spellings:
        choices.append(spellings[_HINT][0])
    return " | ".join([*choices, spellings[_QUIT][0]])


def _plain(line: str) -> str:
    """Without capitals, accents, and the marks that surround a word on the screen."""
    letters = unicodedata.normalize("NFD", line.casefold())
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return " ".join(re.sub('[_!."\u201c\u201d\u201e]', " ", bare).split())


def all_at_once(view: GameView) -> bool:
    return view.phase in GAMES[view.game].at_once(view.variant)


def _spellings(view: GameView, words: Words) -> Spellings:
    game, own = GAMES[view.game], controls_of(view)
    waiting = [_WAIT] if game.at_once(view.variant) else []
    advice = [_HINT] if part_for(view.game).advise else []
    translations = {
        _WAIT.word: words.say("wait", context="to type"),
        _HINT.word: words.say("hint", context="to type"),
        _QUIT.word: words.say("quit", context="to type"),
        **own.translations(words),
    }
    return {
        verb: [word.strip() for word in translations.get(verb.word, verb.word).split(",")]
        for verb in (*own.verbs, *map(_verb_of, game.moves), *waiting, *advice, _QUIT)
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
    if found and found[0].word in controls_of(view).in_full:
        word = spellings[found[0]][0]
        raise NotAMove(words.say("Sorry, {word} must be typed in full, to be safe.", word=word))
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


def _spelt(action: Any, spellings: Spellings) -> str:
    return " ".join([spellings[_verb_for(action, spellings)][0], *_arguments(action)])


def _verb_for(action: Any, verbs: Iterable[Verb]) -> Verb:
    count = len(_arguments(action))
    fitting = [verb for verb in verbs if verb.action is type(action)]
    return next((verb for verb in fitting if count in verb.numbers), fitting[-1])


def _arguments(action: Any) -> list[str]:
    _, *arguments = attrs.astuple(action, recurse=False)
    return [printable(str(argument)) for argument in arguments if argument is not None]
