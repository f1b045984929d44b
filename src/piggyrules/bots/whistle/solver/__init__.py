"""The exact solution of two-player whistle. Only ``solution`` and ``cache`` load without NumPy."""
