"""Deal the cards and tiles that a sheet shows (P17), and play its rounds by the rules."""

from collections import Counter

from piggyrules.core.errors import LogError, listing, show
from piggyrules.formats.structure import reader
from piggyrules.pearls.actions import Claim, Dig, PutBack, Ready, Stow
from piggyrules.pearls.pieces import Card, Tile, compare, is_right
from piggyrules.sheets.parts import Part
from piggyrules.sheets.pearls import digs
from piggyrules.sheets.pearls.box import Box, spelt, times
from piggyrules.sheets.pearls.rounds import Round, WrittenCard, WrittenClaim, read_rounds
from piggyrules.sheets.table import Sheet, Table


def play(sheet: Sheet) -> Table:
    box = Box(sheet)
    display = _display(sheet.parts["display"], box)
    rounds = read_rounds(sheet.parts["rounds"], sheet.players, box)
    in_play = box.variant.cards_in_play[len(sheet.players)]
    deal = {
        "first_cards": _first_cards(display, rounds, box)[:in_play],
        # P17 passes over a kept tile that the heap does not have again.
        "first_tiles": [[t for trough in round.troughs for t in trough.tiles] for round in rounds],
    }
    game = _Game(sheet, box, Table(sheet.setup(deal)), display)
    for round in rounds:
        game.play(round)
    return game.table


def _display(part: Part, box: Box) -> list[Card]:
    written = box.listed(part, "a list of the first cards on show, as in [blue+red, red+red]")
    if len(written) != box.variant.display:
        raise part.slip(
            f"the number of cards on show is {box.variant.display} in this variant, "
            f"but the sheet lists {len(written)}; put + between a card's colors, "
            "and a comma between two cards"
        )
    cards: list[Card] = []
    for entry in written:
        cards.append(box.card(entry))
        _check_supply(WrittenCard(cards[-1], entry), cards.count(cards[-1]), box)
    return cards


def _check_supply(written: WrittenCard, count: int, box: Box) -> None:
    card, part = written
    if count > box.cards[card]:
        raise box.lacks(
            part,
            f"the card {box.name(card)} has now come up {times(count)}, "
            f"but the box has it only {times(box.cards[card])}",
        )


def _first_cards(display: list[Card], rounds: list[Round], box: Box) -> list[Card]:
    """The cards in the order dealt, as far as the box has them. Play finds any slip in its turn."""
    cards = list(display)
    for dealt in (round.dealt for round in rounds if round.dealt):
        if cards.count(dealt.card) == box.cards[dealt.card]:
            break
        cards.append(dealt.card)
    return cards


class _Game:
    """Plays one round after another, and compares what the rules make of it with the sheet."""

    def __init__(self, sheet: Sheet, box: Box, table: Table, display: list[Card]) -> None:
        self.table = table
        self._players, self._box, self._variant = sheet.players, box, box.variant
        self._shown = Counter(display)

    def play(self, round: Round) -> None:
        if self.table.is_over:
            raise self._out_of_cards(round.part, "the game was over before this round")
        self._search(round)
        if round.claim is None:
            self._check_stalled(round)
        else:
            self._claim(round, round.claim)
        self._tidy(round)

    def _search(self, round: Round) -> None:
        table, claim = self.table, round.claim
        wanted = [self._new_tiles(round, seat) for seat in range(len(self._players))]
        if self._variant.take_turns:
            plan = digs.in_turns(wanted, table.state.active, claim.seat if claim else None)
        else:
            plan = digs.all_at_once(wanted)
        for seat, tile in plan:
            if table.state.phase != "search":
                return
            part = round.troughs[seat].part
            table.play(Dig(seat, self._spot(tile, round)), part)
            table.play(PutBack(seat) if tile is None else Stow(seat), part)

    def _new_tiles(self, round: Round, seat: int) -> list[Tile]:
        """The tiles of a trough that were not kept from the round before (P11)."""
        tiles, part = list(round.troughs[seat].tiles), round.troughs[seat].part
        for kept in self.table.state.troughs[seat]:
            if kept not in tiles:
                name = self._players[seat]
                raise part.slip(
                    f"{name} kept the tile {spelt(kept)} in round {self.table.state.round - 1}, "
                    f"but it is missing from {name}'s trough; list the kept tiles too"
                )
            tiles.remove(kept)
        return tiles

    def _spot(self, tile: Tile | None, round: Round) -> int:
        """Where a tile lies. To pass the turn, mud is dug if there is any."""
        heap: tuple[Tile | None, ...] = self.table.state.heap
        if tile is None:
            tile = min((lying for lying in heap if lying is not None), default=None)
        if tile is None:
            raise round.part.slip(
                "every tile is in a trough, so none can be put back to pass the turn on "
                "to the player who claims"
            )
        return heap.index(tile)

    def _check_stalled(self, round: Round) -> None:
        """P12: only a stall ends a round without a claim."""
        if self.table.state.phase == "search":
            has_pearls = any(self.table.state.heap)
            why = "pearls are left in the heap" if has_pearls else "a claim would be right"
            raise round.part.slip(
                f"the claim is missing, and the round cannot have stalled, since {why}; "
                "add the claim, with no '- ' in front of it, "
                "or leave out a round that was not played to its end"
            )
        if round.dealt:
            raise round.dealt.part.slip("no card is dealt after a round that stalled")

    def _claim(self, round: Round, claim: WrittenClaim) -> None:
        """P7, P10: the rules say whether a claim is right, and only then is a card dealt."""
        table, name, dealt = self.table, self._players[claim.seat], round.dealt
        if table.state.phase != "search":
            raise claim.part.slip(
                f"the round stalled before {name} could claim: every pearl is in a trough, "
                "and no claim would be right; leave out the claim"
            )
        trough = table.state.troughs[claim.seat]
        table.play(Claim(claim.seat, self._slot(claim)), claim.part)
        if not is_right(trough, claim.card, self._variant.joker):
            if dealt:
                missing, jokers = compare(trough, claim.card, self._variant.joker)
                raise dealt.part.slip(
                    f"no card is dealt, because {name}'s claim is wrong: the trough lacks "
                    f"{spelt(missing)}{', and has too few jokers for that' if jokers else ''}"
                )
        elif table.is_over:
            if dealt:
                raise self._out_of_cards(dealt.part, "the game ends here, with no card to deal")
        elif dealt:
            self._shown[dealt.card] += 1
            _check_supply(dealt, self._shown[dealt.card], self._box)
        else:
            raise self._box.lacks(
                claim.part,
                f"{name}'s claim is right, so add 'dealt', the card that refilled the slot; "
                f"the game is not over yet, since {self._in_play()}",
            )

    def _slot(self, claim: WrittenClaim) -> int:
        on_show = [pile[0] for pile in self.table.state.piles]
        slots = [slot for slot, card in enumerate(on_show) if card == claim.card]
        card = self._box.name(claim.card)
        if not slots:
            raise claim.part.slip(
                f"{self._players[claim.seat]} claims {card}, but the cards on show are "
                f"{listing(map(self._box.name, on_show), 'and')}"
            )
        counting = "the slots count from 0, in the order of display"
        if claim.slot is None:
            if len(slots) == 1:
                return slots[0]
            advice = listing(f"'slot: {slot}'" for slot in slots)
            cause = f"{card} is on show {times(len(slots))}, so add {advice} to say which"
            raise claim.part.slip(f"{cause}; {counting}")
        slot: int = claim.slot.called(f"{claim.part.label}, slot").read(reader(int))
        if slot not in slots:
            cause = f"{card} lies in slot {listing(slots)}, not in slot {show(slot)}"
            raise claim.slot.slip(f"{cause}; {counting}")
        return slot

    def _tidy(self, round: Round) -> None:
        """P11: everybody gets ready, and some keep a tile."""
        table = self.table
        keeps = {seat: self._place_of_kept(round, seat) for seat in round.kept}
        for seat in table.state.waiting:
            part = round.kept[seat].part if seat in keeps else round.part
            table.play(Ready(seat, keeps.get(seat)), part)

    def _place_of_kept(self, round: Round, seat: int) -> int:
        state, name, (tile, part) = self.table.state, self._players[seat], round.kept[seat]
        if self.table.is_over:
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
        raise part.slip(f"{name} cannot keep {spelt(tile)}: {why}")

    def _in_play(self) -> str:
        players = len(self._players)
        count = self._variant.cards_in_play[players]
        return f"{players} players use {count} of the cards (cards_in_play)"

    def _out_of_cards(self, part: Part, what: str) -> LogError:
        return self._box.lacks(part, f"{what}, since {self._in_play()}")
