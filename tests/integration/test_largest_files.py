"""The limits that take long to reach. ``tests/test_limits.py`` has the others."""

import gzip
import io
import tracemalloc

import pytest

import piggyrules as pr
from piggyrules.cli import main
from tests.fuzz.targets import play_on
from tests.samples import HEADER, LAY, case, random_moves

SETUP = pr.new_game("whistle", 2).setup


def test_a_million_moves():
    text = f"{HEADER}\n" + f"{LAY}\n" * 1_000_000
    result = '{"result": {"winners": [0], "scores": [4, 0]}}\n'
    log = pr.read_log(io.BytesIO((text + result).encode()))
    assert len(log.actions) == 1_000_000
    for more in f"{LAY}\n", f"{LAY}\n" * 2:
        with pytest.raises(pr.LogError, match=r"line 1000002: .* 1,000,000 moves"):
            pr.read_log(io.BytesIO((text + more).encode()))
    with pytest.raises(pr.LogError, match="1,000,000 moves"):
        pr.Log(SETUP, log.actions + log.actions[:1])


def test_the_limit_of_moves_holds_for_each_game_and_not_for_the_file():
    game = (f"{HEADER}\n" + f"{LAY}\n" * 600_000).encode()
    logs = pr.read_logs(io.BytesIO(gzip.compress(game * 2 + game + game[len(HEADER) :], 1)))
    assert [len(next(logs).actions) for _ in range(2)] == [600_000] * 2
    with pytest.raises(pr.LogError, match=r"line 2200005: .* 1,000,000 moves"):
        next(logs)


def test_a_game_that_unpacks_to_128_mib():
    line = f"{LAY}\n".encode().rjust(1 << 20)
    fits = gzip.compress(f"{HEADER}\n".encode().rjust(1 << 20)) + gzip.compress(line) * 127
    assert len(pr.read_log(io.BytesIO(fits)).actions) == 127
    with pytest.raises(pr.LogError, match="128 MiB"):
        pr.read_log(io.BytesIO(fits + gzip.compress(b"\n")))


def test_a_log_that_would_unpack_to_more_is_not_packed(tmp_path):
    log = pr.Log(SETUP, [pr.whistle.Lay(0, 10**1999)] * 70_000)
    with pytest.raises(pr.LogError, match="128 MiB"):
        pr.write_log(log, tmp_path / "game.jsonl.gz")
    assert list(tmp_path.iterdir()) == []


def test_checking_ten_times_as_many_games_takes_no_more_memory(tmp_path, capsys):
    good = pr.dump_log(case("whistle-2"))

    def peak(games):
        path = tmp_path / f"{games}.jsonl.gz"
        path.write_bytes(gzip.compress((good * (games - 1) + f"{HEADER}\n{LAY}\n{LAY}").encode()))
        tracemalloc.start()
        try:
            assert main(["check", str(path)]) == 1
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(2)  # Imports, and fills the caches.
    # The read buffers vary by some 200 KB. Keeping 200 bytes of each game would exceed this.
    assert peak(3000) - peak(300) < 2700 * 200
    assert "game 3000: move 2 is illegal" in capsys.readouterr().err


COLORS = [f"{n:x}" + "'\"" * 11 + "\\" for n in range(12)]  # Quotes are the worst to write.
LARGEST = [
    {
        "game": "whistle",
        "track": 1000,
        "feed_boxes": list(range(boxes)),
        "piglets": 8,
        "apples_per_box": 1000,
        "apples_to_win": 100,
        "cards": list(range(980, 1000)),
    }
    for boxes in (1, 994)
] + [
    {
        "game": "pearls",
        "display": 10,
        "colors": COLORS,
        "joker": "j" * 24,
        "cards_in_play": dict.fromkeys(range(2, 9), 200),
        "tiles": [{"pearls": [COLORS[n // 12**k % 12] for k in (0, 0, 1, 2)]} for n in range(500)],
        "cards": [{"pearls": COLORS, "points": 1000 - n} for n in range(200)],
    }
]


@pytest.mark.parametrize("data", LARGEST, ids=["one box", "most boxes", "pearls"])
def test_the_largest_variants_are_saved_played_and_logged(data, tmp_path):
    variant = pr.variant_from_dict(data)
    assert pr.parse_variant(pr.dump_variant(variant)) == variant
    start = pr.new_game(variant, 8, seed=1)
    actions, states = zip(*random_moves(start, 3000), strict=True)
    assert variant.game == "pearls" or pr.result(states[-1])
    play_on(states[-1])
    pr.write_log(pr.Log(start.setup, actions), tmp_path / "g.jsonl")
    assert tuple(step.state for step in pr.replay(pr.read_log(tmp_path / "g.jsonl"))) == states
