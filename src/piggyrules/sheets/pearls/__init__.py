"""Deal the cards and tiles that a sheet of pearls shows (P17), and play its rounds by the rules."""

from collections import Counter
from itertools import zip_longest
from typing import Any

from piggyrules.core.errors import listing, show
from piggyrules.core.known_keys import KnownKeys
from piggyrules.formats.structure import reader
from piggyrules.pearls.actions import Claim, Dig, PutBack, Ready, Stow
from piggyrules.pearls.pieces import Card, Tile, compare, is_right
from piggyrules.pearls.variant import Variant
from piggyrules.sheets.cells import Cell
from piggyrules.sheets.pearls.box import Box, spelt, times
from piggyrules.sheets.pearls.rounds import MAX_ROUNDS, Round, WrittenClaim, read_round
from piggyrules.sheets.pearls.situation import read_situation, with_cards
from piggyrules.sheets.sheet import Reenactment, Sheet, SheetReader

_KNOWN = KnownKeys(
    "a score sheet",
    Variant,
    "name display keep penalty joker cards_in_play colors tiles cards "
    "head_start tie_break take_turns",
)


def _play(sheet: Sheet) -> Reenactment:
    _KNOWN.check(sheet.variant)
    return _Evening(sheet).play()


class _Evening:
    """Plays one round after another, and compares what the rules make of it with the sheet."""

    def __init__(self, sheet: Sheet) -> None:
        self._players, self._box = sheet.players, Box(sheet)
        self._variant = self._box.variant
        count = self._variant.cards_in_play[len(sheet.players)]
        self._in_play = f"{len(sheet.players)} players use {count} of the cards (cards_in_play)"
        self._shown: Counter[Card] = Counter()
        situation = read_situation(sheet, self._box)
        cards = self._display(sheet.cells["display"], situation.get("piles", []))
        first = situation.get("round", 1) + (situation.get("phase") == "tidy")
        self._rounds = self._read(sheet.cells["rounds"], first)
        dealt = [round.dealt.value for round in self._rounds if round.dealt]
        if situation:
            self._game = sheet.begin(
                {"situation": with_cards(situation, cards, dealt, self._box, count)}
            )
            return
        for card in dealt:
            if cards.count(card) == self._box.cards[card]:
                break  # Play finds this slip in its turn.
            cards.append(card)
        # P17 passes over a kept tile that the heap does not have again.
        tiles = [[t for trough in round.troughs for t in trough.value] for round in self._rounds]
        self._game = sheet.begin({"first_cards": cards[:count], "first_tiles": tiles})

    def play(self) -> Reenactment:
        for round in self._rounds:
            if self._game.is_over:
                cause = f"the game was over before this round, since {self._in_play}"
                raise self._box.lacks(round.cell, cause)
            self._get_ready_for(round)
            self._search(round)
            if round.claim is None:
                self._check_stalled(round)
            else:
                self._claim(round, round.claim)
            self._tidy(round)
        return self._game

    def _display(self, cell: Cell, piles: list[list[Any]]) -> list[Card]:
        """The cards on show, which ``display`` or a situation's piles name, or both."""
        tops = [pile[0] for pile in piles]
        if tops and cell.is_blank:
            if None in tops:
                raise cell.slip("list the cards on show here, or name the top card of each pile")
            return tops
        what = "a list of the first cards on show, as in [blue+red, red+red]"
        if len(written := self._box.listed(cell, what)) != self._variant.display:
            raise cell.slip(
                f"the number of cards on show is {self._variant.display} in this variant, "
                f"but the sheet lists {len(written)}; put + between a card's colors, "
                "and a comma between two cards"
            )
        cards = [self._turn_up(self._box.card(entry), entry) for entry in written]
        for entry, card, top in zip(written, cards, tops, strict=False):
            if top not in (None, card):
                raise entry.slip(f"the situation has {self._box.name(top)} on top of this pile")
        return cards

    def _turn_up(self, card: Card, cell: Cell) -> Card:
        self._shown[card] += 1
        if self._shown[card] > self._box.cards[card]:
            raise self._box.lacks(
                cell,
                f"the card {self._box.name(card)} has now come up {times(self._shown[card])}, "
                f"but the box has it only {times(self._box.cards[card])}",
            )
        return card

    def _read(self, cell: Cell, first: int) -> list[Round]:
        entries = cell.entries("a list, with '- ' in front of each round")
        for extra in entries[MAX_ROUNDS:]:
            raise extra.slip(f"there are more than {MAX_ROUNDS:,}, which is the limit")
        cells = (entry.called(f"round {n}") for n, entry in enumerate(entries, first))
        return [read_round(cell, self._players, self._box) for cell in cells]

    def _get_ready_for(self, round: Round) -> None:
        """P18: after a situation between rounds, a seat keeps a tile that it has in the next."""
        state = self._game.state
        for seat in state.waiting:
            may_name = self._variant.keep == "one" and seat in state.may_keep
            tiles = enumerate(state.troughs[seat] if may_name else ())
            place = next((n for n, tile in tiles if tile in round.troughs[seat].value), None)
            self._game.play(Ready(seat, place), round.cell)

    def _search(self, round: Round) -> None:
        """Nobody can write down the real digs, so make the fewest that fill the troughs."""
        wanted = [self._new_tiles(round, seat) for seat in range(len(self._players))]
        for seat in range(len(wanted)):  # P18: only a situation leaves a tile in a hand.
            if (spot := self._game.state.held[seat]) is not None:
                held = self._game.state.heap[spot]
                # In turns it goes back, as the others may need it to pass the turn on.
                if stows := held in wanted[seat] and not self._variant.take_turns:
                    wanted[seat].remove(held)
                self._game.play(Stow(seat) if stows else PutBack(seat), round.cell)
        if self._variant.take_turns:
            self._search_in_turns(round, wanted)
            return
        for tiles in zip_longest(*wanted):
            for seat, tile in enumerate(tiles):
                if tile is not None:
                    self._dig(round, seat, tile)

    def _search_in_turns(self, round: Round, wanted: list[list[Tile]]) -> None:
        """P16: each pass costs a dig, so each seat stows all its tiles in one turn.

        The claimer does so last, which leaves the others something to put back, even without mud.
        """
        claimer = round.claim.seat if round.claim else None
        waiting = {seat for seat, tiles in enumerate(wanted) if tiles and seat != claimer}
        while self._game.state.phase == "search":
            seat = self._game.state.active
            if seat in waiting or (seat == claimer and not waiting):
                waiting.discard(seat)
                for tile in wanted[seat]:
                    self._dig(round, seat, tile)
            if not waiting and claimer in (None, seat):
                return
            self._dig(round, seat, None)

    def _dig(self, round: Round, seat: int, tile: Tile | None) -> None:
        """Stow the tile. Without one, pass the turn by putting one back, which is mud if any is."""
        state, cell = self._game.state, round.troughs[seat].cell
        if state.phase != "search":
            return
        dug = tile or min((lying for lying in state.heap if lying is not None), default=None)
        if dug is None:
            raise round.cell.slip(
                "every tile is in a trough, so none can be put back to pass the turn on "
                "to the player who claims"
            )
        self._game.play(Dig(seat, state.heap.index(dug)), cell)
        self._game.play(Stow(seat) if tile else PutBack(seat), cell)

    def _new_tiles(self, round: Round, seat: int) -> list[Tile]:
        """The tiles of a trough that were not kept from the round before (P11)."""
        tiles, cell = list(round.troughs[seat].value), round.troughs[seat].cell
        for kept in self._game.state.troughs[seat]:
            if kept not in tiles:
                name = self._players[seat]
                had = f"kept the tile {spelt(kept)} in round {self._game.state.round - 1}"
                if not self._game.actions:
                    had = f"has the tile {spelt(kept)} in the situation"
                raise cell.slip(
                    f"{name} {had}, but it is missing from {name}'s trough; list the kept tiles too"
                )
            tiles.remove(kept)
        return tiles

    def _check_stalled(self, round: Round) -> None:
        """P12: only a stall ends a round without a claim."""
        if self._game.state.phase == "search":
            has_pearls = any(self._game.state.heap)
            why = "pearls are left in the heap" if has_pearls else "a claim would be right"
            raise round.cell.slip(
                f"the claim is missing, and the round cannot have stalled, since {why}; "
                "add the claim, with no '- ' in front of it, "
                "or leave out a round that was not played to its end"
            )
        if round.dealt:
            raise round.dealt.cell.slip("no card is dealt after a round that stalled")

    def _claim(self, round: Round, claim: WrittenClaim) -> None:
        """P7, P10: the rules say whether a claim is right, and only then is a card dealt."""
        game, name, dealt = self._game, self._players[claim.seat], round.dealt
        if game.state.phase != "search":
            raise claim.cell.slip(
                f"the round stalled before {name} could claim: every pearl is in a trough, "
                "and no claim would be right; leave out the claim"
            )
        trough = game.state.troughs[claim.seat]
        game.play(Claim(claim.seat, slot := self._slot(claim)), claim.cell)
        if not is_right(trough, claim.card, self._variant.joker):
            if dealt:
                missing, jokers = compare(trough, claim.card, self._variant.joker)
                raise dealt.cell.slip(
                    f"no card is dealt, because {name}'s claim is wrong: the trough lacks "
                    f"{spelt(missing)}{', and has too few jokers for that' if jokers else ''}"
                )
        elif game.is_over:
            if dealt:
                cause = f"the game ends here, with no card to deal, since {self._in_play}"
                raise self._box.lacks(dealt.cell, cause)
        elif dealt:
            if self._turn_up(*dealt) != game.state.piles[slot][0]:
                raise dealt.cell.slip(
                    "this card cannot be dealt: the situation has it elsewhere, "
                    "or has another at this place in draw_pile"
                )
        else:
            raise self._box.lacks(
                claim.cell,
                f"{name}'s claim is right, so add 'dealt', the card that refilled the slot; "
                f"the game is not over yet, since {self._in_play}",
            )

    def _slot(self, claim: WrittenClaim) -> int:
        on_show = [pile[0] for pile in self._game.state.piles]
        slots = [slot for slot, card in enumerate(on_show) if card == claim.card]
        card = self._box.name(claim.card)
        if not slots:
            raise claim.cell.slip(
                f"{self._players[claim.seat]} claims {card}, but the cards on show are "
                f"{listing(map(self._box.name, on_show), 'and')}"
            )
        counting = "the slots count from 0, in the order of display"
        if claim.slot is None:
            if len(slots) == 1:
                return slots[0]
            advice = listing(f"'slot: {slot}'" for slot in slots)
            cause = f"{card} is on show {times(len(slots))}, so add {advice} to say which"
            raise claim.cell.slip(f"{cause}; {counting}")
        slot: int = claim.slot.called(f"{claim.cell.label}, slot").read(reader(int))
        if slot not in slots:
            cause = f"{card} lies in slot {listing(slots)}, not in slot {show(slot)}"
            raise claim.slot.slip(f"{cause}; {counting}")
        return slot

    def _tidy(self, round: Round) -> None:
        """P11: everybody gets ready, and some keep a tile."""
        keeps = {seat: self._place_of_kept(round, seat) for seat in round.kept}
        for seat in self._game.state.waiting:
            self._game.play(Ready(seat, keeps.get(seat)), round.kept.get(seat, round).cell)

    def _place_of_kept(self, round: Round, seat: int) -> int:
        state, name, (tile, cell) = self._game.state, self._players[seat], round.kept[seat]
        if self._game.is_over:
            why = "the game is over"
        elif round.claim is None:
            why = "nobody keeps a tile after a round that stalled"
        elif self._variant.keep == "none":
            why = "this variant lets nobody keep a tile (keep: none)"
        elif self._variant.keep == "all":
            why = "in this variant whole troughs are kept (keep: all), so leave out 'keep'"
        elif seat not in state.may_keep:
            why = "the winner of a round keeps nothing"
        elif tile not in state.troughs[seat]:
            why = f"that tile is not in {name}'s trough"
        else:
            return int(state.troughs[seat].index(tile))
        raise cell.slip(f"{name} cannot keep {spelt(tile)}: {why}")


# The deal follows from the display and the rounds, so it is not among a sheet's options.
PART = SheetReader(("display", "rounds"), ("situation",), _play, ("display", "rounds"))
