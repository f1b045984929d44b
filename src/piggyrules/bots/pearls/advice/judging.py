"""Find what is certain about a search: wrong claims, right ones not made, and digs at known mud."""

from collections.abc import Iterator
from operator import attrgetter

from attrs import evolve

from piggyrules import pearls
from piggyrules.bots.advice.reviews import Finding, Review
from piggyrules.core.known_keys import KnownKeys
from piggyrules.logs import Log, Step, replay
from piggyrules.pearls.pieces import Tile, Trough, is_right
from piggyrules.pearls.views import remember
from piggyrules.sheets import has_made_up_moves

# The coach tells only what is found here, so these keys are for both.
KNOWN_KEYS = KnownKeys(
    "the review",
    pearls.Variant,
    "name display keep penalty joker cards_in_play colors tiles cards head_start tie_break "
    "take_turns",
)
_points = attrgetter("points")


def judge(log: Log) -> Review:
    KNOWN_KEYS.check(log.setup.variant)
    state, made_up = log.setup.start(), has_made_up_moves(log)
    search = _Search(state, made_up)
    findings: list[Finding] = []
    for step in replay(log):
        if state.phase == "search":
            findings += search.follow(state, step)
        elif isinstance(step.events[-1], pearls.RoundStarted):
            assert isinstance(step.state, pearls.State)
            search = _Search(step.state, made_up)
        state = step.state
    if log.stopped and state.phase == "search":  # Nobody will win this round any more.
        findings += search.passed_up.values()
    findings.sort(key=attrgetter("move"))
    return Review("pearls", pearls.result(state), findings=tuple(findings))


class _Search:
    """Follows one round's search.

    If its digs are ``made_up`` for a score sheet, only what holds for any order of them counts.
    """

    def __init__(self, start: pearls.State, made_up: bool) -> None:
        self._kept, self._made_up = [*map(len, start.troughs)], made_up
        self._seen: dict[int, Tile] = {}
        self.passed_up: dict[int, Finding] = {}

    def follow(self, before: pearls.State, step: Step) -> Iterator[Finding]:
        action, seat = step.action, step.action.player
        # A sheet's claims are real, and it has only the passes that the turns require (P16).
        if not self._made_up or isinstance(action, pearls.Claim | pearls.PutBack):
            if claim := _best_claim(before, seat, before.troughs[seat], step.number):
                self.passed_up[seat] = max(self.passed_up.get(seat, claim), claim, key=_points)
            if isinstance(action, pearls.Dig) and self._seen.get(action.spot) == ():
                yield Finding("known_mud", step.number, before.round, seat, action, 0)
        self._seen = remember(self._seen, step.events)
        if isinstance(action, pearls.Claim):
            yield from self._end(before, step)

    def _end(self, before: pearls.State, step: Step) -> Iterator[Finding]:
        """Only now is a claim missed: whoever digs on and still wins the round has lost nothing."""
        claimer, correct = step.action.player, step.events[0].correct
        if not correct:
            lost = sum(e.card.points for e in step.events if isinstance(e, pearls.CardForfeited))
            yield Finding("wrong_claim", step.number, before.round, claimer, step.action, lost)
        for seat in range(before.setup.players):
            claim = _best_claim(before, seat, before.troughs[seat], step.number)
            if claim is None or (correct and seat == claimer):
                continue
            if seat in self.passed_up:
                yield claim if self._made_up else self.passed_up[seat]
            elif self._made_up and (missed := self._dug_past(before, seat, step.number)):
                yield missed
            else:
                yield evolve(claim, kind="near_miss")

    def _dug_past(self, state: pearls.State, seat: int, move: int) -> Finding | None:
        """The least that the trough could have won before its last tile, whichever that was."""
        trough = state.troughs[seat]
        shorter = [trough[:n] + trough[n + 1 :] for n in range(self._kept[seat], len(trough))]
        claims = [claim for tiles in shorter if (claim := _best_claim(state, seat, tiles, move))]
        return min(claims, key=_points, default=None) if len(claims) == len(shorter) else None


def _best_claim(state: pearls.State, seat: int, trough: Trough, move: int) -> Finding | None:
    """The right claim that would win the most (P8), if there is one, as a claim that was missed."""
    joker = state.setup.variant.joker
    slots = [slot for slot, pile in enumerate(state.piles) if is_right(trough, pile[0], joker)]
    if not slots:
        return None
    points = {slot: sum(card.points for card in state.piles[slot]) for slot in slots}
    best = max(slots, key=points.__getitem__)
    return Finding("missed_claim", move, state.round, seat, pearls.Claim(seat, best), points[best])
