"""What a result is worth to each seat, in every host."""

from piggyrules.core.game import Result


def payoffs(result: Result | None, players: int) -> list[float]:
    """They add up to 0. A sole winner gets 1, and a loser's loss does not depend on ties."""
    if result is None:
        return [0.0] * players
    winners = len(result.winners)
    gain, loss = (players - winners) / winners / (players - 1), -1 / (players - 1)
    return [gain if seat in result.winners else loss for seat in range(players)]
