"""What must hold for any bytes: only our own errors come out, and whatever loads is playable."""

import io
import json
import warnings

import piggyrules as pr
from piggyrules.formats.variant_files import read_variant
from piggyrules.logs.writing import header_line
from piggyrules.sheets import is_sheet
from tests.samples import CASES, DATA, random_moves, states_of
from tests.sheets.sheets import PEARLS, TINY, WHISTLE


def play_on(state):
    pr.check_invariants(state)
    last = state
    for _, last in random_moves(state, 12):
        pr.check_invariants(last)
    assert pr.state_from_dict(json.loads(json.dumps(pr.to_dict(last)))) == last
    seen = pr.view(last, 0)
    assert pr.view_from_dict(pr.to_dict(seen), seen.variant) == seen


def refused(error):
    assert str(error).isprintable()
    assert len(str(error)) < 10_000
    return False


def variant(data):
    """Each target gives whether the input loaded."""
    try:
        with warnings.catch_warnings(action="ignore"):
            loaded, _ = read_variant(io.BytesIO(data), "fuzz.yaml")
    except pr.VariantError as error:
        return refused(error)
    assert pr.parse_variant(pr.dump_variant(loaded)) == loaded
    players = max(loaded.cards_in_play) if loaded.game == "pearls" else 2
    play_on(pr.new_game(loaded, players, seed=0))
    return True


def log(data):
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            loaded = pr.read_log(io.BytesIO(data), recover=len(data) % 2 == 0)
        last = states_of(loaded)[-1]
    except pr.LogError as error:
        return refused(error)
    again = pr.read_log(io.BytesIO(header_line(loaded)))
    assert (again.setup, again.names, again.meta) == (loaded.setup, loaded.names, loaded.meta)
    play_on(last)
    return True


def sheet(data):
    is_sheet(data.decode(errors="replace"))
    try:
        with warnings.catch_warnings(action="ignore"):
            loaded = pr.read_sheet(io.BytesIO(data))
    except pr.LogError as error:
        return refused(error)
    last = states_of(loaded)[-1]
    again = pr.read_log(io.BytesIO(header_line(loaded)))
    assert (again.setup, again.names, again.meta) == (loaded.setup, loaded.names, loaded.meta)
    assert pr.result(last) == loaded.result
    play_on(last)
    return True


def state(data):
    try:
        plain = json.loads(data)
    except (ValueError, RecursionError):  # Parsing the JSON is the caller's part.
        return False
    try:
        loaded = pr.state_from_dict(plain)
    except pr.FormatError as error:
        return refused(error)
    play_on(loaded)
    return True


def corpus(target):
    """Good and nearly good inputs to start from."""
    inputs = DATA / "inputs"
    small = [pr.read_log(path) for path in CASES if path.name != "pearls-3.jsonl"]
    if target is variant:
        dumps = [pr.dump_variant(log.setup.variant).encode() for log in small]
        files = [path.read_bytes() for path in sorted(inputs.rglob("*.yaml"))]
        return [*dumps, *files, b"game: pearls\njoker: white\nkeep: all\n"]
    if target is sheet:
        files = [*(DATA / "sheets").glob("*.yaml"), *DATA.glob("stored/*/*-sheet.yaml")]
        turns = TINY.replace("  display: 2", "  display: 2\n  take_turns: yes")
        begun = [text[: text.rindex("  - ")] for text in (WHISTLE, PEARLS)]
        texts = [TINY, turns, *begun, f"{WHISTLE}winner: Ann\nmeta: {{a: [b]}}\nversion: 1"]
        return [*(path.read_bytes() for path in sorted(files)), *map(str.encode, texts)]
    if target is log:
        files = [path.read_bytes() for path in sorted(inputs.rglob("*.jsonl"))]
        return files + [b"".join(path.read_bytes().splitlines(True)[:26]) for path in CASES]
    states = [saved for log in small for saved in states_of(log)[::-5]]
    return [json.dumps(pr.to_dict(saved)).encode() for saved in states]


TARGETS = {"variant": variant, "log": log, "sheet": sheet, "state": state}

# Words that mean something to one of the readers.
TOKENS = [
    *b"null ~ true no NaN -1 0 1 2 7 1.5 4.0 1e999 010 1000 99999999999999999999 [] {}".split(),
    *rb'" \" , : [ ] { } - # &a *a !!str %YAML --- ? | > \ud800 \U00110000 \u0000'.split(),
    *b"over tidy search guess decide lay all none one count joker pearls whistle".split(),
    *b"options starts spares first_player seed names meta result winners scores".split(),
    *b"troughs claim slot dealt keep winner Ann Ben + / ( ) (2) 1/1 mud white red+red".split(),
    *(b"\n", b"\r", b"\t", b"\0", b"\xff\xfe", b"\xef\xbb\xbf", b"\xc2\xa0", b"\xe2\x80\xa8"),
]
