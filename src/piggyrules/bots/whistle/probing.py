"""Ask the reducer where a whistle piglet would go, so that no bot needs rules of its own."""

from attrs import evolve

from piggyrules import whistle


def fresh_turn(view: whistle.View) -> whistle.View:
    """A spectator's view of the same board, with all the cards in the active player's hand."""
    return evolve(view, viewer=None, legal_actions=(), phase="lay", revealed=(), laid=None)


def move(
    state: whistle.State, seen: whistle.View, mover: int, number: int
) -> tuple[whistle.State, tuple[whistle.Event, ...]]:
    """Lay and guess so that ``mover``, the active player or the guesser, moves by ``number``.

    ``state`` is at the start of a turn, and ``seen`` is a view of it.
    """
    cards, card = seen.variant.cards, number
    if mover == seen.active:
        card = cards[1] if number == cards[0] else cards[0]
    state, _ = whistle.apply(state, whistle.Lay(seen.active, card))
    (guesser,) = whistle.to_act(state)
    return whistle.apply(state, whistle.Guess(guesser, number))
