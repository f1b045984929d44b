"""How ``pearls.m`` maps to the reducer."""

import hashlib
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import piggyrules as pr
from piggyrules import pearls

from .model import Key, Model, Move, constants, lookup

NONE = 0
NO_INDEX = -1


class Pearls(Model):
    game = "pearls"
    phases = (None, None, "search", "tidy", "over")

    def __init__(self, variant: pearls.Variant, players: int, options: Mapping[str, Any]) -> None:
        super().__init__(variant, players, options)
        data = pr.to_dict(variant)
        tiles = [tuple(entry["pearls"]) for entry in _counted(data["tiles"])]
        cards = [(tuple(entry["pearls"]), entry["points"]) for entry in _counted(data["cards"])]
        # P3 sorts the tiles before it shuffles them, so their kinds are numbered in that order.
        self._tile_kinds = {tile: kind for kind, tile in enumerate(sorted(set(tiles)), 1)}
        self._card_kinds = {card: kind for kind, card in enumerate(sorted(set(cards)), 1)}
        self._tiles = [self._tile_kinds[tile] for tile in tiles]
        self._cards = [self._card_kinds[card] for card in cards]
        self._in_play = {int(n): used for n, used in data["cards_in_play"].items()}[players]

    def prelude(self) -> str:
        variant, tiles, cards = self.variant, self._tile_kinds, self._card_kinds
        colors = {color: n for n, color in enumerate([*variant.colors, variant.joker], 1)}
        on_tile = Counter((kind, colors[color]) for tile, kind in tiles.items() for color in tile)
        on_card = Counter(
            (kind, colors[color]) for card, kind in cards.items() for color in card[0]
        )
        points = {kind: card[1] for card, kind in cards.items()}
        return (
            constants(
                PLAYERS=self.players,
                DISPLAY=variant.display,
                PENALTY=variant.penalty,
                CARDS_IN_PLAY=self._in_play,
                KEEP_NONE=0,
                KEEP_ONE=1,
                KEEP_ALL=2,
                KEEP=f"KEEP_{variant.keep.upper()}",
                COLORS=len(variant.colors),
                JOKER=len(colors),
                TILES=len(self._tiles),
                TILE_KINDS=len(tiles),
                CARDS=len(self._cards),
                CARD_KINDS=len(cards),
                ALL_POINTS=sum(points[kind] for kind in self._cards),
            )
            + lookup("tile_copies", Counter(self._tiles), tile=len(tiles))
            + lookup("on_tile", on_tile, tile=len(tiles), color=len(colors))
            + lookup("card_copies", Counter(self._cards), card=len(cards))
            + lookup("on_card", on_card, card=len(cards), color=len(colors))
            + lookup("points", points, card=len(cards))
        )

    def actions(self) -> dict[Move, pearls.Action]:
        spots, slots = range(len(self._tiles)), range(self.variant.display)
        actions: dict[Move, pearls.Action] = {}
        for seat in range(self.players):
            actions |= {Move("dig", (seat, spot)): pearls.Dig(seat, spot) for spot in spots}
            actions[Move("stow", (seat,))] = pearls.Stow(seat)
            actions[Move("put_back", (seat,))] = pearls.PutBack(seat)
            actions |= {Move("claim", (seat, slot)): pearls.Claim(seat, slot) for slot in slots}
            actions[Move("ready", (seat, NO_INDEX))] = pearls.Ready(seat)
            actions |= {Move("ready", (seat, keep)): pearls.Ready(seat, keep) for keep in spots}
        return actions

    def encode(self, state: pearls.State) -> Key:
        tiles, seats, result = self._tile_kinds, range(self.players), pr.result(state)
        places = [
            [self._card_kinds[card.pearls, card.points] for card in cards]
            for cards in (*state.piles, state.draw_pile, *state.stacks)
        ]
        dealt = [kind for kinds in places for kind in kinds]

        values = [self.phases.index(state.phase)] + [0] * len(tiles)
        # The reducer leaves a held tile in the heap, where the spec takes it out.
        heap = [NONE if tile is None else tiles[tile] for tile in state.heap]
        values += [NONE if spot in state.held else kind for spot, kind in enumerate(heap)]
        for spot in state.held:
            values += (NONE, 0) if spot is None else (heap[spot], spot)
        for trough in state.troughs:
            values += [tiles[tile] for tile in trough] + [NONE] * (len(self._tiles) - len(trough))
        values += [
            self._cards.count(kind) - dealt.count(kind) for kind in self._card_kinds.values()
        ]
        for kinds in places:
            values += kinds + [NONE] * (self._in_play - len(kinds))
        values += [seat in state.waiting for seat in seats]
        values += [seat in state.may_keep for seat in seats]
        if result is None:
            values += [0, False] * self.players
        else:
            values += [*result.scores, *(seat in result.winners for seat in seats)]
        return array("i", values).tobytes()

    def choices(self) -> list[Move]:
        return [
            *(Move("deal", (kind,)) for kind in self._card_kinds.values()),
            *(Move("lay_out", (kind,)) for kind in self._tile_kinds.values()),
            Move("start_search"),
        ]

    def shuffle(self, values: Mapping[str, list[int]], seed: str, round_: int) -> list[Move]:
        cards = _shuffled(self._cards, "cards", seed)[: self._in_play] if round_ == 1 else []  # P2
        loose = [kind for kind, count in enumerate(values["loose"], 1) for _ in range(count)]
        tiles = _shuffled(loose, f"heap/{round_}", seed)  # P3
        return [
            *(Move("deal", (kind,)) for kind in cards),
            *(Move("lay_out", (kind,)) for kind in tiles),
            Move("start_search"),
        ]

    def weight(self, state: pearls.State, action: pearls.Action) -> float:
        """Make wrong claims rare, or no trough would ever fill and no game end."""
        if isinstance(action, pearls.Dig):
            return 1 / len(self._tiles)
        if isinstance(action, pearls.Claim):
            claimed = pr.apply(state, action)[1][0]
            return 0.1 if isinstance(claimed, pearls.Claimed) and claimed.correct else 0.002
        return 3 if isinstance(action, pearls.Stow) else 1

    def legend(self) -> list[str]:
        return [
            *super().legend(),
            "tiles: " + ", ".join(f"{k} {self._tile(k)}" for k in self._tile_kinds.values()),
            "cards: " + ", ".join(f"{k} {self._card(k)}" for k in self._card_kinds.values()),
        ]

    def tell(self, move: Move) -> str:
        match move:
            case Move("deal", (kind,)):
                return f"shuffle: the next card is {self._card(kind)}"
            case Move("lay_out", (kind,)):
                return f"shuffle: the next tile is {self._tile(kind)}"
            case Move("start_search"):
                return "the search starts"
            case Move("ready", (seat, keep)):
                return f"seat {seat}: ready" + ("" if keep == NO_INDEX else f", keep {keep}")
        return super().tell(move)

    def _tile(self, kind: int) -> str:
        return "+".join(list(self._tile_kinds)[kind - 1]) or "mud"

    def _card(self, kind: int) -> str:
        colors, points = list(self._card_kinds)[kind - 1]
        return f"{'+'.join(colors)} for {points}"


def _counted(entries: Iterable[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    return [entry for entry in entries for _ in range(entry.get("count", 1))]


def _shuffled(items: Sequence[int], label: str, seed: str) -> list[int]:
    """State the shuffle a second time, so that the reducer's is checked and not just copied."""
    keys = hashlib.shake_256(f"piggyrules/{label}/{seed}".encode()).digest(8 * len(items))
    return [items[i] for i in sorted(range(len(items)), key=lambda i: keys[8 * i : 8 * i + 8])]
