"""What the seats of a table are called, and the sentences that every game needs."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import Self

from piggyrules.core.errors import SetupError, listing
from piggyrules.core.game import GameOver, GameView, Result
from piggyrules.core.values import named, several, text
from piggyrules.render.names import IN_A_SENTENCE, Room, head, isolated, seat_names, tidy


class Words:
    """The words for one table. ``seats`` has a name for each seat.

    With ``isolate``, for a picture or a page, right-to-left text cannot reorder its neighbors.
    """

    def __init__(self, view: GameView, names: Iterable[str] | None, *, isolate: bool = False):
        given = ("",) * view.players if names is None else named("names", _texts)(names)
        if len(given) != view.players:
            expected = f"one for each of the {view.players} seats"
            raise SetupError(f"names: expected {expected}, not {len(given)}")
        self._given, self._isolate = tuple(map(head, given)), isolate
        self._game, self._variant = view.game, view.variant.name
        self.seats = self._seats(IN_A_SENTENCE)

    def _seats(self, room: Room) -> tuple[str, ...]:
        return tuple(map(self.embed, seat_names(self._given, room)))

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
        name = self.embed(IN_A_SENTENCE.cut(tidy(self._variant)))
        variant = "" if name in ("", self._game) else f" (variant: {name})"
        return f"{listing(self.seats, 'and')} play {self._game}{variant}"

    def group(self, seats: Iterable[int]) -> str:
        """``Ann, Ben and Cleo``."""
        return listing((self.seats[seat] for seat in seats), "and")

    def head_starts(self, numbers: Iterable[int], unit: str) -> Iterator[str]:
        """A sentence for each seat that has one. Numbers beyond the last seat are unused."""
        for name, number in zip(self.seats, numbers, strict=False):
            if number:
                yield f"{name} has a head start of {counted(number, unit)}."

    def outcome(self, result: Result | GameOver, unit: str) -> str:
        """``Ann wins with 4 points!``"""
        score = counted(result.scores[result.winners[0]], unit)
        if len(result.winners) == 1:
            return f"{self.group(result.winners)} wins with {score}!"
        return f"{self.group(result.winners)} share the win, with {score} each!"

    def score(self, scores: Iterable[int]) -> str:
        """``The score is 4 for Ann and 0 for Ben.``"""
        each = (f"{n:,} for {name}" for name, n in zip(self.seats, scores, strict=True))
        return f"The score is {listing(each, 'and')}."

    def ending(self, event: GameOver, unit: str) -> tuple[str, str]:
        """The last two sentences of a game."""
        return self.outcome(event, unit), self.score(event.scores)


def counted(number: int, thing: str) -> str:
    """``1 point``, ``2 points``."""
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def _texts(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(text, several(names)))
