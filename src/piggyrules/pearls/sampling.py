"""From a view back to a state that could be behind it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar

from piggyrules.core.errors import InvariantViolation, ensure
from piggyrules.core.shuffle import shuffle
from piggyrules.pearls.pieces import Card, Heap
from piggyrules.pearls.rules import scores
from piggyrules.pearls.state import Setup, State
from piggyrules.pearls.views import View

T = TypeVar("T")
Cards = tuple[Card, ...]

_ATTEMPTS = 1000


def sample_state(view: View, seed: str) -> State:
    """The tiles and cards that the view does not show are shuffled into the hidden places."""
    setup = Setup(view.variant, view.players, seed, {})
    ensure(
        len(view.top_cards) == len(view.stack_sizes) == view.players
        and len(view.display) == len(view.beneath)
        and (view.result is None or len(view.result.scores) == view.players),
        "shape",
        "a view must have one entry for each seat and each slot",
    )
    piles: list[Cards] = [(top,) if top else () for top in view.display]
    stacks: list[Cards] = [(top,) if top else () for top in view.top_cards]
    if view.viewer is not None and 0 <= view.viewer < view.players:
        stacks[view.viewer] = view.own_stack
    unseen = _unseen(view.variant.all_cards, chain(*piles, *stacks), "sample/cards", seed)
    lacking = [size - len(stack) for size, stack in zip(view.stack_sizes, stacks, strict=True)]
    hidden = (*lacking, *view.beneath, view.draw_pile)
    ensure(
        min(hidden) >= 0 and sum(hidden) <= len(unseen),
        "cards_conserved",
        "the view counts cards that the variant does not have",
    )
    if view.result is not None:
        shown = scores(view.variant, stacks)
        owed = [score - known for score, known in zip(view.result.scores, shown, strict=True)]
        unseen = _match_scores(unseen, lacking, owed, seed)
    cards = iter(unseen)
    return State(
        setup=setup,
        phase=view.phase,
        round=view.round,
        heap=_heap(view, seed),
        held=tuple(None if hand is None else hand.spot for hand in view.hands),
        troughs=view.troughs,
        stacks=_fill(stacks, lacking, cards),
        piles=_fill(piles, view.beneath, cards),
        draw_pile=tuple(islice(cards, view.draw_pile)),
        waiting=view.waiting,
        may_keep=view.may_keep,
        active=view.active,
    )


def _unseen(items: Iterable[T], seen: Iterable[T], label: str, seed: str) -> tuple[T, ...]:
    return shuffle(list((Counter(items) - Counter(seen)).elements()), label, seed)


def _heap(view: View, seed: str) -> Heap:
    every = view.variant.all_tiles
    held = {hand.spot: hand.tile for hand in view.hands if hand}
    tiles = _unseen(every, chain(held.values(), *view.troughs), "sample/tiles", seed)
    heap = dict(zip(view.heap, tiles, strict=False)) | held
    return tuple(map(heap.get, range(len(every))))


def _fill(tops: list[Cards], counts: Sequence[int], cards: Iterator[Card]) -> tuple[Cards, ...]:
    return tuple((*top, *islice(cards, count)) for top, count in zip(tops, counts, strict=True))


def _match_scores(unseen: Cards, counts: list[int], owed: list[int], seed: str) -> Cards:
    """Order the cards so that dealing ``counts`` of them to the seats gives the final scores.

    The seats pick in turn. One that finds nothing to fit picks first in the next attempt.
    """
    seats = list(range(len(counts)))
    for attempt in range(_ATTEMPTS):
        rest = list(shuffle(unseen, f"sample/scores/{attempt}", seed))
        picks: dict[int, list[Card]] = {}
        for seat in seats:
            pick = _take(rest, counts[seat], owed[seat])
            if pick is None:
                seats.sort(key=seat.__ne__)
                break
            picks[seat] = pick
        else:
            return (*chain(*(picks[seat] for seat in sorted(picks))), *rest)
        if not picks:  # That seat had all the cards to pick from.
            break
    raise InvariantViolation("no deal of the unseen cards was found to fit the scores", "scores")


def _take(cards: list[Card], count: int, points: int) -> list[Card] | None:
    """Remove ``count`` cards that are worth ``points`` together, if there are such."""
    # Bit p of sums[i][n] says that n of the first i cards can be worth p.
    sums = [[1] + [0] * count]
    for card in cards:
        last = sums[-1]
        sums.append([1] + [last[n + 1] | last[n] << card.points for n in range(count)])
    if points < 0 or not sums[-1][count] >> points & 1:
        return None
    taken = []
    for index in reversed(range(len(cards))):
        if not sums[index][count] >> points & 1:
            taken.append(cards.pop(index))
            count, points = count - 1, points - taken[-1].points
    return taken
