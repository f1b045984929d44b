"""Opponents, the exact solution of two-player whistle, and simulation."""

from piggyrules.bots.protocol import Bot
from piggyrules.bots.report import Report
from piggyrules.bots.seat import Seat
from piggyrules.bots.simulation import simulate
from piggyrules.bots.whistle.solution import Solution, solve

__all__ = ["Bot", "Report", "Seat", "Solution", "simulate", "solve"]
