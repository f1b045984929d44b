"""Observations as the sum of a row for the turn and a row for the board.

No entry depends on both halves. So an observation is that of its turn on board 0, plus what its
board changes. Adding two rows of bytes and converting the sum is about three times as fast as
writing each entry into an array of floats.
"""

from functools import lru_cache

import numpy as np

from piggyrules.batch.whistle.board_table import BoardTable
from piggyrules.batch.whistle.turn_table import TurnTable
from piggyrules.encoding.layout import Array, Codes, Indices
from piggyrules.encoding.whistle import WhistleLayout
from piggyrules.whistle.state import Setup

_MOST_ENTRIES = 2**22
_GAMES_AT_ONCE = 4096  # Their bytes stay in the cache, so a large batch is up to a third faster.


class ObservationTable:
    """Each turn and each board has a row for each seat, and before these one for a spectator."""

    def __init__(self, setup: Setup, turns: TurnTable, boards: BoardTable) -> None:
        layout = WhistleLayout(setup.variant, setup.players)
        self._boards, self._rows_each = boards, np.array(1 + setup.players, np.intp)

        def rows(turn: Codes | int, board: Codes | int) -> Codes:
            viewers, turn, board = np.broadcast_arrays(np.arange(-1, setup.players), turn, board)
            halves = turns.spell(turn.ravel()), boards.spell(board.ravel())
            return layout.observe_all(viewers.ravel(), *halves, setup.spares).astype(np.int8)

        by_turn = rows(np.arange(len(turns.keys))[:, None], 0)
        by_board = rows(0, boards.codes()[:, None])
        by_board -= np.resize(rows(0, 0), by_board.shape)
        # Seat 0 moves to row 0, so that a viewer's number can be added as it is.
        self._by_turn, self._by_board = np.roll(by_turn, -1, axis=0), np.roll(by_board, -1, axis=0)

    def observe(self, viewers: Indices, turns: Indices, boards: Codes) -> Array:
        if len(viewers) <= _GAMES_AT_ONCE:
            return self._sums(viewers, turns, boards).astype(np.float32)
        out = np.empty((len(viewers), self._by_turn.shape[1]), np.float32)
        for first in range(0, len(out), _GAMES_AT_ONCE):
            games = slice(first, first + _GAMES_AT_ONCE)
            out[games] = self._sums(viewers[games], turns[games], boards[games])
        return out

    def _sums(self, viewers: Indices, turns: Indices, boards: Codes) -> Codes:
        sums = self._look_up(self._by_turn, turns, viewers)
        sums += self._look_up(self._by_board, self._boards.rows(boards), viewers)
        return sums

    def _look_up(self, table: Codes, halves: Indices, viewers: Indices) -> Codes:
        rows = halves * self._rows_each
        rows += viewers
        return table.take(rows, axis=0, mode="wrap")


@lru_cache(maxsize=8)
def observation_table(
    setup: Setup, turns: TurnTable, boards: BoardTable
) -> ObservationTable | None:
    """``None`` if it would be too large, or an entry might not fit in a byte."""
    high = WhistleLayout(setup.variant, setup.players).high
    entries = (len(turns.keys) + len(boards.codes())) * (setup.players + 1) * len(high)
    fits = entries <= _MOST_ENTRIES and high.max() <= np.iinfo(np.int8).max
    return ObservationTable(setup, turns, boards) if fits else None
