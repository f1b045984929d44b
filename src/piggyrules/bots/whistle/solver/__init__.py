"""The NumPy half of :func:`piggyrules.bots.solve`.

A position is a *board* (piglets and apples) and a *stage* of a turn (who is active, the phase, the
face-up cards). Where a piglet goes depends on the board alone, and what becomes of the cards on the
stage alone. So a few thousand calls of the reducer give the moves of a million positions.
"""
