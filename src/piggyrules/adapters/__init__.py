"""The games in PettingZoo, Gymnasium and OpenSpiel. Each has a module, and an extra, of its name.

What the adapters know of a game is in the folder of its name, which offers a ``Layout`` (see
``encoding/layout.py``) and a ``Tree`` (see ``trees.py``). A game that can be played in batches also
offers a ``Lineup`` of the bots that can play them.
"""
