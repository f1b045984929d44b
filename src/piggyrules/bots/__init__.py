"""Opponents, hints, the exact solution of two-player whistle, reviews, and simulation."""

from piggyrules.bots.advice.hints import Hint, hint
from piggyrules.bots.advice.reviews import Finding, JudgedMove, Review, review
from piggyrules.bots.players.seat import Seat
from piggyrules.bots.protocol import Bot
from piggyrules.bots.simulation.report import Report
from piggyrules.bots.simulation.running import simulate
from piggyrules.bots.whistle.solver.solution import Solution, solve

__all__ = [
    "Bot",
    "Finding",
    "Hint",
    "JudgedMove",
    "Report",
    "Review",
    "Seat",
    "Solution",
    "hint",
    "review",
    "simulate",
    "solve",
]
