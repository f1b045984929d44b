"""Take a move back: in memory, and in a game that is being recorded."""

import tempfile
from pathlib import Path

import piggyrules as pr
from piggyrules import whistle

moves: list[whistle.Action] = [whistle.Lay(player=0, card=3), whistle.Guess(player=1, number=6)]

# A state never changes, so to undo is to go back to an earlier one.
history = [pr.new_game("whistle", players=2)]
for action in moves:
    history.append(pr.apply(history[-1], action)[0])
print("after the guess:", history[-1].positions)
history.pop()
print("after the undo: ", history[-1].positions)

# A recorder cuts its log back too.
with tempfile.TemporaryDirectory() as folder:
    log = Path(folder, "game.jsonl")
    with pr.Recorder.create(log, history[0]) as recorder:
        for action in moves:
            recorder.apply(action)
        # The guess showed seat 1 the card, so take back the card as well.
        recorder.rewind(recorder.moves - 2)
        recorder.apply(whistle.Lay(player=0, card=5))
    print("the log now has:", *pr.read_log(log).actions)
