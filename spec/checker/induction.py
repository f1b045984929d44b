"""Proofs by induction in Z3, for whistle boards with too many states to visit.

The invariant holds in every legal first position, and a move by any seat and any card's number
keeps it. That covers all that the turns allow, and more.
"""

import z3

from .findings import Counterexample, Failure
from .symbolic import Board, Position, Term, count

_NEVER_HUNGRY = "a feed box never runs out when needed (W1, W10)"


def check(board: Board) -> list[str]:
    """Prove the properties for any legal starts and spares."""
    variant, players, _ = board
    starts, length = z3.IntVector("start", players), z3.Int("length")
    before = board.unknown_position()
    legal = board.are_legal_starts(starts)
    invariant = _invariant(board, starts, before)

    for name, claim in invariant.items():
        if found := _refute(claim, legal, board.is_first(before, starts)):
            raise Counterexample(f"not proved: {name}", [], _describe(found, starts, before))

    running = [apples < variant.apples_to_win for apples in before.apples]
    given = [legal, *invariant.values(), *running, z3.Or([length == n for n in variant.cards])]
    for mover in range(players):
        after = board.move(before, mover, length)
        claims = {
            "a jump chain ends (W11)": after.ended,
            _NEVER_HUNGRY: z3.Not(after.hungry),
            **_invariant(board, starts, after.position),
        }
        if found := _refute(z3.And(*claims.values()), *given):
            name = next(
                name for name, claim in claims.items() if z3.is_false(found.eval(claim, True))
            )
            move = f"seat {mover} moves by {found.eval(length, True)}"
            raise Counterexample(f"not proved: {name}", [move], _describe(found, starts, before))
    return [f"{name}: proved for any legal starts and spares" for name in claims]


def check_margin(board: Board) -> list[str]:
    """Check that the board's apples are just enough: with one less a box, the proof must fail."""
    check(board)
    fewer = board.apples_per_box - 1
    try:
        check(board._replace(apples_per_box=fewer))
    except Counterexample as error:
        if _NEVER_HUNGRY not in str(error):
            raise
        return [f"{board.apples_per_box} apples a box are enough; with {fewer} the proof fails"]
    raise Failure(f"the proof should fail with {fewer} apples a box, but does not")


def _invariant(board: Board, starts: list[Term], position: Position) -> dict[str, Term]:
    variant, (spaces, apples, boxes) = board.variant, position
    return {
        "apples are conserved (W1, W10)": z3.And(
            z3.Sum(apples + boxes) == len(boxes) * board.apples_per_box,
            *(z3.And(held >= 0, held <= variant.apples_to_win) for held in apples),
        ),
        "a racing space holds one piglet (W3, W11)": z3.And(
            *map(board.on_board, spaces),
            *(
                z3.Implies(one == other, board.on_box(one))
                for i, one in enumerate(spaces)
                for other in spaces[:i]
            ),
        ),
        "each piglet eats from one box after the other (W10)": _eat_in_turn(
            board, starts, position
        ),
    }


def _eat_in_turn(board: Board, starts: list[Term], position: Position) -> Term:
    """The lemma that makes the rest inductive: a seat's start and apples tell where it ate."""
    variant, ring = board.variant, board.variant.feed_boxes
    facts = []
    meals: list[list[Term]] = [[] for _ in ring]
    for start, space, apples in zip(starts, position.spaces, position.apples, strict=False):
        for first, box in enumerate(ring):
            for eaten in range(variant.apples_to_win):
                last, following = (first + eaten) % len(ring), (first + eaten + 1) % len(ring)
                between = _between(ring[last], space, ring[following])
                facts.append(z3.Implies(z3.And(start == box, apples == eaten), between))
                meals[following].append(z3.And(start == box, apples > eaten))
    for left, eaten_here in zip(position.boxes, meals, strict=True):
        facts.append(left == board.apples_per_box - count(eaten_here))
    return z3.And(facts)


def _between(box: int, space: Term, following: int) -> Term:
    """The space is on that box or after it, clockwise, and before the following box."""
    both_or_either = z3.And if box < following else z3.Or
    return both_or_either(space >= box, space < following)


def _refute(claim: Term, *given: Term) -> z3.ModelRef | None:
    """Return a case in which the claim fails, or ``None`` if it follows from what is given."""
    solver = z3.Solver()
    solver.add(*given)
    if solver.check() != z3.sat:
        raise Failure("the assumptions cannot all hold, so anything would follow from them")
    solver.add(z3.Not(claim))
    answer = solver.check()
    if answer == z3.unknown:
        raise Failure(f"Z3 gave up: {solver.reason_unknown()}")
    return solver.model() if answer == z3.sat else None


def _describe(found: z3.ModelRef, starts: list[Term], position: Position) -> list[str]:
    parts = {"starts": starts, **position._asdict()}
    values = (
        f"{name} {[found.eval(term, True) for term in terms]}" for name, terms in parts.items()
    )
    return [f"from {', '.join(values)}"]
