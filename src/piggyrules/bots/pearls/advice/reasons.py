"""Why a move is good or was bad, in a child's words, for hints and reviews alike."""

from collections.abc import Mapping

from piggyrules import pearls
from piggyrules.bots.pearls.players import Goals
from piggyrules.pearls.pieces import Tile, Trough, compare
from piggyrules.render.pearls.pieces import Pieces
from piggyrules.render.words import Words


class Reasons:
    def __init__(self, variant: pearls.Variant, words: Words) -> None:
        self._variant, self._words, self.say = variant, words, words.say
        self._pearls = Pieces(variant, words).pearls

    def for_move(self, action: pearls.Action, view: pearls.View, seen: Mapping[int, Tile]) -> str:
        """What to do and why, for a move of the bot smart, which has ``seen`` these tiles."""
        goals, trough, hand = Goals(view), view.troughs[action.player], view.hands[action.player]
        tile = hand.tile if hand else ()
        match action:
            case pearls.Dig(spot=spot) if spot in seen:
                return self._dig_again(spot, seen[spot])
            case pearls.Dig(spot=spot):
                slot = goals.nearest(trough)
                advice = self.say("Try spot {spot}.", spot=spot)
                return f"{advice} {self._still_needed(trough, view, slot)}"
            case pearls.Stow():
                return f"{self.say('Stow the tile.')} {self._use(goals.helped(trough, tile))}"
            case pearls.PutBack() if tile:
                return self.say(
                    "Put the tile back. It is the last one, so if you stow it, "
                    "you will have to make a wrong claim."
                )
            case pearls.PutBack():
                return self.say("Put the tile back. It is only mud.")
            case pearls.Claim(slot=slot):
                return self._claim(slot, is_right=not goals.lacks(trough)[slot])
            case pearls.Ready(keep=int(keep)):
                advice = self.say("Keep the tile with {pearls}.", pearls=self._pearls(trough[keep]))
                return f"{advice} {self._use(goals.helped((), trough[keep]))}"
        if len(view.legal_actions) > 1:
            return self.say("Get ready, and keep no tile. None of them helps with a card on show.")
        return self.say("Get ready. The next round begins when everybody is ready.")

    def _dig_again(self, spot: int, tile: Tile) -> str:
        if not tile:
            return self.say(
                "Only mud is left. Dig at spot {spot} and put the tile back, to pass your turn.",
                spot=spot,
            )
        return self.say(
            "Dig at spot {spot}. You have seen {pearls} there.",
            spot=spot,
            pearls=self._pearls(tile),
        )

    def against_known_mud(self) -> str:
        if self._variant.take_turns:
            return self.say("Digging up mud ends your turn, so do it only if you want to pass.")
        return self.say("Mud stays on its spot all round, so watch what everybody digs up.")

    def _use(self, helped: Mapping[int, int]) -> str:
        """What a tile is good for, from the pearls that the slots which it helps then lack."""
        if not helped:
            return self.say("Extra pearls do no harm in your trough.")
        slot = min(helped, key=helped.__getitem__)
        if helped[slot]:
            return self.say("It brings you closer to the card in slot {slot}.", slot=slot)
        return self.say("Then you have enough for the card in slot {slot}!", slot=slot)

    def _claim(self, slot: int, is_right: bool) -> str:
        if is_right:
            return self.say("Claim the card in slot {slot}! You have enough for it.", slot=slot)
        return self.say(
            "Claim the card in slot {slot}. You do not have enough for it, "
            "but no tile is left to dig.",
            slot=slot,
        )

    def had_enough(self, name: str, card: pearls.Card) -> str:
        return self.say(
            "{name} had enough for the card that shows {pearls}.",
            name=name,
            pearls=self._pearls(card.pearls),
        )

    def _still_needed(self, trough: Trough, view: pearls.View, slot: int) -> str:
        card = view.display[slot]
        assert card is not None
        missing, jokers = compare(trough, card, self._variant.joker)
        if jokers:  # They leave a choice of colors.
            return self._words.plural(
                "You still need {count} pearl for the card in slot {slot}.",
                "You still need {count} pearls for the card in slot {slot}.",
                len(missing) - jokers,
                slot=slot,
            )
        return self.say(
            "You still need {pearls} for the card in slot {slot}.",
            pearls=self._pearls(missing),
            slot=slot,
        )

    def claimed_too_soon(self, name: str, trough: Trough, card: pearls.Card) -> str:
        missing, jokers = compare(trough, card, self._variant.joker)
        lack = self.say(
            "{name} claimed a card, but still needed {pearls}.",
            name=name,
            pearls=self._pearls(missing),
        )
        excuse = [self.say("There were too few jokers to make up for that.")] if jokers else []
        return " ".join([lack, *excuse])
