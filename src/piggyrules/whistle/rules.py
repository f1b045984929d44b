"""The reducer: it checks an action, plays the cards (see ``turns``) and moves the piglets."""

from typing import SupportsIndex

from piggyrules.core.errors import listing, show
from piggyrules.core.game import GameOver, Result, not_a_state_of, seat_of
from piggyrules.core.refusals import Move, misplaced, refuse
from piggyrules.core.values import put, shared
from piggyrules.whistle import turns
from piggyrules.whistle.actions import Action, EndTurn, Guess, Lay, Whistle
from piggyrules.whistle.events import AppleTaken, Event, Moved
from piggyrules.whistle.state import State, assemble
from piggyrules.whistle.turns import Numbers

Transition = tuple[State, tuple[Event, ...]]

apple_taken = shared(AppleTaken)


def apply(state: State, action: Action) -> Transition:
    """Play one action, as :func:`piggyrules.apply` does.

    >>> import piggyrules as pr
    >>> pr.whistle.apply(pr.new_game("whistle", 2), pr.whistle.Lay(0, 3))[1]
    (CardLaid(player=0, card=3),)
    """
    if type(state) is not State:
        raise not_a_state_of("whistle", state)
    move = MOVES.get(type(action))
    if move is None or move.phase != state.phase or action.player != state._turn.actor:
        raise _out_of_turn(state, action)
    return move.play(state, action)


def legal_actions(state: State, player: SupportsIndex | None = None) -> tuple[Action, ...]:
    """The actions that :func:`apply` accepts, as in :func:`piggyrules.legal_actions`.

    >>> import piggyrules as pr
    >>> pr.whistle.legal_actions(pr.new_game("whistle", 2))[0]
    Lay(player=0, card=1)
    """
    if type(state) is not State:
        raise not_a_state_of("whistle", state)
    if player is not None and seat_of(player, state.setup.players) != state._turn.actor:
        return ()
    return state._turn.actions


def to_act(state: State) -> tuple[int, ...]:
    """The seat that must act, if any, as in :func:`piggyrules.to_act`.

    >>> import piggyrules as pr
    >>> pr.whistle.to_act(pr.new_game("whistle", 3, first_player=2))
    (2,)
    """
    if type(state) is not State:
        raise not_a_state_of("whistle", state)
    return () if state.phase == "over" else (state._turn.actor,)


def result(state: State) -> Result | None:
    """The winner and each seat's apples (W12), as in :func:`piggyrules.result`.

    >>> import piggyrules as pr
    >>> pr.whistle.result(pr.new_game("whistle", 2)) is None
    True
    """
    if type(state) is not State:
        raise not_a_state_of("whistle", state)
    return standing(state) if state.phase == "over" else None


def standing(state: State) -> Result:
    """W12: a seat's score is its apples."""
    return Result._of(state.apples)


def _lay(state: State, action: Lay) -> Transition:
    """W5: the card must be in the hand."""
    cards = state._turn.numbers
    if action.card not in cards:
        reason = f"{show(action.card)} is not in the hand, which holds {listing(cards, 'and')}"
        raise refuse(action, MOVES[Lay], "not_in_hand", reason)
    turn, events = turns.lay(state._turn, action.card)
    return assemble(state.setup, turn, state.positions, state.apples, state.boxes), events


def _guess(state: State, action: Guess) -> Transition:
    """W6, W7, W9: somebody moves by the guessed number. W12: enough apples end the game."""
    numbers = state._turn.numbers
    if action.number not in numbers:
        reason = f"the guess must be {listing(numbers)}, not {show(action.number)}"
        raise refuse(action, MOVES[Guess], "bad_guess", reason)
    guessed, mover, turn, ending = turns.guess(state._turn, action.number)
    events: list[Event] = [guessed]
    positions, apples, boxes = _move(state, mover, action.number, events)
    if apples[mover] == state.setup.variant.apples_to_win:
        turn = turns.turn_at(turn.table, "over", state.active)
        ending = (GameOver((mover,), apples),)
    return assemble(state.setup, turn, positions, apples, boxes), tuple(events) + ending


def _whistle(state: State, action: Whistle) -> Transition:
    turn, events = turns.whistle(state._turn)
    return assemble(state.setup, turn, state.positions, state.apples, state.boxes), events


def _end_turn(state: State, action: EndTurn) -> Transition:
    turn, events = turns.end(state._turn)
    return assemble(state.setup, turn, state.positions, state.apples, state.boxes), events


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
    actor = state._turn.actor
    due = " or ".join(move.verb for move in MOVES.values() if move.phase == state.phase)
    whose = f"it is seat {actor}'s turn" + (" to guess" if state.phase == "guess" else "")
    return misplaced(state, action, MOVES, f"seat {actor} must {due} now", "W12") or refuse(
        action, MOVES[type(action)], "not_your_turn", whose
    )
