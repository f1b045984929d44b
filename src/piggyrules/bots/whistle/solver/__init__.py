"""The NumPy half of :func:`piggyrules.bots.solve`.

A position is a *board* (piglets and apples) and a *stage* of a turn (who is active, the phase, the
face-up cards). The moves between them come from the tables of ``piggyrules.batch.whistle``.
"""
