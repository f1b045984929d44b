"""A port for the tests of ``spec/check.py --port``, written from spec/PROTOCOL.md.

It borrows the library's rules. Its argument, if any, names a way to go wrong.
"""

import json
import subprocess
import sys
import time

import piggyrules as pr

SETUP_KEYS = {"format", "version", "game", "variant", "players", "seed", "options"}
WHISTLE_ACTIONS = {"lay", "guess", "whistle", "end_turn"}


def plain(values):
    return [pr.to_dict(value) for value in values]


def viewers(state):
    return [*range(state.setup.players), None]


def position(state):
    return {
        "state": {k: v for k, v in pr.to_dict(state).items() if k not in SETUP_KEYS},
        "legal_actions": plain(pr.legal_actions(state)),
        "to_act": pr.to_act(state),
        "result": pr.result(state) and pr.to_dict(pr.result(state)),
        "views": plain(pr.view(state, viewer) for viewer in viewers(state)),
    }


def new_game(variant, players, seed, options):
    try:
        state = pr.new_game(pr.variant_from_dict(variant), players, seed=seed, **options)
    except pr.VariantError:
        return None, {"refused": "variant"}
    except pr.SetupError:
        return None, {"refused": "setup"}
    saved = pr.to_dict(state)
    return state, {"variant": saved["variant"], "options": saved["options"], **position(state)}


def apply(state, action):
    game = "whistle" if action["action"] in WHISTLE_ACTIONS else "pearls"
    try:
        state, events = pr.apply(state, pr.action_from_dict(action, game))
    except pr.IllegalAction as refusal:
        return state, {"refused": refusal.code}
    redacted = [plain(pr.redact(events, viewer)) for viewer in viewers(state)]
    return state, {"events": plain(events), "redacted": redacted, **position(state)}


def spoiled(answer, flaw):
    """The line that a flawed port writes when a card has been laid."""
    match flaw:
        case "leaks":
            answer["redacted"][-1] = answer["events"]
        case "floats":
            answer["to_act"] = [float(seat) for seat in answer["to_act"]]
        case "says-more":
            answer["state"]["round"] = 1
        case "crashes":
            sys.exit("out of \x1b[31mapples")
        case "hangs":
            # The child holds the pipes open, as the program under a wrapper script does.
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
            print("child", child.pid, file=sys.stderr, flush=True)
            time.sleep(600)
        case "chatters":
            return "laying a card"
        case "gives-up":
            answer = {"error": "not yet written"}
    return json.dumps(answer)


def main(flaw=None):
    state = None
    for line in sys.stdin.buffer:
        request = json.loads(line)
        is_new = request.pop("ask") == "new_game"
        state, answer = new_game(**request) if is_new else apply(state, **request)
        is_laid = answer.get("state", {}).get("laid")
        print(spoiled(answer, flaw) if is_laid else json.dumps(answer), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
