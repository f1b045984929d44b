"""Judge the moves of a race by its solution."""

from math import fsum

from piggyrules import engine, whistle
from piggyrules.bots.advice.reviews import JudgedMove, Review
from piggyrules.bots.whistle.solver.cache import solution_for
from piggyrules.bots.whistle.solver.solution import KNOWN_KEYS, Solution
from piggyrules.core.errors import SetupError
from piggyrules.logs import Log, Step, replay
from piggyrules.logs.replaying import last_state

_ROUNDING = 1e-10  # Actions that are equally good differ by less.


def judge(log: Log) -> Review:
    """Each move changes seat 0's chance by what it loses, and a guess by luck as well."""
    result = engine.result(last_state(log))  # A bad log is refused before any time is spent.
    state = log.setup.start()
    KNOWN_KEYS.check(state.setup.variant)  # Below, only size and players leave a race unsolved.
    try:
        solution = solution_for(whistle.view(state, None))
    except SetupError as error:
        return Review("whistle", result, unsolved=str(error))
    start = chance = solution.value(state)
    moves, skill, luck = [], [], []
    for step in replay(log):
        move = _judged(solution, state, step)
        skill.append(move.loss if move.player == 1 else -move.loss)
        if isinstance(step.action, whistle.Guess):
            luck.append(move.chance - chance - skill[-1])
        moves.append(move)
        state, chance = step.state, move.chance
    return Review("whistle", result, start, fsum(skill), fsum(luck), chance, tuple(moves))


def _judged(solution: Solution, before: whistle.State, step: Step) -> JudgedMove:
    action, view = step.action, whistle.view(before, step.action.player)
    values, policy = solution.action_values(view), solution.policy(view)
    loss, better = max(values.values()) - values[action], None
    if loss < _ROUNDING:
        loss = 0.0
    else:
        better = max(policy, key=policy.__getitem__)
    assert isinstance(step.state, whistle.State)
    chance = solution.value(step.state)
    return JudgedMove(step.number, action.player, action, values[action], loss, better, chance)
