"""What the seats of a table are called, and the sentences that every game needs."""

from collections.abc import Iterable
from copy import copy
from typing import Self

from piggyrules.core.errors import SetupError
from piggyrules.core.game import GameOver, GameView, Result
from piggyrules.core.values import is_null, named, sequence, text
from piggyrules.logs.stop import Stop
from piggyrules.render.language import ENGLISH, language_of
from piggyrules.render.names import IN_A_SENTENCE, Room, head, isolated, seat_names, tidy


class Words:
    """The words for one table, in one ``language``, whose ``say`` and ``plural`` it passes on.

    ``seats`` has a name for each seat. With ``isolate``, for a picture or a page, right-to-left
    text cannot reorder its neighbors.
    """

    def __init__(
        self,
        view: GameView,
        names: Iterable[str] | None,
        *,
        isolate: bool = False,
        language: str = ENGLISH,
    ) -> None:
        given = ("",) * view.players if is_null(names) else named("names", _texts)(names)
        if len(given) != view.players:
            expected = f"one for each of the {view.players} seats"
            raise SetupError(f"names: expected {expected}, not {len(given)}")
        self.language = language_of(language)
        self.say, self.plural = self.language.say, self.language.plural
        self._given, self._isolate = tuple(map(head, given)), isolate
        self._game, self._variant = view.game, view.variant.name
        self.seats = self._seats(IN_A_SENTENCE)

    def _seats(self, room: Room) -> tuple[str, ...]:
        return tuple(map(self.embed, seat_names(self._given, room, self.language)))

    def within(self, room: Room) -> Self:
        """The same words, with names that fit a smaller room."""
        words = copy(self)
        words.seats = self._seats(room)
        return words

    def embed(self, name: str) -> str:
        """A name of the user's choosing, ready to stand in a sentence."""
        return isolated(name) if self._isolate else name

    def heading(self) -> str:
        """``Ann and Ben play`` and the game, with the variant's name if that says more."""
        names, game = self.language.all_of(self.seats), self._game
        variant = self.embed(IN_A_SENTENCE.cut(tidy(self._variant)))
        if variant in ("", game):
            return self.say("{names} play {game}", names=names, game=game)
        return self.say(
            "{names} play {game} (variant: {variant})", names=names, game=game, variant=variant
        )

    def introduction(self) -> str:
        """The heading as a sentence."""
        return self.say("{heading}.", heading=self.heading())

    def group(self, seats: Iterable[int]) -> str:
        """``Ann, Ben and Cleo``."""
        return self.language.all_of(self.seats[seat] for seat in seats)

    def head_starts(self, numbers: Iterable[int]) -> list[tuple[str, int]]:
        """Who has a head start, and how large. Numbers beyond the last seat are unused."""
        return [(name, n) for name, n in zip(self.seats, numbers, strict=False) if n]

    def points(self, count: int) -> str:
        return self.plural("{count} point", "{count} points", count)

    def whose_turn(self, seat: int) -> str:
        return self.say("It is {name}'s turn.", name=self.seats[seat])

    def outcome(self, result: Result | GameOver) -> str:
        """``Ann wins with 4 points!``"""
        names, score = self.group(result.winners), result.scores[result.winners[0]]
        if len(result.winners) == 1:
            return self.plural(
                "{name} wins with {count} point!",
                "{name} wins with {count} points!",
                score,
                name=names,
            )
        return self.plural(
            "{names} share the win, with {count} point each!",
            "{names} share the win, with {count} points each!",
            score,
            names=names,
        )

    def stop(self, stop: Stop) -> tuple[str, str, str]:
        """Why the game was stopped, who wins, and the score."""
        if stop.player is None:
            why = self.say("The game is broken off.")
        elif stop.reason == "resigned":
            why = self.say("{name} gives up.", name=self.seats[stop.player])
        else:
            why = self.say("{name} has run out of time.", name=self.seats[stop.player])
        if len(winners := stop.result.winners) == 1:
            outcome = self.say("{name} wins!", name=self.group(winners))
        elif winners:
            outcome = self.say("{names} share the win!", names=self.group(winners))
        else:
            outcome = self.say("Nobody wins.")
        return why, outcome, self.score(stop.result.scores)

    def score(self, scores: Iterable[int]) -> str:
        """``The score is 4 for Ann and 0 for Ben.``"""
        each = (
            self.say("{score} for {name}", score=self.language.number(score), name=name)
            for name, score in zip(self.seats, scores, strict=True)
        )
        return self.say("The score is {scores}.", scores=self.language.all_of(each))


def _texts(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(text, sequence(names)))
