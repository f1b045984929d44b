"""Programs written against one release keep working. ``integration/`` pins the adapters."""

from piggyrules.cli import build_parser
from tests import surface

MODULES = [
    f"piggyrules{name}"
    for name in ("", ".whistle", ".pearls", ".render", ".bots", ".sql", ".batch", ".testing")
]


def commands():
    (chooser,) = build_parser()._subparsers._group_actions
    return [
        " ".join([name, *argument.option_strings, *filter(None, [argument.metavar])])
        for name, command in chooser.choices.items()
        for argument in command._actions
    ]


def test_the_public_names_and_their_signatures():
    assert surface.changes(surface.pinned("library"), surface.of_modules(*MODULES)) == []


def test_the_commands_and_their_flags():
    assert surface.changes(surface.pinned("command"), commands()) == []
