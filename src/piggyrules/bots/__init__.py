"""Opponents, the exact solution of two-player whistle, reviews, and simulation."""

from piggyrules.bots.advice.reviews import Finding, JudgedMove, Review, review
from piggyrules.bots.players.seat import Seat
from piggyrules.bots.protocol import Bot
from piggyrules.bots.simulation.report import Report
from piggyrules.bots.simulation.running import simulate
from piggyrules.bots.whistle.solver.solution import Solution, solve

__all__ = [
    "Bot",
    "Finding",
    "JudgedMove",
    "Report",
    "Review",
    "Seat",
    "Solution",
    "review",
    "simulate",
    "solve",
]
