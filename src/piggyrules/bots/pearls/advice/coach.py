"""The review of a search, as a kind coach would tell it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import attrgetter

from piggyrules import pearls
from piggyrules.bots.advice.reviews import FEW, Finding, Review
from piggyrules.bots.pearls.advice.reasons import Reasons
from piggyrules.logs import Log, replay
from piggyrules.render.commentary import Commentary, Passage, Remark
from piggyrules.render.pearls.text import status
from piggyrules.render.words import Words
from piggyrules.sheets import has_made_up_moves


def coach(review: Review, log: Log, words: Words) -> Commentary:
    story = _Story(review, log, words)
    return Commentary([story.opening(), *story.wrong_claims(), *story.missed(), *story.mud()])


class _Story:
    def __init__(self, review: Review, log: Log, words: Words) -> None:
        self._review, self._words, self._made_up = review, words, has_made_up_moves(log)
        state = log.setup.start()
        self._variant, self._reasons = state.setup.variant, Reasons(state.setup.variant, words)
        claims = {found.move for found in review.findings if found.kind != "known_mud"}
        self._before: dict[int, pearls.State] = {}
        self._right_claims: Counter[int] = Counter()
        for step in replay(log):
            if step.number in claims:
                self._before[step.number] = state
            if isinstance(step.action, pearls.Claim):
                self._right_claims[step.action.player] += step.events[0].correct
            state = step.state
        self._last, self._stop = pearls.view(state, None), log.stopped

    def opening(self) -> Passage:
        words = self._words
        unfinished = words.say("The game is not over yet.")
        lines = [status(self._last, words) if self._last.result else unfinished]
        if self._stop:
            lines = [" ".join(words.stop(self._stop))]
        lines += [
            words.plural(
                "{name} made {count} right claim.",
                "{name} made {count} right claims.",
                count,
                name=name,
            )
            for seat, name in enumerate(words.seats)
            if (count := self._right_claims[seat])
        ]
        if self._right_claims and not self._of("wrong_claim", "missed_claim"):
            lines.append(words.say("No claim was wrong, and none was missed. Well played!"))
        lines.append(
            words.say(
                "This game has a lot of luck in it, so the review tells only what is certain."
            )
        )
        if self._made_up:
            lines.append(words.say("A score sheet does not show the digs, so they are not judged."))
        return Passage(paragraphs=lines)

    def wrong_claims(self) -> Iterator[Passage]:
        words, wrong = self._words, self._of("wrong_claim")
        if not wrong:
            return
        told = _dearest([found for found in wrong if found.points] or wrong)
        remarks = [self._remark(found, self._wrong_claim(found)) for found in told]
        totals = [
            words.plural(
                "In all, {name} made {count} wrong claim, which cost {points}.",
                "In all, {name} made {count} wrong claims, which cost {points}.",
                len(own),
                name=name,
                points=words.points(sum(found.points for found in own)),
            )
            for name, own in self._by_player(wrong)
        ]
        tip = words.say("Before you claim, find each pearl of the card in your trough.")
        paragraphs = [*totals, tip] if len(wrong) > min(len(totals), len(told)) else [tip]
        yield Passage(words.say("Wrong claims"), remarks, paragraphs=paragraphs)

    def _wrong_claim(self, found: Finding) -> str:
        words, name, card = self._words, self._words.seats[found.player], self._card(found)
        trough = self._before[found.move].troughs[found.player]
        cost = words.say("Luckily, that cost no points.")
        if found.points:
            cost = words.say("That cost a card worth {points}.", points=words.points(found.points))
        return f"{self._reasons.claimed_too_soon(name, trough, card)} {cost}"

    def missed(self) -> Iterator[Passage]:
        words, missed = self._words, self._of("missed_claim")
        within_reach = _dearest(missed)
        within_reach += _dearest(self._of("near_miss"))[: FEW - len(within_reach)]
        if not within_reach:
            return
        within_reach.sort(key=attrgetter("move"))
        remarks = [self._remark(found, self._missed_claim(found)) for found in within_reach]
        paragraphs = [
            words.plural(
                "In all, {name} missed {count} right claim.",
                "In all, {name} missed {count} right claims.",
                len(own),
                name=name,
            )
            for name, own in self._by_player(missed if len(missed) > FEW else [])
        ]
        if missed:
            paragraphs.append(words.say("After each new tile, look at all the cards on show."))
        yield Passage(words.say("Cards within reach"), remarks, paragraphs=paragraphs)

    def _missed_claim(self, found: Finding) -> str:
        words = self._words
        had = self._reasons.had_enough(words.seats[found.player], self._card(found))
        if found.kind == "near_miss":
            return f"{had} {words.say('But somebody else claimed first. That was close!')}"
        worth = words.say("Claiming it would have won {points}.", points=words.points(found.points))
        return f"{had} {worth}"

    def mud(self) -> Iterator[Passage]:
        words, digs = self._words, self._of("known_mud")
        if not digs:
            return
        remarks = [
            self._remark(
                own[0],
                words.plural(
                    "{name} dug at a spot that had already shown mud, just this once.",
                    "{name} dug at a spot that had already shown mud, the first of {count} times.",
                    len(own),
                    name=name,
                ),
            )
            for name, own in self._by_player(digs)
        ]
        tip = self._reasons.against_known_mud()
        yield Passage(words.say("Digging in the same mud"), sorted(remarks), paragraphs=[tip])

    def _of(self, *kinds: str) -> list[Finding]:
        return [found for found in self._review.findings if found.kind in kinds]

    def _by_player(self, findings: Sequence[Finding]) -> Iterator[tuple[str, list[Finding]]]:
        for seat, name in enumerate(self._words.seats):
            if own := [found for found in findings if found.player == seat]:
                yield name, own

    def _card(self, found: Finding) -> pearls.Card:
        card: pearls.Card = self._before[found.move].piles[found.action.slot][0]
        return card

    def _remark(self, found: Finding, text: str) -> Remark:
        """The moves of a sheet are made up, so their numbers would mean nothing to its players."""
        place = self._words.say("Round {round}, move {move}", round=found.round, move=found.move)
        if self._made_up:
            place = self._words.say("Round {round}", round=found.round)
        return Remark(found.move, place, text)


def _dearest(findings: Sequence[Finding]) -> list[Finding]:
    """The few with the most points, in the order of the game."""
    return sorted(sorted(findings, key=lambda found: -found.points)[:FEW], key=attrgetter("move"))
