"""Opponents, the exact solution of two-player whistle, reviews, and simulation."""

from piggyrules.bots.protocol import Bot
from piggyrules.bots.report import Report
from piggyrules.bots.reviews import Finding, JudgedMove, Review, review
from piggyrules.bots.seat import Seat
from piggyrules.bots.simulation import simulate
from piggyrules.bots.whistle.solution import Solution, solve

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
