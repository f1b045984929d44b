"""What every game has. Users import the public parts from ``piggyrules``."""
