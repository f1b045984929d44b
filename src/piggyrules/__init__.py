"""Rules for two children's games as one pure reducer: ``(state, action) -> (state, events)``."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from piggyrules import pearls, whistle
from piggyrules.core.errors import (
    FormatError,
    IllegalAction,
    InvariantViolation,
    LogError,
    PiggyError,
    SetupError,
    VariantError,
)
from piggyrules.core.game import GameOver, GameState, GameVariant, GameView, Result, Setup
from piggyrules.core.hooks import HOOKS as _HOOKS
from piggyrules.engine import (
    apply,
    check_invariants,
    legal_actions,
    new_game,
    redact,
    result,
    sample_state,
    start_from,
    to_act,
    view,
)

__all__ = [
    "FormatError",
    "GameOver",
    "GameState",
    "GameVariant",
    "GameView",
    "IllegalAction",
    "InvariantViolation",
    "Log",
    "LogError",
    "Match",
    "PiggyError",
    "Recorder",
    "Result",
    "Setup",
    "SetupError",
    "Step",
    "Stop",
    "Update",
    "VariantError",
    "action_from_dict",
    "apply",
    "builtin_variant",
    "builtin_variants",
    "check_invariants",
    "dump_log",
    "dump_variant",
    "event_from_dict",
    "json_schema",
    "legal_actions",
    "load_variant",
    "log_from_dict",
    "new_game",
    "parse_log",
    "parse_variant",
    "pearls",
    "read_log",
    "read_logs",
    "read_sheet",
    "redact",
    "replay",
    "result",
    "sample_state",
    "start_from",
    "state_from_dict",
    "to_act",
    "to_dict",
    "variant_from_dict",
    "view",
    "view_from_dict",
    "whistle",
    "write_log",
]

_HOOKS.picture = lambda value: _import_module("piggyrules.render.views").for_notebook(value)
_HOOKS.for_pydantic = lambda: _import_module("piggyrules.schemas.for_pydantic")

if TYPE_CHECKING:
    from piggyrules.formats import (
        action_from_dict,
        builtin_variant,
        builtin_variants,
        dump_variant,
        event_from_dict,
        load_variant,
        parse_variant,
        state_from_dict,
        to_dict,
        variant_from_dict,
        view_from_dict,
    )
    from piggyrules.hosting import Match, Recorder, Update
    from piggyrules.logs import (
        Log,
        Step,
        Stop,
        dump_log,
        log_from_dict,
        parse_log,
        read_log,
        read_logs,
        replay,
        write_log,
    )
    from piggyrules.schemas import json_schema
    from piggyrules.sheets import read_sheet
else:

    def __getattr__(name: str) -> object:
        """Import the readers and writers on first use, and their libraries with them."""
        if name in __all__:
            for package in "formats", "logs", "hosting", "sheets", "schemas":
                module = _import_module(f"piggyrules.{package}")
                if name in vars(module):
                    globals()[name] = getattr(module, name)
                    return globals()[name]
        raise AttributeError(f"module 'piggyrules' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*__all__, *(name for name in globals() if name.startswith("__"))})
