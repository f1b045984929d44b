"""What the bots know of whistle."""

from functools import partial

from piggyrules.bots.advice.reviews import Reviewer
from piggyrules.bots.protocol import BotsPart, BuiltIn
from piggyrules.bots.simulation.series import Seatless
from piggyrules.bots.whistle.advice.coach import coach
from piggyrules.bots.whistle.advice.judging import judge
from piggyrules.bots.whistle.advice.reasons import advise
from piggyrules.bots.whistle.players import levels, perfect, plans
from piggyrules.bots.whistle.simulation.seatless import play_races
from piggyrules.bots.whistle.solver import solution

PART = BotsPart(
    players={
        **{
            name: BuiltIn(partial(levels.Player, impulse), plans.KNOWN_KEYS)
            for name, impulse in levels.IMPULSES.items()
        },
        "perfect": BuiltIn(perfect.Perfect, solution.KNOWN_KEYS, most_players=2),
    },
    advise=advise,
    reviewer=Reviewer(judge, coach),
    seatless=Seatless({"random", "perfect"}, play_races),
)
