"""Files far outside each limit. The tests check their refusal, and the benchmark times it."""

import gzip
from pathlib import Path
from typing import NamedTuple

_HEADER = (
    '{"format": "piggyrules-log", "version": 1, "variant": "pearls", "players": 2, "seed": "%s"}\n'
)
_LOG = _HEADER % 1
_MOVE = '{"action": "stow", "player": 0, "at": 1798165432.125}\n'


class Oversized(NamedTuple):
    says: str
    """What the refusal must name."""
    start: str
    filling: str = ""
    times: int = 0
    padded: bool = False
    """Whether zeros follow, up to 2 GB: more than the cap on memory, yet no room on disk."""


# A name that ends in .gz is packed, and repeats its filling until it unpacks to this many bytes.
UNPACKED = 4_000_000_000


FAR_OUTSIDE = {
    "size.yaml": Oversized("256 KiB", "game: whistle\n", "# comment\n", 100_000, padded=True),
    "nesting.yaml": Oversized("16 deep", "game: whistle\ncards: ", "[", 250_000),
    "track.yaml": Oversized("2 to 1,000", "game: whistle\ntrack: 1", "0", 1000),
    "count.yaml": Oversized("1 to 500", "game: pearls\ntiles: [{pearls: [], count: 999999999999}]"),
    "entries.yaml": Oversized("'cards' has more entries", "game: whistle\ncards: [", "1,", 130_000),
    "line.jsonl": Oversized("1 MiB", _LOG, " ", 2_000_000, padded=True),
    "nesting.jsonl": Oversized("16 deep", _LOG + '{"a": ', "[", 1_000_000),
    "moves.jsonl": Oversized("1,000,000 moves", _LOG, _MOVE, 2_000_000, padded=True),
    "seed.jsonl": Oversized("1,024 characters", _HEADER % ("x" * 1_000_000)),
    "size.yaml.gz": Oversized("256 KiB", "game: whistle\n", "# comment\n", 400_000),
    "sheet.yaml.gz": Oversized("256 KiB", "players: [A, B]\nturns:\n", "- A: 1/1\n", 400_000),
    "line.jsonl.gz": Oversized("1 MiB", _LOG, " ", 4_000_000),
    "moves.jsonl.gz": Oversized("1,000,000 moves", _LOG, _MOVE, 80_000),
    "blank-lines.jsonl.gz": Oversized("3,000,000 lines", _LOG, "\n", 4_000_000),
    "long-lines.jsonl.gz": Oversized("128 MiB", _LOG, " " * 1_000_000 + _MOVE, 4),
    "bad-lines.jsonl.gz": Oversized("1,000,000 moves", _LOG, "oops\n", 800_000),
}


def write_far_outside(name: str, folder: Path) -> Path:
    _, start, filling, times, padded = FAR_OUTSIDE[name]
    path = folder / name
    if path.suffix == ".gz":
        part = (filling * times).encode()
        parts = gzip.compress(part) * (UNPACKED // len(part))
        path.write_bytes(gzip.compress(start.encode()) + parts)
        return path
    with open(path, "wb") as file:
        file.write((start + filling * times + "\n").encode())
        if padded:
            file.truncate(2_000_000_000)
    return path
