"""What a check finds when it fails."""

from collections.abc import Iterable


class Failure(Exception):
    """A check does not hold."""


class Counterexample(Failure):
    """A claim that does not hold, and the moves that show it."""

    def __init__(self, problem: str, moves: Iterable[str], details: Iterable[str] = ()) -> None:
        story = [f"{number:4}. {move}" for number, move in enumerate(moves, 1)]
        heading = "Counterexample:" if story else "Counterexample: the first state"
        super().__init__("\n".join([problem, heading, *story, *details]))
