"""What a match costs as it grows, and how a bot plays that is seated anew for each move."""

from collections.abc import Iterator
from random import Random

import piggyrules as pr
from benchmarks.timing import cpu_seconds, interleave, ratios, spread
from piggyrules import bots, pearls

MOVES = (pearls.Dig(0, 0), pearls.PutBack(0))
REPEATS = 500
GAMES_PER_ROUND = 20


def long_log(moves: int) -> pr.Log:
    return pr.Log(pr.new_game("pearls", 2, seed=1).setup, MOVES * (moves // 2))


def report(rounds: int) -> Iterator[str]:
    yield from costs(rounds)
    yield ""
    yield from bot_strength(rounds * GAMES_PER_ROUND)


def costs(rounds: int) -> Iterator[str]:
    short, long = (pr.Match.from_log(long_log(moves)) for moves in (10, 100_000))

    def apply():
        state = short.state
        for action in MOVES * REPEATS:
            state, _ = pr.apply(state, action)

    def play(match):
        for action in MOVES * REPEATS:
            match, _ = match.play(action, seat=0, seen=match.version)

    def update(match):
        for _ in MOVES * REPEATS:
            match.update(0, since=match.version - 1)

    yield "| `Match` | At move 10, in calls of `apply` | At move 100,000, relative to move 10 |"
    yield "|---|---|---|"
    for label, use in ("`play`", play), ("`update`, one move behind", update):
        work = {"apply": apply, "short": lambda f=use: f(short), "long": lambda f=use: f(long)}
        times = interleave({name: cpu_seconds(job) for name, job in work.items()}, rounds)
        cost = spread(ratios(times["short"], times["apply"]))
        yield f"| {label} | {cost} | {spread(ratios(times['long'], times['short']))} |"


def share_of_the_win(game: int, seating: str) -> float:
    """One game of pearls against a kept ``smart``, in which the seats act in random order."""
    match, rng, ours = pr.Match.start(pr.new_game("pearls", 2, seed=game)), Random(game), game % 2
    seats = [bots.Seat("smart", match.state.setup, seat, seed=game) for seat in (0, 1)]
    while due := pr.to_act(match.state):
        seat = rng.choice(due)
        if seat == ours and seating != "kept":
            seats[seat] = bots.Seat("smart", match.state.setup, seat, seed=rng.getrandbits(64))
            if seating == "told":
                seats[seat].observe(match.update(seat).events)
        if action := seats[seat].act(match.state):
            match, step = match.play(action)
            for bot in seats:
                bot.observe(step.events)
    winners = pr.result(match.state).winners
    return (ours in winners) / len(winners)


def bot_strength(games: int) -> Iterator[str]:
    yield f"| `smart` in pearls | Won, of {games:,} games |"
    yield "|---|---|"
    labels = {
        "kept": "Kept for the whole game",
        "told": "Seated anew for each move, with the match's events",
        "blank": "Seated anew for each move, with no events",
    }
    for seating, label in labels.items():
        share = sum(share_of_the_win(game, seating) for game in range(games)) / games
        yield f"| {label} | {share:.0%} ± {1.96 * (share * (1 - share) / games) ** 0.5:.0%} |"
