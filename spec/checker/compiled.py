"""A spec that runs: murphi2c's C, loaded into this process."""

import ctypes
import re
import tempfile
from itertools import accumulate, pairwise
from pathlib import Path

from .model import Key, Model, Move, names_in
from .tools import COMPILER, run


class SpecAssertionError(Exception):
    """An ``assert`` or ``error`` of the spec was hit during a move."""

    def __init__(self, problem: str, move: Move) -> None:
        super().__init__(problem)
        self.move = move


class CompiledSpec:
    def __init__(self, model: Model) -> None:
        self.moves = [*model.actions(), *model.choices()]
        self._library = library = _build(model, self.moves)
        self._expand = library.bridge_expand
        self._shuffling = tuple(
            bytes(ctypes.c_int(number)) for number, name in enumerate(model.phases) if name is None
        )

        names = model.variables()
        sizes = (ctypes.c_int * len(names)).in_dll(library, "bridge_sizes")
        self._extents = dict(zip(names, pairwise(accumulate(sizes, initial=0)), strict=True))
        self._size = sum(sizes)
        self._numbers = (ctypes.c_int * len(self.moves)).in_dll(library, "bridge_moves")
        self._keys = (ctypes.c_char * (len(self.moves) * self._size)).in_dll(library, "bridge_keys")

        if library.bridge_start() < 0:
            raise self._failure(Move("set_up"))
        self.start: Key = bytes(self._keys)[: self._size]

    def successors(self, key: Key) -> dict[int, Key]:
        """Return the state that each allowed move leads to, by the move's index in ``moves``."""
        count, size = self._expand(key), self._size
        if count < 0:
            culprit = ctypes.c_int.in_dll(self._library, "bridge_culprit")
            raise self._failure(self.moves[culprit.value])
        keys = memoryview(self._keys)[: count * size].tobytes()
        return {n: keys[i * size : (i + 1) * size] for i, n in enumerate(self._numbers[:count])}

    def is_shuffling(self, key: Key) -> bool:
        """Tell whether a state is inside a shuffle. The phase is the first variable."""
        return key.startswith(self._shuffling)

    def values(self, key: Key) -> dict[str, list[int]]:
        """Split a state into its variables."""
        view = memoryview(key)
        return {name: view[a:b].cast("i").tolist() for name, (a, b) in self._extents.items()}

    def _failure(self, move: Move) -> SpecAssertionError:
        problem = ctypes.c_char_p.in_dll(self._library, "bridge_problem").value or b""
        return SpecAssertionError(f'the spec\'s assertion "{problem.decode()}" failed', move)


def _build(model: Model, moves: list[Move]) -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as name:
        folder, spec = Path(name), f"{model.game}.m"
        (folder / spec).write_text(model.source(), encoding="utf-8")
        code = run("murphi2c", spec, folder=folder)
        # With truth values as wide as numbers, a state is a plain row of ints, without padding.
        code = code.replace("typedef bool boolean;", "typedef int boolean;")
        bridge = Path(__file__).with_name("bridge.c").read_text(encoding="utf-8")
        (folder / "spec.c").write_text(code + _macros(model, moves) + bridge, encoding="utf-8")
        flags = ("-O1", "-shared", "-fPIC", "-fvisibility=hidden")
        run(*COMPILER, *flags, "-o", "spec.so", "spec.c", folder=folder)
        return ctypes.CDLL(str(folder / "spec.so"))


def _macros(model: Model, moves: list[Move]) -> str:
    """Tell ``bridge.c`` what the spec calls things."""
    names = names_in(model.text, "startstate", "rule")
    in_c = {name.split()[0]: re.sub(r"\W", "_", name) for name in names}
    arity = {move.rule: len(move.args) for move in moves}
    ids = {rule: number for number, rule in enumerate(arity)}
    calls = ("()", "(args[0])", "(args[0], args[1])")
    macros = {
        "VARIABLES": " ".join(f"VARIABLE({name})" for name in model.variables()),
        "START": f"startstate_{in_c['set_up']}",
        "RULES": " ".join(f"RULE({ids[rule]}, {in_c[rule]}, {calls[arity[rule]]})" for rule in ids),
        "MOVES": ", ".join(
            f"{{{ids[rule]}, {{{', '.join(map(str, args))}}}}}" for rule, args in moves
        ),
        "MOVE_COUNT": len(moves),
    }
    return "".join(f"#define {name} {value}\n" for name, value in macros.items())
