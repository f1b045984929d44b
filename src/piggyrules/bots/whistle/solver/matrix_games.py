"""Solve many small zero-sum matrix games at once, by the simplex method."""

from fractions import Fraction
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# What either player of one game may leave on the table. Errors add up along a race.
_TOLERANCE = 1e-13
_FLOAT_PIVOTS = 200


def equilibria(payoffs: Floats) -> tuple[Floats, Floats]:
    """The best mixes of rows and of columns for a stack of games, whose row player maximizes."""
    low = payoffs.min(axis=(1, 2), keepdims=True)
    span = payoffs.max(axis=(1, 2), keepdims=True) - low
    positive = 1 + (payoffs - low) / np.where(span > 0, span, 1)
    with np.errstate(all="ignore"):
        rows, columns = _simplex(positive, exact=False)
        slack = row_values(payoffs, columns).max(axis=1) - column_values(payoffs, rows).min(axis=1)
    # Rounding can derail a nearly degenerate game. Those few are done again in fractions.
    derailed = ~(slack <= _TOLERANCE)
    if derailed.any():
        fractions = np.frompyfunc(Fraction, 1, 1)(positive[derailed])
        rows[derailed], columns[derailed] = _simplex(fractions, exact=True)
    return rows, columns


def row_values(payoffs: Floats, columns: Floats) -> Floats:
    """What each row gets against a mix of columns."""
    values: Floats = (payoffs * columns[..., None, :]).sum(axis=-1)
    return values


def column_values(payoffs: Floats, rows: Floats) -> Floats:
    """What each column pays against a mix of rows."""
    return row_values(payoffs.swapaxes(-1, -2), rows)


def _simplex(payoffs: NDArray[Any], *, exact: bool) -> tuple[Floats, Floats]:
    """Maximize ``sum(y)`` under ``payoffs @ y <= 1``: ``y`` mixes the columns, its dual the rows.

    The variables are labelled with the columns first, and then the rows' slacks.
    """
    games, height, width = payoffs.shape
    tableau = np.ones((games, height + 1, width + 1), payoffs.dtype)
    tableau[:, :-1, :-1], tableau[:, -1, :-1], tableau[:, -1, -1] = payoffs, -1, 0
    free = np.tile(np.arange(width), (games, 1))
    basic = np.tile(np.arange(width, width + height), (games, 1))
    zero, no_label = 0 if exact else 1e-14, width + height

    live = np.arange(games)
    for _ in count() if exact else range(_FLOAT_PIVOTS):
        live = live[(tableau[live, -1, :-1] < -zero).any(axis=1)]
        if not len(live):
            break
        # Bland's rule: of all candidates take the lowest label, so that no game goes in circles.
        part = tableau[live]
        column = np.where(part[:, -1, :-1] < -zero, free[live], no_label).argmin(axis=1)
        entries = part[np.arange(len(live)), :-1, column]
        usable = entries > zero
        ratios = np.where(usable, part[:, :-1, -1] / np.where(usable, entries, 1), np.inf)
        tight = ratios == ratios.min(axis=1, keepdims=True)
        row = np.where(tight, basic[live], no_label).argmin(axis=1)
        tableau[live] = _pivot(part, row, column)
        free[live, column], basic[live, row] = basic[live, row], free[live, column]

    rows, columns = np.zeros((2, games, width + height))
    np.put_along_axis(rows, free, tableau[:, -1, :-1], axis=1)
    np.put_along_axis(columns, basic, tableau[:, :-1, -1], axis=1)
    return _mix(rows[:, width:]), _mix(columns[:, :width])


def _pivot(tableau: NDArray[Any], row: NDArray[np.intp], column: NDArray[np.intp]) -> NDArray[Any]:
    """Exchange the basic variable of ``row`` and the free one of ``column``, in each game."""
    each = np.arange(len(tableau))
    pivot = tableau[each, row, column][:, None]
    across, down = tableau[each, row] / pivot, tableau[each, :, column]
    tableau -= down[:, :, None] * across[:, None, :]
    tableau[each, row] = across
    tableau[each, :, column] = -down / pivot
    tableau[each, row, column] = 1 / pivot[:, 0]
    return tableau


def _mix(weights: Floats) -> Floats:
    """Probabilities in proportion to the weights, less the dust that rounding leaves."""
    weights = np.where(weights > 1e-14, weights, 0)
    mix: Floats = weights / weights.sum(axis=1, keepdims=True)
    return mix
