"""Tables from the code: a game's ``{keys}``, ``{builtins}`` and ``{actions}``; a ``{command}``."""

import argparse
from importlib.resources import files
from pkgutil import resolve_name
from typing import Any

import attrs
import yaml
from sphinx.application import Sphinx

import piggyrules as pr
from manual.api import attribute_docs
from manual.markdown import Generated, table
from piggyrules.cli import build_parser
from piggyrules.core.limits import limits_of
from piggyrules.formats.structure import defaults
from piggyrules.formats.to_plain import plain, tag
from piggyrules.registry import GAMES


def _values(name: str) -> dict[str, str]:
    """A built-in's values, spelt as in a file. A list of entries is too long, so it is counted."""
    variant, values = pr.builtin_variant(name), {}
    data = plain(defaults(type(variant))) | yaml.safe_load(pr.dump_variant(variant))
    for key, value in data.items():
        if value and isinstance(value, list) and isinstance(value[0], dict):
            values[key] = f"{sum(entry.get('count', 1) for entry in value)} {key}"
        else:
            values[key] = f"`{yaml.safe_dump([value], default_flow_style=True).strip()[1:-1]}`"
    return values


def _assumed(game: str) -> set[str]:
    text = (files(GAMES[game].package) / "variants" / f"{game}.yaml").read_text(encoding="utf-8")
    return {line.partition(":")[0] for line in text.splitlines() if "# assumed" in line}


def _definitions(cls: type, values: dict[str, str]) -> str:
    """A list and not a table, since three columns do not fit on a phone."""
    meanings, limits, entries = attribute_docs(cls), limits_of(cls), []
    for key in attrs.fields_dict(cls):
        facts = [f"Default: {values[key]}"] if key in values else []
        facts += [f"Allowed: {limits[key]}"] if key in limits else []
        meaning, _, added = meanings[key].partition(".. versionadded::")
        facts += [f"Added in version {added}"] if added else []
        lines = [meaning, *([f"[{' · '.join(facts)}]{{.facts}}"] if facts else [])]
        entries.append(f"`{key}`\n: " + "\n  ".join(" ".join(line.split()) for line in lines))
    return "\n\n".join(entries)


class Keys(Generated):
    def markdown(self, argument: str) -> str:
        if "." in argument:  # The class of an entry, such as pearls.TileEntry.
            cls = resolve_name(f"piggyrules.{argument}")
            return _definitions(cls, {key: f"`{value}`" for key, value in defaults(cls).items()})
        values = _values(argument) | {"name": "`custom`"}
        for key in _assumed(argument):
            values[key] += " [assumed]{.assumed}"
        return _definitions(GAMES[argument].variant, values)


class Builtins(Generated):
    def markdown(self, argument: str) -> str:
        standard, rows = _values(argument), []
        for name in pr.builtin_variants():
            if pr.builtin_variant(name).game == argument:
                changes = [
                    f"`{key}: {value[1:]}" if value.startswith("`") else value
                    for key, value in _values(name).items()
                    if value != standard[key] and key != "name"
                ]
                rows.append((f"`{name}`", ", ".join(changes) or "None, as it is the standard"))
        return table(["Built-in", "Changes"], rows)


class Actions(Generated):
    def markdown(self, argument: str) -> str:
        rows = []
        for cls, move in GAMES[argument].moves.items():
            name = f"{{class}}`~piggyrules.{argument}.{cls.__name__}`"
            fields = ", ".join(f"`{key}`" for key in attrs.fields_dict(cls))
            rows.append((f"`{move.phase}`", name, f"`{tag(cls)}`", fields, move.rule))
        return table(["Phase", "Action", "Tag", "Fields", "Rule"], rows)


def commands() -> dict[str, argparse.ArgumentParser]:
    # argparse has no public way to list a parser's arguments.
    (action,) = (a for a in build_parser()._actions if isinstance(a, argparse._SubParsersAction))
    return dict(action.choices)


class Command(Generated):
    def markdown(self, argument: str) -> str:
        parser = commands()[argument]
        formatter: Any = argparse.HelpFormatter(f"piggyrules {argument}", width=88)
        actions = [action for action in parser._actions if action.dest != "help"]
        formatter.add_usage(None, actions, parser._mutually_exclusive_groups, prefix="")
        rows = [
            (f"`{formatter._format_action_invocation(action)}`", formatter._expand_help(action))
            for action in actions
        ]
        usage = f"```text\n{formatter.format_help()}```"
        return f"{parser.description}\n\n{usage}\n\n{table(['Argument', 'Meaning'], rows)}"


def setup(app: Sphinx) -> None:
    for directive in Keys, Builtins, Actions, Command:
        app.add_directive(directive.__name__.lower(), directive)
