"""Put a game of pearls aside and go on with it later: as a saved state, and as a log."""

import json
import tempfile
from pathlib import Path

import piggyrules as pr
from piggyrules import pearls

first = pr.new_game("pearls", players=2, seed=1)  # Leave the seed out in a real game.

with tempfile.TemporaryDirectory() as folder:
    # A saved state is one moment of a game, with no history.
    save = Path(folder, "save.json")
    state, _ = pr.apply(first, pearls.Dig(player=0, spot=2))
    save.write_text(json.dumps(pr.to_dict(state)), encoding="utf-8")

    loaded = pr.state_from_dict(json.loads(save.read_text(encoding="utf-8")))
    print("loaded: seat 0 holds", pr.view(loaded, 0).hands[0])

    # A log is every move. Each is on disk as soon as it is made, so a crash loses none.
    log = Path(folder, "game.jsonl")
    with pr.Recorder.create(log, first, names=["Red", "Blue"]) as recorder:
        recorder.apply(pearls.Dig(player=0, spot=2))

    with pr.Recorder.resume(log) as recorder:
        print("resumed at the same state:", recorder.state == loaded)
        recorder.apply(pearls.PutBack(player=0))

    for step in pr.replay(pr.read_log(log)):
        print(f"move {step.number}: {step.action}")
