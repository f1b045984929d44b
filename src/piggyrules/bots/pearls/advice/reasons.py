"""Why a move is good or was bad, in a child's words, for hints and reviews alike.

Cards and tiles are called by their pearls. A child has no use for the number of a slot or a spot.
"""

from collections.abc import Mapping, Sequence
from random import Random

from piggyrules import pearls
from piggyrules.bots.advice.hints import Hint
from piggyrules.bots.pearls.players import KNOWN_KEYS, SMART, Goals, Player
from piggyrules.pearls.pieces import Tile, Trough, compare
from piggyrules.render.pearls.pieces import Pieces
from piggyrules.render.words import Words


def advise(
    view: pearls.View, events: Sequence[pearls.Event], rng: Random, words: Words
) -> Hint | None:
    """The move of the bot smart, but never one that is meant to help the others."""
    KNOWN_KEYS.check(view.variant)
    player = Player(SMART, stubborn=True)
    if (action := player.act(view, events, rng)) is None:
        return None
    return Hint(action, Reasons(view.variant, words).for_move(action, view, player.seen))


class Reasons:
    def __init__(self, variant: pearls.Variant, words: Words) -> None:
        self._variant, self.say = variant, words.say
        self._pearls = Pieces(variant, words).pearls

    def for_move(self, action: pearls.Action, view: pearls.View, seen: Mapping[int, Tile]) -> str:
        """What to do and why, for a move of the bot smart, which has ``seen`` these tiles."""
        goals, trough, hand = Goals(view), view.troughs[action.player], view.hands[action.player]
        tile = hand.tile if hand else ()
        match action:
            case pearls.Dig(spot=spot) if spot in seen:
                return self._dig_again(seen[spot])
            case pearls.Dig():
                card = goals.cards[goals.nearest(trough)]
                return f"{self.say('Dig up a new tile.')} {self._to_look_for(card, trough)}"
            case pearls.Stow():
                advice = self.say("Stow the tile in your trough.")
                return f"{advice} {self._use(goals, trough, tile)}"
            case pearls.PutBack() if tile:
                return self.say(
                    "Put the tile back. It is the last one, so if you stow it, "
                    "you will have to make a wrong claim."
                )
            case pearls.PutBack():
                return self.say("Put the tile back. It is only mud.")
            case pearls.Claim(slot=slot):
                return self._claim(goals.cards[slot], is_right=not goals.lacks(trough)[slot])
            case pearls.Ready(keep=int(keep)):
                advice = self.say("Keep the tile with {pearls}.", pearls=self._pearls(trough[keep]))
                return f"{advice} {self._use(goals, (), trough[keep])}"
        if len(view.legal_actions) > 1:
            return self.say("Get ready, and keep no tile. None of them helps with a card on show.")
        return self.say("Get ready. The next round begins when everybody is ready.")

    def _dig_again(self, tile: Tile) -> str:
        if not tile:
            return self.say("Only mud is left. Dig up a tile and put it back, to pass your turn.")
        return self.say(
            "Dig up the tile with {pearls} again. You have seen where it lies.",
            pearls=self._pearls(tile),
        )

    def _to_look_for(self, card: pearls.Card, trough: Trough) -> str:
        missing, jokers = compare(trough, card, self._variant.joker)
        wanted = self._pearls(missing[jokers:])
        return self.say("If you find {pearls}, you have enough for a card.", pearls=wanted)

    def _use(self, goals: Goals, trough: Trough, tile: Tile) -> str:
        """What one more tile is good for."""
        if not (helped := goals.helped(trough, tile)):
            return self.say("Extra pearls do no harm.")
        slot = min(helped, key=helped.__getitem__)
        shown = self._pearls(goals.cards[slot].pearls)
        if helped[slot]:
            return self.say("It helps with the card that shows {pearls}.", pearls=shown)
        return self.say("Then you have enough for the card that shows {pearls}!", pearls=shown)

    def _claim(self, card: pearls.Card, is_right: bool) -> str:
        shown = self._pearls(card.pearls)
        if is_right:
            return self.say(
                "Claim the card that shows {pearls}! You have enough for it.", pearls=shown
            )
        return self.say(
            "Claim the card that shows {pearls}. You do not have enough for it, "
            "but no tile is left to dig.",
            pearls=shown,
        )

    def against_known_mud(self) -> str:
        if self._variant.take_turns:
            return self.say("Digging up mud ends your turn, so do it only if you want to pass.")
        return self.say("Mud stays on its spot all round, so watch what everybody digs up.")

    def had_enough(self, name: str, card: pearls.Card) -> str:
        return self.say(
            "{name} had enough for the card that shows {pearls}.",
            name=name,
            pearls=self._pearls(card.pearls),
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
