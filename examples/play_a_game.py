"""Play a game of whistle with random moves, and tell it as a spectator would see it."""

import random

import piggyrules as pr
from piggyrules import render

names = ["Red", "Blue"]
rng = random.Random(1)
state = pr.new_game("whistle-quick", players=2)

while pr.result(state) is None:
    action = rng.choice(pr.legal_actions(state))
    state, events = pr.apply(state, action)
    # Pass a seat's number instead of None to see what that player may know.
    print(*render.tell(pr.redact(events, None), pr.view(state, None), names=names))

print()
print(render.to_text(pr.view(state, None), names=names))
