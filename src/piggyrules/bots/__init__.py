"""Opponents, the exact solution of two-player whistle, and simulation."""

from piggyrules.bots.solution import Solution, solve

__all__ = ["Solution", "solve"]
