"""The games in PettingZoo, Gymnasium and OpenSpiel. Each has a module and an extra of its name."""
