"""Find a bot by its name, and seat it."""
