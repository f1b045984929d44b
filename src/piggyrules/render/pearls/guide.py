"""pearls for a child: how it is played, what to do now, and why a move was refused."""

from collections.abc import Iterator

from piggyrules import pearls
from piggyrules.core.errors import IllegalAction
from piggyrules.core.game import left_of
from piggyrules.render.language import Language
from piggyrules.render.pearls.pieces import color_names
from piggyrules.render.pearls.text import how_to_dig, status
from piggyrules.render.words import Words


def summary(variant: pearls.Variant, language: Language) -> Iterator[str]:
    yield how_to_dig(variant, language)
    if variant.take_turns:
        yield language.say("Putting a tile back passes the turn.")
    yield language.say(
        "When your trough has all the pearls on a face-up card, claim that card to win it. "
        "That ends the round."
    )
    if variant.joker is not None:
        color = color_names(variant, language)[variant.joker]
        yield language.say("The joker is {color}: it stands in for any other pearl.", color=color)
    if variant.penalty:
        yield language.say("A wrong claim ends the round too, and costs you a card that you won.")
    else:
        yield language.say("A wrong claim ends the round too, but costs you no card.")
    if variant.keep == "one":
        yield language.say("Everybody but the round's winner may keep one tile for the next round.")
    elif variant.keep == "all":
        yield language.say("Everybody but the round's winner keeps all tiles for the next round.")
    else:
        yield language.say("After each round, all tiles go back to the heap.")
    yield language.say("When the cards run out, the most points win.")
    if variant.tie_break == "most_cards":
        yield language.say("In a tie, the most cards win.")
    if variant.head_start:
        yield language.plural(
            "Some players get a head start of {count} point.",
            "Some players get a head start of up to {count} points.",
            max(variant.head_start),
        )


def prompt(view: pearls.View, words: Words) -> Iterator[str]:
    if (seat := view.viewer) is None:
        yield status(view, words)
    elif view.phase == "tidy":
        yield _tidying(view, seat, words)
    elif view.active is not None and view.active != seat:
        name = words.seats[view.active]
        yield words.say("It is {name}'s turn. Watch where the pearls lie!", name=name)
    else:
        yield from _searching(view, seat, words)


def _searching(view: pearls.View, seat: int, words: Words) -> Iterator[str]:
    """Whether a claim would be right is left for the child to see, since that is the game."""
    hand = view.hands[seat]
    if hand is None:
        if view.active is not None:
            yield words.say("It is your turn.")
        if view.heap:
            yield words.say("Tap a tile to dig.")
        else:
            yield words.say("No tile is left to dig.")
        yield words.say("Tap a card when your trough has all its pearls.")
        if view.variant.penalty and view.stack_sizes[seat]:  # P9
            yield words.say("A wrong claim costs you your top card.")
        return
    if hand.tile:
        yield words.say("You found something! Stow the tile in your trough, or put it back.")
    else:
        yield words.say("That is only mud. Put the tile back.")
    if view.active is not None:
        yield words.say(
            "When you put the tile back, it is {name}'s turn.",
            name=words.seats[left_of(seat, view.players)],
        )


def _tidying(view: pearls.View, seat: int, words: Words) -> str:
    """P11."""
    if seat not in view.waiting:
        return words.say("You are ready. Waiting for {names}.", names=words.group(view.waiting))
    if not view.troughs[seat]:
        return words.say("The round is over. Tap Ready for the next one.")
    if seat not in view.may_keep:
        return words.say("The round is over, and your tiles go back to the heap. Tap Ready.")
    if view.variant.keep == "all":
        return words.say("The round is over, and you keep all your tiles. Tap Ready.")
    return words.say("The round is over. Tap one of your tiles to keep it, or Ready to keep none.")


def explain(refusal: IllegalAction, seat: int, view: pearls.View, words: Words) -> str | None:
    match refusal.code:
        case "hand_full" if (hand := view.hands[seat]) and not hand.tile:
            return words.say("You are still holding mud. First put that tile back.")
        case "hand_full":
            return words.say("You are holding a tile already. First stow it or put it back.")
        case "no_tile":
            return words.say("No tile lies there. Dig somewhere else.")
        case "hand_empty":
            return words.say("You are not holding a tile. Dig for one first.")
        case "no_pearls":
            return words.say("That tile is only mud, so you cannot stow it. Put it back.")
        case "no_such_slot":
            return words.say("No card lies there. Choose one of the face-up cards.")
        case "already_ready":
            return words.say("You are ready already. The next round begins when everybody is.")
        case "cannot_keep":
            return _why_not_keep(seat, view, words)
        case "not_your_turn" if view.active is not None:
            return words.say("It is not your turn, but {name}'s.", name=words.seats[view.active])
        case "wrong_phase" if isinstance(refusal.action, pearls.Ready):
            return words.say("The round is not over yet.")
        case "wrong_phase":
            # This may be the second tap on a card that the first one won or lost, so it says
            # nothing of what the claim cost.
            return words.say("The round is over already.")
    return None


def _why_not_keep(seat: int, view: pearls.View, words: Words) -> str:
    """P11, P12."""
    if view.variant.keep == "none":
        return words.say("In this game nobody keeps a tile.")
    if seat not in view.may_keep:
        return words.say(
            "You cannot keep a tile after a round that you won, or in which the pearls ran out."
        )
    if view.variant.keep == "all":
        return words.say("You keep all your tiles, so you need not choose one.")
    if not view.troughs[seat]:
        return words.say("Your trough is empty, so you have no tile to keep.")
    return words.say("That tile is not in your trough. Choose one that is.")
