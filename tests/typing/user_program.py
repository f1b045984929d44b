"""What a user's type checker sees. Under --strict, an ignore that is not needed is an error too."""

from typing import Any, assert_never, assert_type

import attrs

import piggyrules as pr
from piggyrules import pearls, whistle


def the_game_follows_from_a_builtin_name() -> None:
    race = pr.new_game("whistle", 2, first_player=1)
    assert_type(race, whistle.State)
    assert_type(pr.new_game("pearls-jokers", players=3, seed="mud"), pearls.State)
    assert_type(pr.apply(race, whistle.Lay(0, 3)), tuple[whistle.State, tuple[whistle.Event, ...]])
    assert_type(pr.legal_actions(race), tuple[whistle.Action, ...])
    assert_type(pr.view(race, 0).laid, int | None)
    assert_type(pr.sample_state(pr.view(race, None), 1), whistle.State)
    assert_type(pr.redact(pr.apply(race, whistle.Whistle(0))[1], 1), tuple[whistle.Event, ...])
    assert_type(race.setup.start(), whistle.State)
    assert_type(pr.start_from(race), whistle.State)
    assert_type(pr.result(race), pr.Result | None)


def and_from_a_variant() -> None:
    variant = attrs.evolve(pr.builtin_variant("pearls"), keep="all")
    assert_type(pr.new_game(variant, 2), pearls.State)
    assert_type(pr.view_from_dict({}, variant), pearls.View)
    assert_type(pr.action_from_dict({}, "pearls"), pearls.Action)
    loaded = pr.load_variant("mine.yaml")
    if isinstance(loaded, whistle.Variant):
        assert_type(pr.new_game(loaded, 2), whistle.State)


def mistakes_are_errors(race: whistle.State) -> None:
    pr.apply(race, pearls.Stow(0))  # type: ignore[misc]
    whistle.apply(race, pearls.Stow(0))  # type: ignore[arg-type]
    whistle.Lay(0, "3")  # type: ignore[arg-type]
    race.active = 1  # type: ignore[misc]
    print(pr.view(race, 0).heap)  # type: ignore[attr-defined]
    pr.new_gaem("whistle", 2)  # type: ignore[attr-defined]


def a_whole_match_is_exhaustive(event: whistle.Event) -> None:
    match event:
        case whistle.CardLaid() | whistle.Guessed() | whistle.Whistled() | whistle.TurnStarted():
            pass
        case whistle.Moved() | whistle.AppleTaken() | pr.GameOver():
            pass
        case _:
            assert_never(event)


def a_missing_case_is_an_error(event: pearls.Event) -> None:
    match event:
        case pearls.TileDug(tile=tile):
            assert_type(tile, tuple[str, ...])
        case _:
            assert_never(event)  # type: ignore[arg-type]


def game_neutral(state: pr.GameState) -> pr.Result:
    while (result := pr.result(state)) is None:
        state, _ = pr.apply(state, pr.legal_actions(state, pr.to_act(state)[0])[0])
    assert_type(state.setup.players, int)
    return result


def any_state_will_do(name: str, data: dict[str, Any]) -> None:
    game_neutral(pr.new_game("whistle", 2))
    game_neutral(pr.new_game(name, 2))
    game_neutral(pr.new_game(pr.load_variant(name), 2))
    game_neutral(pr.state_from_dict(data))
    for step in pr.replay(pr.read_log(name)):
        game_neutral(step.state)


def a_recorder_knows_its_game() -> None:
    with pr.Recorder.create("game.jsonl", pr.new_game("whistle", 2), names=["A", "B"]) as recorder:
        assert_type(recorder.state, whistle.State)
        recorder.apply(pearls.Stow(0))  # type: ignore[arg-type]
        assert_type(recorder.stop("abandoned").result, pr.Result)
    resumed: pr.Recorder = pr.Recorder.resume("game.jsonl")
    pr.write_log(pr.Log(recorder.state.setup, [whistle.Lay(0, 1)]), "copy.jsonl")
    game_neutral(resumed.state)


def a_match_knows_its_game() -> None:
    match = pr.Match.start(pr.new_game("whistle", 2))
    assert_type(match.play(whistle.Lay(0, 3))[0].rewind(0, seen=1).state, whistle.State)
    assert_type(match.update(0), pr.Update[whistle.View, whistle.Event])
    match.play(pearls.Stow(0))  # type: ignore[arg-type]
    assert_type(match.stop("resigned", 1).state, whistle.State)
    assert_type(match.update(0).stopped, pr.Stop | None)
    match.stop("bored")  # type: ignore[arg-type]
    match.play(whistle.Lay(0, 3), meta="noon")  # type: ignore[arg-type]
    of_any_game: pr.Match = match
    for_any_client: pr.Update = of_any_game.update(None)
    assert_type(for_any_client.version, int)
