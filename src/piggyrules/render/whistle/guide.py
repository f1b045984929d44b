"""whistle for a child: how it is played, what to do now, and why a move was refused."""

from collections.abc import Iterator

from piggyrules import whistle
from piggyrules.core.errors import IllegalAction
from piggyrules.render.language import Language
from piggyrules.render.whistle.text import card_limit, guesser_of, how_to_win, status
from piggyrules.render.words import Words


def summary(variant: whistle.Variant, language: Language) -> Iterator[str]:
    yield language.say(
        "The piglets race around a ring for apples. On your turn you lay a number card face down, "
        "and the player to your left guesses it. If the guess is wrong, your piglet hops as many "
        "spaces as were guessed. If it is right, the guesser's piglet hops and your turn is over."
    )
    most = card_limit(variant)
    if most != 1:
        yield language.say(
            "After a wrong guess you may stop, or whistle and lay another card. "
            "But the fewer cards you have left, the easier they are to guess."
        )
    if most:
        yield language.plural(
            "You may lay only {count} card in a turn.",
            "You may lay only {count} cards in a turn.",
            most,
        )
    if most != 1 and not variant.guess_revealed:
        yield language.say("Nobody may guess a card that is face up already.")
    if variant.jump == "next_space":
        yield language.say("A piglet that lands on another one jumps on to the next free space.")
    else:
        yield language.say("A piglet that lands on another one jumps just as far again.")
    if not variant.spare_piglets:
        yield language.say("The spare piglets stay out of the game.")
    yield how_to_win(variant, language)
    if variant.head_start:
        yield language.plural(
            "Some players get a head start of {count} apple.",
            "Some players get a head start of up to {count} apples.",
            max(variant.head_start),
        )


def prompt(view: whistle.View, words: Words) -> Iterator[str]:
    active, guesser = words.seats[view.active], words.seats[guesser_of(view)]
    if view.viewer is None:
        yield status(view, words)
    elif not view.legal_actions:
        yield _waiting(view, words)
    elif view.phase == "lay":
        yield words.say(
            "Lay a card face down. If {name} guesses wrong, your piglet hops.", name=guesser
        )
    elif view.phase == "guess":
        yield words.say(
            "Guess the number on {name}'s card. If you are right, your piglet hops that far. "
            "If you are wrong, {name}'s piglet hops as far as you guessed.",
            name=active,
        )
    else:
        yield words.say("Whistle to lay another card, or stop.")
        yield _risk(len(_hand(view)), guesser, words)


def _waiting(view: whistle.View, words: Words) -> str:
    if view.phase == "guess":
        return words.say("Wait for {name} to guess.", name=words.seats[guesser_of(view)])
    if view.phase == "lay":
        return words.say("Wait for {name} to lay a card.", name=words.seats[view.active])
    return words.say("Wait for {name} to whistle or stop.", name=words.seats[view.active])


def _risk(cards: int, guesser: str, words: Words) -> str:
    """W9. A player with one card left cannot hide which it is."""
    if cards == 1:
        return words.say(
            "Whistling is a big risk: you have only one card left, so {name} can tell which it "
            "is. Then {name}'s piglet hops and yours does not.",
            name=guesser,
        )
    return words.plural(
        "Whistling is a risk: you have {count} card left, and if {name} guesses right, "
        "{name}'s piglet hops and yours does not.",
        "Whistling is a risk: you have {count} cards left, and if {name} guesses right, "
        "{name}'s piglet hops and yours does not.",
        cards,
        name=guesser,
    )


def explain(refusal: IllegalAction, seat: int, view: whistle.View, words: Words) -> str | None:
    one_of = words.language.one_of
    match refusal.code:
        case "not_in_hand":
            cards = one_of(_hand(view))
            return words.say("That card is not in your hand. You can lay {cards}.", cards=cards)
        case "bad_guess":
            numbers = one_of(view.variant.cards if view.variant.guess_revealed else _hand(view))
            return words.say(
                "You cannot guess that number. You can guess {numbers}.", numbers=numbers
            )
        case "wrong_phase" | "not_your_turn":
            return _out_of_turn(seat, view, words)
    return None


def _out_of_turn(seat: int, view: whistle.View, words: Words) -> str:
    if seat != (guesser_of(view) if view.phase == "guess" else view.active):
        return f"{words.say('It is not your turn.')} {status(view, words)}"
    if view.phase == "lay":
        return words.say("First you must lay a card.")
    if view.phase == "guess":
        return words.say("First you must guess {name}'s card.", name=words.seats[view.active])
    return words.say("First you must choose whether to whistle or to stop.")


def _hand(view: whistle.View) -> list[int]:
    """The cards that are not face up. One that lies face down is among them, or it would show."""
    return [card for card in view.variant.cards if card not in view.revealed]
