"""Clients that know a first view, the rules and their redacted events, and never see a state."""

import attrs

import piggyrules as pr
from piggyrules import pearls, whistle


class Client:
    """Keeps each field of the view as an attribute, and works out the legal actions itself."""

    def __init__(self, first_view):
        self.first_view = first_view
        vars(self).update(attrs.asdict(first_view, recurse=False))

    def hear(self, events):
        for event in events:
            if isinstance(event, pr.GameOver):
                self.phase, self.result = "over", pr.Result(event.winners, event.scores)
            self.note(event)

    def view(self):
        self.legal_actions = () if self.viewer is None else tuple(self.choices(self.viewer))
        names = attrs.fields_dict(type(self.first_view))
        return type(self.first_view)(**{name: getattr(self, name) for name in names})

    def put(self, name, index, value):
        values = getattr(self, name)
        setattr(self, name, (*values[:index], value, *values[index + 1 :]))


class WhistleClient(Client):
    def note(self, event):
        match event:
            case whistle.CardLaid(_, card):
                self.phase, self.laid = "guess", card
            case whistle.Guessed(card=card):
                self.phase, self.laid = "decide", None
                self.revealed = tuple(sorted((*self.revealed, card)))
            case whistle.Moved(player, start, end):
                assert self.positions[player] == start
                self.put("positions", player, end)
            case whistle.AppleTaken(player, space):
                box = self.variant.feed_boxes.index(space)
                self.put("boxes", box, self.boxes[box] - 1)
                self.put("apples", player, self.apples[player] + 1)
            case whistle.Whistled():
                self.phase = "lay"
            case whistle.TurnStarted(player):
                self.phase, self.active, self.revealed = "lay", player, ()
            case pr.GameOver():
                self.revealed = ()

    def choices(self, seat):
        cards = self.variant.cards
        hand = [card for card in cards if card not in self.revealed]
        if self.phase == "lay" and seat == self.active:
            yield from (whistle.Lay(seat, card) for card in hand)
        elif self.phase == "guess" and seat == (self.active + 1) % self.players:
            numbers = cards if self.variant.guess_revealed else hand
            yield from (whistle.Guess(seat, number) for number in numbers)
        elif self.phase == "decide" and seat == self.active:
            yield from (whistle.Whistle(seat), whistle.EndTurn(seat))


class PearlsClient(Client):
    def __init__(self, first_view, stacks):
        """No event names the card that a forfeit uncovers, so it is told the first stacks (P18)."""
        super().__init__(first_view)
        self.stacks = stacks

    def note(self, event):
        match event:
            case pearls.TileDug(player, spot, tile):
                self.heap = without(self.heap, spot)
                self.put("hands", player, pearls.Hand(spot, tile))
            case pearls.TileStowed(player, tile):
                self.put("hands", player, None)
                self.put("troughs", player, (*self.troughs[player], tile))
            case pearls.TilePutBack(player, spot):
                self.put("hands", player, None)
                self.heap = tuple(sorted((*self.heap, spot)))
                if self.active is not None:
                    self.active = (player + 1) % self.players
            case pearls.Stalled():
                self.phase, self.waiting, self.active = "tidy", tuple(range(self.players)), None
            case pearls.Claimed(player, _, correct):
                self.phase, self.waiting, self.active = "tidy", tuple(range(self.players)), None
                if self.variant.keep != "none":
                    self.may_keep = without(self.waiting, player) if correct else self.waiting
            case pearls.CardsWon(player, slot, cards):
                self.restack(player, cards + self.stacks[player])
                self.put("display", slot, None)
                self.put("beneath", slot, 0)
            case pearls.CardForfeited(player, slot, card):
                assert self.stacks[player][0] == card
                self.restack(player, self.stacks[player][1:])
                self.put("beneath", slot, self.beneath[slot] + 1)
            case pearls.CardDealt(slot, card):
                self.put("display", slot, card)
                self.draw_pile -= 1
            case pearls.Readied(player, kept):
                spots = range(sum(entry.count for entry in self.variant.tiles))
                empty = [spot for spot in spots if spot not in self.heap]
                returned = len(self.troughs[player]) - len(kept)
                self.heap = tuple(sorted((*self.heap, *empty[:returned])))
                self.put("troughs", player, kept)
                self.waiting = without(self.waiting, player)
                self.may_keep = without(self.may_keep, player)
            case pearls.RoundStarted(number, tiles):
                self.phase, self.round, self.heap = "search", number, tuple(range(tiles))
                if self.variant.take_turns:
                    self.active = (number - 1) % self.players
            case pr.GameOver():
                self.waiting = self.may_keep = ()

    def restack(self, player, stack):
        self.put("stacks", player, stack)
        self.put("top_cards", player, stack[0] if stack else None)
        self.put("stack_sizes", player, len(stack))
        if player == self.viewer:
            self.own_stack = stack

    def choices(self, seat):
        if self.phase == "search" and self.active in (None, seat):
            if hand := self.hands[seat]:
                yield from [pearls.Stow(seat)] if hand.tile else []
                yield pearls.PutBack(seat)
            else:
                yield from (pearls.Dig(seat, spot) for spot in self.heap)
            yield from (pearls.Claim(seat, slot) for slot in range(self.variant.display))
        elif seat in self.waiting:
            yield pearls.Ready(seat)
            if self.variant.keep == "one" and seat in self.may_keep:
                yield from (pearls.Ready(seat, keep) for keep in range(len(self.troughs[seat])))


def without(numbers, number):
    return tuple(other for other in numbers if other != number)


def client_for(first, viewer):
    view = pr.view(first, viewer)
    return PearlsClient(view, first.stacks) if first.game == "pearls" else WhistleClient(view)
