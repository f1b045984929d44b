"""Ties the Z3 proofs to the code: Z3's set-ups and its move are the reducer's."""

import random
from itertools import product

import z3
from attrs import evolve

import piggyrules as pr
from piggyrules import whistle

from .findings import Counterexample
from .symbolic import Board, Term


def check(board: Board, positions: int) -> list[str]:
    """Compare every choice of starts, and the move from that many generated positions."""
    variant, players, _ = board
    starts = _compare_starts(board)
    before, length = board.unknown_position(), z3.Int("length")
    outcomes = [board.move(before, mover, length).position for mover in range(players)]

    generator = random.Random(players)
    for _ in range(positions):
        state = _generate(board, generator.choice(starts), generator)
        mover, number = generator.randrange(players), generator.choice(variant.cards)
        expected = _numbers(_moved(state, mover, number))
        given = _assign([*before.terms(), length], [*_numbers(state), number])
        found = [given.eval(term).as_long() for term in outcomes[mover].terms()]
        if found != expected:
            raise Counterexample(
                "Z3's move is not the reducer's",
                [f"seat {mover} moves by {number}"],
                [
                    f"spaces, apples and boxes go from {_numbers(state)}",
                    f"to {found} in Z3, but to {expected} in the reducer",
                ],
            )
    return [
        f"Z3 has the reducer's {len(starts)} ways to start, and its move in {positions} positions"
    ]


def _compare_starts(board: Board) -> list[tuple[int, ...]]:
    """Return the legal starts, and check that a game begins in one of Z3's first positions."""
    unknown, position = z3.IntVector("start", board.players), board.unknown_position()
    is_legal, is_first = board.are_legal_starts(unknown), board.is_first(position, unknown)
    legal = []
    for starts in product(board.variant.feed_boxes, repeat=board.players):
        try:
            state = pr.new_game(board.variant, board.players, starts=starts)
        except pr.SetupError:
            agree = z3.is_false(_assign(unknown, list(starts)).eval(is_legal))
        else:
            legal.append(starts)
            given = _assign([*unknown, *position.terms()], [*starts, *_numbers(state)])
            agree = z3.is_true(given.eval(z3.And(is_legal, is_first)))
        if not agree:
            raise Counterexample(f"Z3 and the reducer differ on the starts {starts}", [])
    return legal


def _generate(board: Board, starts: tuple[int, ...], generator: random.Random) -> whistle.State:
    """Draw a position. Piglets stand a hop apart and boxes are low, to make the move hard."""
    variant, players = board.variant, board.players
    anchor, gap = generator.randrange(variant.track), generator.choice(variant.cards)
    racing = [space for space in range(variant.track) if space not in variant.feed_boxes]
    row = {(anchor + gap * i) % variant.track for i in range(variant.piglets)}
    weights = [50 if space in row else 1 for space in racing]
    spaces: list[int] = []
    while len(spaces) < variant.piglets:
        (space,) = generator.choices(racing, weights)
        if len(spaces) < players and generator.random() < 0.2:
            spaces.append(generator.choice(variant.feed_boxes))
        elif space not in spaces:
            spaces.append(space)
    return evolve(
        pr.new_game(variant, players, starts=starts, spares=spaces[players:]),
        positions=tuple(spaces[:players]),
        apples=tuple(generator.randrange(variant.apples_to_win) for _ in range(players)),
        boxes=tuple(generator.randrange(3) for _ in variant.feed_boxes),
    )


def _moved(state: whistle.State, mover: int, number: int) -> whistle.State:
    """W9: a right guess moves the guesser."""
    active = (mover - 1) % len(state.positions)
    state = pr.apply(evolve(state, active=active), whistle.Lay(active, number))[0]
    return pr.apply(state, whistle.Guess(mover, number))[0]


def _numbers(state: whistle.State) -> list[int]:
    view = pr.view(state, None)
    return [*view.positions, *view.spares, *view.apples, *view.boxes]


def _assign(unknowns: list[Term], values: list[int]) -> z3.ModelRef:
    model = z3.Model()
    for unknown, value in zip(unknowns, values, strict=True):
        model.update_value(unknown, z3.IntVal(value))
    return model
