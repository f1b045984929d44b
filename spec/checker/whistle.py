"""How ``whistle.m`` maps to the reducer."""

import struct
from collections.abc import Mapping
from functools import cache
from typing import Any

import piggyrules as pr
from piggyrules import whistle

from .model import Key, Model, Move, constants, lookup


class Whistle(Model):
    game = "whistle"
    phases = ("lay", "guess", "decide", "over")

    def __init__(self, variant: whistle.Variant, players: int, options: Mapping[str, Any]) -> None:
        super().__init__(variant, players, options)
        self._numbers = range(1, max(variant.cards) + 1)
        self._spares = pr.view(pr.new_game(variant, players, **options), None).spares
        head = 3 + variant.piglets + players + len(variant.feed_boxes)
        self._pack = struct.Struct(f"{head}i").pack

    def prelude(self) -> str:
        variant = self.variant
        starts, spares = self.options.get("starts", ()), self.options.get("spares", ())
        return (
            constants(
                TRACK=variant.track,
                PIGLETS=variant.piglets,
                APPLES_PER_BOX=variant.apples_per_box,
                APPLES_TO_WIN=variant.apples_to_win,
                GUESS_REVEALED=variant.guess_revealed,
                MAX_CARDS_PER_TURN=variant.max_cards_per_turn or 0,
                BOXES=len(variant.feed_boxes),
                HIGHEST_CARD=self._numbers[-1],
                PLAYERS=self.players,
                FIRST_PLAYER=self.options.get("first_player", 0),
                STARTS_GIVEN=bool(starts),
                SPARES_GIVEN=bool(spares),
            )
            + lookup("feed_box", dict(enumerate(variant.feed_boxes)), box=len(variant.feed_boxes))
            + lookup("copies", dict.fromkeys(variant.cards, 1), number=self._numbers[-1])
            + lookup("given_start", dict(enumerate(starts)), seat=self.players)
            + lookup("given_spare", dict(enumerate(sorted(spares))), k=variant.piglets)
        )

    def actions(self) -> dict[Move, whistle.Action]:
        actions: dict[Move, whistle.Action] = {}
        for seat in range(self.players):
            actions |= {Move("lay", (seat, n)): whistle.Lay(seat, n) for n in self._numbers}
            actions |= {Move("guess", (seat, n)): whistle.Guess(seat, n) for n in self._numbers}
            actions[Move("whistle", (seat,))] = whistle.Whistle(seat)
            actions[Move("end_turn", (seat,))] = whistle.EndTurn(seat)
        return actions

    def encode(self, state: whistle.State) -> Key:
        result = pr.result(state)
        return self._pack(
            self.phases.index(state.phase),
            state.active,
            state.laid or 0,
            *state.positions,
            *self._spares,
            *(result.scores if result else state.apples),
            *state.boxes,
        ) + _flags(state.revealed, self._numbers, result.winners if result else (), self.players)


@cache
def _flags(revealed: tuple[int, ...], cards: range, winners: tuple[int, ...], players: int) -> Key:
    """Encode ``face_up`` and ``won``, which take few values in millions of states."""
    flags = [card in revealed for card in cards] + [seat in winners for seat in range(players)]
    return struct.pack(f"{len(flags)}i", *flags)
