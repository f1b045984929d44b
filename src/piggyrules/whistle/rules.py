"""The rules of play, W5 to W12, in the order of a turn."""

from typing import TYPE_CHECKING, SupportsIndex

from piggyrules.core.errors import listing, show
from piggyrules.core.game import GameOver, Result, seat_of
from piggyrules.core.refusals import Move, misplaced, refuse
from piggyrules.core.values import put, quick_evolve, shared
from piggyrules.whistle.actions import Action, EndTurn, Guess, Lay, Whistle
from piggyrules.whistle.events import (
    AppleTaken,
    CardLaid,
    Event,
    Guessed,
    Moved,
    TurnStarted,
    Whistled,
)
from piggyrules.whistle.state import Phase, State
from piggyrules.whistle.variant import Variant

if TYPE_CHECKING:
    from attrs import evolve
else:
    evolve = quick_evolve(State)

Transition = tuple[State, tuple[Event, ...]]
Numbers = tuple[int, ...]

NO_CARDS: Numbers = ()

card_laid, guessed, whistled = shared(CardLaid), shared(Guessed), shared(Whistled)
apple_taken, turn_started = shared(AppleTaken), shared(TurnStarted)


def apply(state: State, action: Action) -> Transition:
    """Play one action, as :func:`piggyrules.apply` does.

    >>> import piggyrules as pr
    >>> pr.whistle.apply(pr.new_game("whistle", 2), pr.whistle.Lay(0, 3))[1]
    (CardLaid(player=0, card=3),)
    """
    move = MOVES.get(type(action))
    if move is None or move.phase != state.phase or action.player != _actor(state):
        raise _out_of_turn(state, action)
    return move.play(state, action)


def legal_actions(state: State, player: SupportsIndex | None = None) -> tuple[Action, ...]:
    """The actions that :func:`apply` accepts, as in :func:`piggyrules.legal_actions`.

    >>> import piggyrules as pr
    >>> pr.whistle.legal_actions(pr.new_game("whistle", 2))[0]
    Lay(player=0, card=1)
    """
    actor = _actor(state)
    if player is not None and seat_of(player, state.setup.players) != actor:
        return ()
    variant = state.setup.variant
    return _choices(state.phase, actor, variant.cards, state.revealed, variant.guess_revealed)


def to_act(state: State) -> tuple[int, ...]:
    """The seat that must act, if any, as in :func:`piggyrules.to_act`.

    >>> import piggyrules as pr
    >>> pr.whistle.to_act(pr.new_game("whistle", 3, first_player=2))
    (2,)
    """
    return () if state.phase == "over" else (_actor(state),)


def result(state: State) -> Result | None:
    """The winner and each seat's apples (W12), as in :func:`piggyrules.result`.

    >>> import piggyrules as pr
    >>> pr.whistle.result(pr.new_game("whistle", 2)) is None
    True
    """
    return Result._of(state.apples) if state.phase == "over" else None


def _actor(state: State) -> int:
    """W5, W6, W8: the player to the left guesses; all else is up to the active player."""
    return (state.active + 1) % state.setup.players if state.phase == "guess" else state.active


@shared
def hand(cards: Numbers, revealed: Numbers) -> Numbers:
    """W5, W7: the hand is every card that is not face up."""
    return tuple(card for card in cards if card not in revealed)


def _guessable(cards: Numbers, revealed: Numbers, guess_revealed: bool) -> Numbers:
    """W6: a guess is the number of a card; of a face-up one only if the variant allows."""
    return cards if guess_revealed else hand(cards, revealed)


@shared
def _choices(
    phase: str, seat: int, cards: Numbers, revealed: Numbers, guess_revealed: bool
) -> tuple[Action, ...]:
    if phase == "lay":
        return tuple(Lay(seat, card) for card in hand(cards, revealed))
    if phase == "guess":
        return tuple(Guess(seat, number) for number in _guessable(cards, revealed, guess_revealed))
    return (Whistle(seat), EndTurn(seat)) if phase == "decide" else ()


def _lay(state: State, action: Lay) -> Transition:
    """W5: a card from the hand goes face down."""
    cards = hand(state.setup.variant.cards, state.revealed)
    if action.card not in cards:
        reason = f"{show(action.card)} is not in the hand, which holds {listing(cards, 'and')}"
        raise refuse(action, MOVES[Lay], "not_in_hand", reason)
    return evolve(state, phase="guess", laid=action.card), (card_laid(action.player, action.card),)


def _guess(state: State, action: Guess) -> Transition:
    """W7, W9: a right guess moves the guesser, a wrong one the player who laid the card."""
    variant, number, laid = state.setup.variant, action.number, state.laid
    numbers = _guessable(variant.cards, state.revealed, variant.guess_revealed)
    if number not in numbers:
        reason = f"the guess must be {listing(numbers)}, not {show(number)}"
        raise refuse(action, MOVES[Guess], "bad_guess", reason)
    assert laid is not None
    correct = number == laid
    mover = action.player if correct else state.active
    events: list[Event] = [guessed(action.player, number, laid, correct)]
    positions, apples, boxes = _move(state, mover, number, events)

    phase: Phase
    active, revealed = state.active, NO_CARDS
    if apples[mover] == variant.apples_to_win:  # W12
        phase = "over"
        events.append(GameOver((mover,), apples))
    elif correct or is_last_card(variant, len(state.revealed) + 1):  # W9, W8
        phase, active = "lay", action.player
        events.append(turn_started(active))
    else:
        phase, revealed = "decide", _reveal(state.revealed, laid)
    state = evolve(
        state,
        phase=phase,
        active=active,
        positions=positions,
        apples=apples,
        boxes=boxes,
        revealed=revealed,
        laid=None,
    )
    return state, tuple(events)


@shared
def _reveal(revealed: Numbers, card: int) -> Numbers:
    """W7: the laid card stays face up."""
    return tuple(sorted((*revealed, card)))


def is_last_card(variant: Variant, face_up: int) -> bool:
    """W8: a turn ends by itself when the hand is empty or enough cards are face up."""
    return face_up == len(variant.cards) or face_up == variant.max_cards_per_turn


def _whistle(state: State, action: Whistle) -> Transition:
    """W8: the active player lays again."""
    return evolve(state, phase="lay"), (whistled(action.player),)


def _end_turn(state: State, action: EndTurn) -> Transition:
    """W4, W8: the active player stops, and all the cards go to the left."""
    left = (state.active + 1) % state.setup.players
    return evolve(state, phase="lay", active=left, revealed=NO_CARDS), (turn_started(left),)


def _move(
    state: State, mover: int, length: int, events: list[Event]
) -> tuple[Numbers, Numbers, Numbers]:
    """W10, W11: hop until the piglet may stay. Gives the new positions, apples and boxes.

    The chain ends, at the latest, when it comes round to the space that the mover left.
    """
    variant, spares = state.setup.variant, state.setup.spares
    positions, apples, boxes = state.positions, state.apples, state.boxes
    space = origin = positions[mover]
    jump = False
    while True:
        moved, boxes_met = _hop(variant.track, variant.feed_boxes, mover, space, length, jump)
        events.append(moved)
        for box in boxes_met:
            if boxes[box] > 0 and apples[mover] < variant.apples_to_win:  # W10, W12
                apples = put(apples, mover, apples[mover] + 1)
                boxes = put(boxes, box, boxes[box] - 1)
                events.append(apple_taken(mover, variant.feed_boxes[box]))
        space = moved.end
        occupied = space in spares or (space in positions and space != origin)
        if not occupied or space in variant.feed_boxes:
            return put(positions, mover, space), apples, boxes
        jump = True


@shared
def _hop(
    track: int, feed_boxes: Numbers, mover: int, start: int, length: int, jump: bool
) -> tuple[Moved, Numbers]:
    """W10: one hop, and the feed boxes that it passes or lands on, in the order met."""
    ahead = sorted(((space - start) % track, box) for box, space in enumerate(feed_boxes))
    boxes_met = tuple(box for distance, box in ahead if 0 < distance <= length)
    return Moved(mover, start, (start + length) % track, jump), boxes_met


MOVES: dict[type, Move] = {
    Lay: Move("lay", _lay, ("guess",), "W5", "lay a card"),
    Guess: Move("guess", _guess, ("decide", "lay", "over"), "W6", "guess"),
    Whistle: Move("decide", _whistle, ("lay",), "W8", "whistle"),
    EndTurn: Move("decide", _end_turn, ("lay",), "W8", "end the turn"),
}


def _out_of_turn(state: State, action: Action) -> Exception:
    actor = _actor(state)
    due = " or ".join(move.verb for move in MOVES.values() if move.phase == state.phase)
    whose = f"it is seat {actor}'s turn" + (" to guess" if state.phase == "guess" else "")
    return misplaced(state, action, MOVES, f"seat {actor} must {due} now", "W12") or refuse(
        action, MOVES[type(action)], "not_your_turn", whose
    )
