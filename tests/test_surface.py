"""The pins of the public names accept an added optional parameter, and no other change."""

import pytest

from tests.surface import changes

PINNED = ["m.C(a, b=1) < Base", "m.C.a", "m.f(a, *, k=None)", "m.U = A | B"]


def edited(old, *new):
    return [line for pinned in PINNED for line in (new if pinned == old else [pinned])]


@pytest.mark.parametrize(
    "now",
    [
        PINNED,
        edited(PINNED[0], "m.C(a, b=1, c=()) < Base", "m.C.c"),
        edited(PINNED[2], "m.f(a, b=2, *, j='x, y)', k=None)"),
    ],
)
def test_an_added_optional_parameter_and_its_field_are_accepted(now):
    assert changes(PINNED, now) == []


@pytest.mark.parametrize(
    "now",
    [
        edited(PINNED[0], "m.C(a, c=0, b=1) < Base"),
        edited(PINNED[0], "m.C(a, b=2) < Base"),
        edited(PINNED[0], "m.C(a, b) < Base"),
        edited(PINNED[0], "m.C(a, *, b=1) < Base"),
        edited(PINNED[0], "m.C(a, b=1) < Other"),
        edited(PINNED[0], "m.C"),
        edited(PINNED[1]),
        edited(PINNED[1], "m.C.a", "m.C.c"),
        edited(PINNED[1], "m.C.a()"),
        edited(PINNED[2], "m.f(x, *, k=None)"),
        edited(PINNED[2], "m.f(a, /, *, k=None)"),
        edited(PINNED[2], "m.f(a, *, j, k=None)"),
        edited(PINNED[2], "m.f(a, *rest, k=None)"),
        edited(PINNED[2], "m.f(a)"),
        edited(PINNED[2], PINNED[2], "m.g()"),
        edited(PINNED[3], "m.U = A | B | C"),
    ],
    ids=range(16),
)
def test_every_other_change_is_caught(now):
    assert changes(PINNED, now) != []
