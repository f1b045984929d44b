"""The review of a race, as a kind coach would tell it."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from piggyrules import whistle
from piggyrules.bots.advice.reviews import NOTABLE, JudgedMove, Review
from piggyrules.bots.whistle.advice.reasons import Reasons
from piggyrules.core.known_keys import KnownKeys
from piggyrules.logs import Log, replay
from piggyrules.render.commentary import Commentary, Passage, Remark
from piggyrules.render.whistle.text import status
from piggyrules.render.words import Words

KNOWN_KEYS = KnownKeys(
    "the review",
    whistle.Variant,
    "name track feed_boxes piglets apples_per_box apples_to_win cards guess_revealed "
    "max_cards_per_turn head_start spare_piglets jump",
)
_EVEN = 0.03  # Less skill or luck than this favors nobody.


def coach(review: Review, log: Log, words: Words) -> Commentary:
    KNOWN_KEYS.check(log.setup.variant)
    states: list[Any] = [log.setup.start(), *(step.state for step in replay(log))]
    outcome = words.say("The race is not over yet.")
    if review.result:
        outcome = status(whistle.view(states[-1], None), words)
    elif log.stopped:
        outcome = " ".join(words.stop(log.stopped))
    if review.start is None:
        return Commentary([Passage(paragraphs=[outcome, _why_unsolved(log, words)])])
    parts = [Passage(paragraphs=[outcome, *_praise(review, words)])]
    if review.moves:
        parts.append(_lessons(review, states, words))
    parts.append(_skill_and_luck(review, log, words))
    return Commentary(parts, [review.start, *(move.chance for move in review.moves)])


def _why_unsolved(log: Log, words: Words) -> str:
    if log.setup.players > 2:
        return words.say(
            "A race of {players} players cannot be solved, so there is no telling which moves were "
            "best. Play a race for two, and every move can be reviewed.",
            players=log.setup.players,
        )
    return words.say(
        "This race is too large to solve, so there is no telling which moves were best. "
        "With fewer cards, a shorter track or fewer apples to win, every move can be reviewed."
    )


def _praise(review: Review, words: Words) -> Iterator[str]:
    for seat, name in enumerate(words.seats):
        losses = [move.loss for move in review.moves if move.player == seat]
        if good := sum(loss < NOTABLE for loss in losses):
            yield words.plural(
                "{name} played {good} of {count} move perfectly, or very nearly.",
                "{name} played {good} of {count} moves perfectly, or very nearly.",
                len(losses),
                name=name,
                good=words.language.number(good),
            )


def _lessons(review: Review, states: list[whistle.State], words: Words) -> Passage:
    title = words.say("Moves to learn from")
    if not review.costliest:
        return Passage(title, paragraphs=[words.say("No move gave much away. Well played!")])
    remarks: list[Remark] = []
    for move in review.costliest:
        why = _why(move, states[move.move - 1], words)
        text = " ".join([_better(move, words), *why, *_chances(move, states[move.move], words)])
        remarks.append(Remark(move.move, words.say("Move {number}", number=move.move), text))
    fairness = words.say(
        "Each move is judged by what its player could know, and not by how it turned out."
    )
    return Passage(title, remarks, paragraphs=[fairness])


def _chances(move: JudgedMove, after: whistle.State, words: Words) -> Iterator[str]:
    """A guess is judged before the card is turned, but the graph shows the chance after that."""
    name, chance = words.seats[move.player], words.language.chance
    best, chosen = chance(move.value + move.loss), chance(move.value)
    if not isinstance(move.action, whistle.Guess):
        yield words.say(
            "{name}'s chance to win would have been {best} instead of {chosen}.",
            name=name,
            best=best,
            chosen=chosen,
        )
        return
    yield words.say(
        "Before the card was turned, {name}'s chance to win would have been {best} instead of "
        "{chosen}.",
        name=name,
        best=best,
        chosen=chosen,
    )
    if whistle.result(after):
        yield words.say("After it was turned, the race was over.")
    else:
        own = 1 - move.chance if move.player else move.chance
        yield words.say("After it was turned, the chance was {chance}.", chance=chance(own))


def _better(move: JudgedMove, words: Words) -> str:
    name = words.seats[move.player]
    match move.action:
        case whistle.Lay(card=card):
            return words.say(
                "{name} laid the {card}, but the {better} was a better card to lay.",
                name=name,
                card=card,
                better=move.better.card,
            )
        case whistle.Guess(number=number):
            return words.say(
                "{name} guessed {number}, but {better} was a better guess.",
                name=name,
                number=number,
                better=move.better.number,
            )
        case whistle.Whistle():
            return words.say("{name} whistled, but it was better to stop.", name=name)
    return words.say("{name} stopped, but it was better to whistle and go on.", name=name)


def _why(move: JudgedMove, before: whistle.State, words: Words) -> Iterator[str]:
    reasons = Reasons(whistle.view(before, move.player), words)
    yield from reasons.contra(move.action)
    yield from islice(reasons.pro(move.better), 1)
    if isinstance(move.action, whistle.Guess) and move.action.number == before.laid:
        yield words.say("The guess was right this time, but it was a gamble.")


def _skill_and_luck(review: Review, log: Log, words: Words) -> Passage:
    """Told for the winner, or in a race that was not run to its end, for whoever is ahead."""
    assert review.start is not None
    assert review.end is not None
    assert review.skill is not None
    assert review.luck is not None
    seat = 0 if review.end >= 0.5 else 1
    name, sign = words.seats[seat], (1, -1)[seat]
    start, end = (round(100 * (seat + sign * chance)) for chance in (review.start, review.end))
    skill = round(100 * sign * review.skill)
    luck = end - start - skill  # So that the rounded figures add up too.

    def change(points: int) -> str:
        return ("+" if points > 0 else "") + words.language.percent(points / 100)

    last = words.say("At the end"), words.language.percent(1)
    if not review.result:
        when = words.say("When the race was stopped") if log.stopped else words.say("Now")
        last = when, words.language.chance(end / 100)
    figures = [
        (words.say("{name}'s chance at the start", name=name), words.language.chance(start / 100)),
        (words.say("Skill"), change(skill)),
        (words.say("Luck"), change(luck)),
        last,
    ]
    verdict = " ".join(_verdict(review.skill, review.luck, words))
    return Passage(words.say("Skill and luck"), (), figures, [verdict] if review.moves else [])


def _verdict(skill: float, luck: float, words: Words) -> Iterator[str]:
    abler, luckier = (None if abs(n) < _EVEN else words.seats[n < 0] for n in (skill, luck))
    if abler is None:
        yield words.say("Both chose their moves about equally well.")
    else:
        yield words.say("{name} made the better choices this time.", name=abler)
    if luckier is None:
        yield words.say("Luck was about even.")
    elif luckier == abler:
        yield words.say("Luck was on {name}'s side too.", name=luckier)
    else:
        yield words.say("Luck was on {name}'s side.", name=luckier)
