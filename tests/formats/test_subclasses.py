"""A user's subclass plays in memory, and is written only if it could be read back."""

import io

import attrs
import pytest

import piggyrules as pr
from piggyrules import pearls, whistle
from piggyrules.sql import Store


@attrs.frozen
class Race(whistle.Variant):
    note: str = ""


@attrs.frozen
class Search(pearls.Variant):
    note: str = ""


@attrs.frozen
class Painted(pearls.TileEntry):
    note: str = ""


def as_a(cls, value, **more):
    given = {field.name: getattr(value, field.name) for field in attrs.fields(type(value))}
    return cls(**{name: item for name, item in given.items() if name[0] != "_"} | more)


WHISTLE, PEARLS = pr.builtin_variant("whistle"), pr.builtin_variant("pearls")
VARIANTS = [
    as_a(Race, WHISTLE, note="mine"),
    as_a(Race, WHISTLE),
    as_a(Search, PEARLS, note="mine"),
    attrs.evolve(PEARLS, tiles=[as_a(Painted, tile, note="mine") for tile in PEARLS.tiles]),
]


@pytest.mark.parametrize("variant", VARIANTS, ids=["whistle", "at its default", "pearls", "a tile"])
def test_a_field_of_its_own_is_refused_before_anything_is_written(variant, tmp_path):
    state = pr.new_game(variant, 2)
    match, _ = pr.Match.start(state).play(pr.legal_actions(state)[0])
    assert match.update(0).version == len(list(pr.replay(match.log))) == 1
    with Store("sqlite://") as store, io.StringIO() as file:
        for write in [
            lambda: pr.to_dict(variant),
            lambda: pr.to_dict(state),
            lambda: pr.to_dict(match.log),
            lambda: pr.dump_variant(variant),
            lambda: pr.dump_log(match.log),
            lambda: pr.write_log(match.log, file),
            lambda: pr.write_log(match.log, tmp_path / "game.jsonl"),
            lambda: pr.Recorder.create(tmp_path / "game.jsonl", state),
            lambda: store.create(state),
            lambda: store.add(match.log),
        ]:
            with pytest.raises(pr.FormatError, match="has a field of its own, note"):
                write()
        assert (store.ids(), file.getvalue(), list(tmp_path.iterdir())) == ([], "", [])


def test_a_subclass_with_another_default_is_read_back_with_its_rules():
    @attrs.frozen
    class Gentle(whistle.Variant):
        spare_piglets: bool = False

    log = pr.Log(pr.new_game(as_a(Gentle, WHISTLE, spare_piglets=False), 2).setup, [])
    assert pr.parse_log(pr.dump_log(log)).setup.variant == attrs.evolve(
        WHISTLE, spare_piglets=False
    )
