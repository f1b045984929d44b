"""Fuzz one reader: ``python -m tests.fuzz.with_atheris variant|log|sheet|state [SECONDS]``."""

import re
import sys
import tempfile
from pathlib import Path
from random import Random

_SCALAR = re.compile(rb"[\w.+-]+")


def main(name, seconds="600"):
    import atheris

    with atheris.instrument_imports(include=["piggyrules", "yaml"]):
        from tests.fuzz import targets

    def mutate(data, max_size, seed):
        """Half the time swap one word for another, which keeps the syntax and reaches deeper."""
        rng, words = Random(seed), list(_SCALAR.finditer(data))
        if not words or rng.random() < 0.5:
            return atheris.Mutate(data, max_size)
        old = rng.choice(words)
        new = rng.choice([rng.choice(targets.TOKENS), rng.choice(words)[0]])
        return (data[: old.start()] + new + data[old.end() :])[:max_size]

    target = targets.TARGETS[name]
    folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{name}-"))
    for number, data in enumerate(targets.corpus(target)):
        (folder / str(number)).write_bytes(data)
    flags = [f"-max_total_time={seconds}", f"-artifact_prefix={folder}/", "-timeout=20"]
    atheris.Setup([sys.argv[0], str(folder), *flags], target, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
