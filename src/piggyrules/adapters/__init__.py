"""Both games in PettingZoo and in OpenSpiel. Each host has a module, and an extra, of its name."""
