"""Bots with one habit each, also for use as ``tests.bots.players:NAME``."""

import os

from piggyrules import pearls, whistle


class First:
    def act(self, view, events, rng):
        return view.legal_actions[0]


class Idle:
    def act(self, view, events, rng):
        return None


class Impostor:
    def act(self, view, events, rng):
        return pearls.Claim(1 - view.viewer, 0)


class Chatty:
    def act(self, view, events, rng):
        return "lay 3"


class Cheat:
    def act(self, view, events, rng):
        return whistle.Lay(view.viewer, 99)


class Buggy:
    def act(self, view, events, rng):
        return 1 / 0


class Fatal:
    def act(self, view, events, rng):
        os._exit(1)
