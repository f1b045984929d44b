"""The games in PettingZoo and in OpenSpiel. Each host has a module, and an extra, of its name.

What the adapters know of a game is in the folder of its name, which offers a ``Layout`` (see
``layouts.py``) and a ``Tree`` (see ``trees.py``).
"""
