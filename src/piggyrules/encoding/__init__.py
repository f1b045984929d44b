"""Action numbers and observations, for batches and adapters alike. It needs NumPy."""
