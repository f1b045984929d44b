"""Why a move is good or poor, in a child's words, for hints and reviews alike.

Each sentence is a fact about the table that the mover can see. None names the mover, so that it can
be said to them or about them.
"""

from collections.abc import Iterator
from random import Random

from piggyrules import whistle
from piggyrules.bots.advice.hints import Hint
from piggyrules.bots.whistle.players.plans import KNOWN_KEYS, planned_move
from piggyrules.bots.whistle.players.stakes import stakes
from piggyrules.core.game import left_of
from piggyrules.render.words import Words


def advise(view: whistle.View, events: object, rng: Random, words: Words) -> Hint:
    """It counts on no habit of the neighbor's, since a card that is laid for one can be read."""
    KNOWN_KEYS.check(view.variant)
    action = planned_move(view, rng)
    return Hint(action, f"{_command(action, words)} {next(Reasons(view, words).pro(action))}")


def _command(action: whistle.Action, words: Words) -> str:
    match action:
        case whistle.Lay(card=card):
            return words.say("Lay the {card}.", card=card)
        case whistle.Guess(number=number):
            return words.say("Guess {number}.", number=number)
        case whistle.Whistle():
            return words.say("Whistle and go on.")
    return words.say("Stop now.")


class Reasons:
    """What speaks for and against the viewer's moves, with the weightiest reason first."""

    def __init__(self, view: whistle.View, words: Words) -> None:
        cards, board, self._words = view.variant.cards, stakes(view), words
        self._hand = [card for card in cards if card not in view.revealed]
        runs = dict(zip(cards, board.wrong, strict=True))
        self._wrong = runs if view.variant.guess_revealed else {n: runs[n] for n in self._hand}
        self._right = dict(zip(cards, board.right, strict=True))
        self._least = min(run.spaces for run in self._wrong.values())
        guesser = left_of(view.active, view.players)
        self._other = words.seats[view.active if view.phase == "guess" else guesser]

    def pro(self, action: whistle.Action) -> Iterator[str]:
        match action:
            case whistle.Lay(card=card):
                return self._to_lay(card)
            case whistle.Guess(number=number):
                return self._to_guess(number)
            case whistle.Whistle():
                return self._to_whistle()
        return self._to_stop()

    def contra(self, action: whistle.Action) -> Iterator[str]:
        words, name = self._words, self._other
        match action:
            case whistle.Guess(number=number) if number not in self._hand:
                yield words.say(
                    "The {card} is already face up, so it cannot be right.", card=number
                )
            case _ if len(self._hand) == 1:  # The last card is no bluff, and no gamble to guess.
                return
            case whistle.Guess(number=number) if self._wrong[number].wins:
                yield words.say("If {number} is wrong, {name} wins.", number=number, name=name)
            case whistle.Guess(number=number) if self._wrong[number].spaces > self._least:
                yield words.plural(
                    "If {number} is wrong, {name} hops {count} space.",
                    "If {number} is wrong, {name} hops {count} spaces.",
                    self._wrong[number].spaces,
                    number=number,
                    name=name,
                )
            case whistle.Lay(card=card) if self._wrong[card].spaces == self._least:
                yield words.say("{name} risks the least by guessing {card}.", name=name, card=card)

    def _to_guess(self, number: int) -> Iterator[str]:
        words, name, wrong = self._words, self._other, self._wrong[number]
        if self._hand == [number]:
            yield words.say("{name} had no card left but the {card}.", card=number, name=name)
        if len(self._hand) == 1:
            return
        if number in self._hand and self._right[number].wins:
            yield words.say("If {number} is right, it wins the race.", number=number)
        if not wrong.wins and any(run.wins for run in self._wrong.values()):
            yield words.say(
                "Some wrong numbers would let {name} win, but {number} does not.",
                name=name,
                number=number,
            )
        if number not in self._hand:
            yield words.plural(
                "The {card} is face up, but guessing it lets {name} hop only {count} space.",
                "The {card} is face up, but guessing it lets {name} hop only {count} spaces.",
                wrong.spaces,
                card=number,
                name=name,
            )
            return
        if wrong.spaces == self._least and not wrong.wins:
            yield words.plural(
                "If {number} is wrong, {name} hops only {count} space.",
                "If {number} is wrong, {name} hops only {count} spaces.",
                wrong.spaces,
                number=number,
                name=name,
            )
        yield words.plural(
            "The card could be the {card}, and guessing it right is worth {count} space.",
            "The card could be the {card}, and guessing it right is worth {count} spaces.",
            self._right[number].spaces,
            card=number,
        )

    def _to_lay(self, card: int) -> Iterator[str]:
        words, name, wrong = self._words, self._other, self._wrong[card]
        if self._hand == [card]:
            yield words.say("It is the last card.")
        if wrong.spaces > self._least and not all(run.wins for run in self._wrong.values()):
            yield words.plural(
                "{name} might not dare to guess {card}, since a wrong {card} gives away {count} "
                "space.",
                "{name} might not dare to guess {card}, since a wrong {card} gives away {count} "
                "spaces.",
                wrong.spaces,
                name=name,
                card=card,
            )
        yield words.say(
            "{name} cannot tell which of the {cards} cards it is.", name=name, cards=len(self._hand)
        )

    def _to_whistle(self) -> Iterator[str]:
        words, name = self._words, self._other
        if len(self._hand) == 1:
            return
        if all(run.wins for run in self._wrong.values()):
            yield words.say("With one more wrong guess, {name} loses the race.", name=name)
        if len(self._hand) > 2:
            yield words.say(
                "With {cards} cards still in the hand, most guesses go wrong.",
                cards=len(self._hand),
            )
        yield words.plural(
            "{name} can still guess wrong, and that is worth at least {count} space.",
            "{name} can still guess wrong, and that is worth at least {count} spaces.",
            self._least,
            name=name,
        )

    def _to_stop(self) -> Iterator[str]:
        words, name = self._words, self._other
        runs = [self._right[card] for card in self._hand]
        if len(runs) == 1:
            yield words.say("With only one card left, {name} can tell which it is.", name=name)
        if any(run.wins for run in runs):
            yield words.say("With a right guess, {name} could win the race.", name=name)
        yield words.plural(
            "With {cards} cards left, {name} could guess right and hop {count} space.",
            "With {cards} cards left, {name} could guess right and hop {count} spaces.",
            max(run.spaces for run in runs),
            cards=len(runs),
            name=name,
        )
