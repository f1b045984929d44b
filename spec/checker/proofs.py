"""Checks that the theorems, which Lean has accepted, rest on nothing but Lean's own axioms."""

import json
import re
from pathlib import Path
from textwrap import indent, wrap
from typing import NamedTuple

from . import lean
from .findings import Failure
from .tools import SPEC

LEANS_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}

# With these, the program that is compared could differ from the model that the proofs are about.
_TWO_FACED = re.compile(r"\b(implemented_by|extern|csimp|unsafe)\b")


class Theorem(NamedTuple):
    line: int
    name: str
    sentence: str | None
    axioms: list[str]


def module_of(game: str) -> str:
    return f"Theorems.{game.capitalize()}"


def check(game: str) -> list[str]:
    for path in sorted(SPEC.glob("Rules/**/*.lean")):
        if found := _TWO_FACED.search(path.read_text(encoding="utf-8")):
            raise Failure(f"{path.name} has `{found[0]}`, so what runs may not be what is proved")
    return judge(theorems_in(module_of(game)))


def theorems_in(module: str) -> list[Theorem]:
    script = Path(__file__).with_name("Axioms.lean").read_text(encoding="utf-8")
    done = lean.run(f"import {module}\n{script}\n#eval printAxioms `{module}")
    if done.returncode != 0:
        raise Failure(f"Lean could not list the theorems:\n{done.stdout}")
    return sorted(Theorem(**json.loads(line)) for line in done.stdout.splitlines())


def judge(theorems: list[Theorem]) -> list[str]:
    if not theorems:
        raise Failure("there is no theorem")
    lines = []
    for _, name, sentence, axioms in theorems:
        if others := sorted(set(axioms) - LEANS_AXIOMS):
            raise Failure(f"{name} is not proved: it rests on {', '.join(others)}")
        if not sentence:
            raise Failure(f"{name} has no sentence above it")
        lines.append(f"{name}, from the axioms [{', '.join(sorted(axioms))}]")
        lines += wrap(sentence, 96, initial_indent="  ", subsequent_indent="  ")
    return lines


class Statements(NamedTuple):
    variables: str
    claims: dict[str, str]
    """What stands between the name and the proof of each theorem, but for mere examples."""


def statements(game: str) -> Statements:
    text = lean.path_of(module_of(game)).read_text(encoding="utf-8")
    general = text.partition("## The assumptions can be met")[0]
    theorems = re.findall(r"^theorem (\w+)(.*?):=(?: by)?$", general, re.MULTILINE | re.DOTALL)
    return Statements(
        variables="\n".join(re.findall(r"^variable .*", text, re.MULTILINE)),
        claims={name: claim for name, claim in theorems if not re.match(r" :\s+∃", claim)},
    )


def refute(game: str, changed: dict[str, str], refutations: dict[str, str]) -> list[str]:
    """Check that some theorems are false in a changed model.

    That a proof breaks says little, as it breaks when anything that it mentions is renamed. So each
    statement is read without its proof, and Lean checks a proof of the opposite.
    """
    variables, claims = statements(game)
    if unknown := refutations.keys() - claims.keys():
        raise Failure(f"there is no theorem {', '.join(sorted(unknown))}")
    rules = lean.joined(f"faults.{game.capitalize()}", changed)
    # Only the kernel runs these rules, and to compile them would take a third of the time.
    lines = [re.sub(r"(?m)^(?=def |section$)", "noncomputable ", rules)]
    lines += [f"namespace {game.capitalize()}", variables]
    for name, term in refutations.items():
        lines += [
            f"axiom {name}{claims[name]}",
            f"theorem refuted.{name} : ¬ type_of% @{name} := fun claim =>\n{indent(term, '  ')}",
            f"#print axioms refuted.{name}",
        ]
    done = lean.run("\n".join(lines))
    axioms = re.findall(
        r"[\w.]+", " ".join(re.findall(r"axioms: \[(.*?)\]", done.stdout, re.DOTALL))
    )
    if done.returncode != 0 or not LEANS_AXIOMS.issuperset(axioms):
        raise Failure(f"Lean does not accept that the fault makes a theorem false:\n{done.stdout}")
    return [f"makes the theorem {name} false" for name in refutations]
