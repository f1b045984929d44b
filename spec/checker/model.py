"""Checks of the model by itself, and the model as text."""

import json

import piggyrules as pr

from . import lean, lockstep
from .findings import Failure, differences
from .program import running
from .seeds import TooLarge
from .tables import GAMES, Table, builtins


def check_builtins() -> list[str]:
    """The model has its own copies of the built-ins, for the theorems that name them."""
    with running(lean.MODEL) as model:
        copies = {v["name"]: v for v in model.ask({"ask": "builtins"})["builtins"]}
    ours = {name: pr.to_dict(pr.builtin_variant(name)) for name in builtins()}
    if found := differences(copies, ours, model.name):
        raise Failure("\n".join(["the built-in variants differ", *found]))
    others = [f"{name} has no model" for name in pr.builtin_variants() if name not in ours]
    return [f"the model has the library's {len(ours)} built-in variants", *others]


def check_size(table: Table, expected: lockstep.Size | None) -> list[str]:
    """Check that the theorems apply to a table, and count its states."""
    with running(lean.MODEL) as model:
        if refused := model.ask(table.request("")).get("refused"):
            raise Failure(f"the model does not take this {refused} for valid")
    valid = "the set-up is valid, so the theorems hold for it"
    try:
        size = lockstep.count(lean.MODEL, table)
    except TooLarge as reason:
        if expected is None:
            return [valid, str(reason)]
        raise
    if expected not in (None, size):
        raise Failure(f"the model has {size}, not {expected}")
    return [valid, f"it has {size}"]


def as_text(table: Table) -> str:
    """A Lean file with the rules of the table's game, its variant, and a proof that it is valid."""
    variant = pr.to_dict(table.load())
    setup = GAMES[variant["game"]].LEAN_SETUP.format(variant="chosen", players=table.players)
    game = variant.pop("game").capitalize()
    del variant["name"]
    lines = [f"  {_name(key)} := {_term(key, value)}" for key, value in variant.items()]
    return "\n".join(
        [
            lean.joined(f"Rules.{game}"),
            f"open {game}\n\ndef chosen : Variant where",
            *lines,
            f"\ndef chosenSetup : Setup := {setup}\n",
            "example : chosenSetup.Valid := by decide +kernel\n",
        ]
    )


def _name(key: str) -> str:
    first, *others = key.split("_")
    return first + "".join(map(str.capitalize, others))


def _term(key: str, value: object) -> str:
    """Plain data in Lean's notation."""
    match value:
        case None:
            return "none"
        case str() if key in ("keep", "jump", "tie_break"):
            return f".{_name(value)}"
        case int() if key == "max_cards_per_turn":
            return f"some {value}"
        case list():
            comma = ",\n    " if any(isinstance(item, dict) for item in value) else ", "
            return f"[{comma.join(_term(key, item) for item in value)}]"
        case dict() if key == "cards_in_play":
            return f"[{', '.join(f'({players}, {cards})' for players, cards in value.items())}]"
        case dict():
            return f"{{ {', '.join(f'{k} := {_term(k, v)}' for k, v in value.items())} }}"
    return json.dumps(value, ensure_ascii=False)
