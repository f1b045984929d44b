import pickle
import sys

import pytest

import piggyrules as pr
from piggyrules import bots
from piggyrules.bots.players.seat import culprit
from piggyrules.whistle import CardLaid, Lay
from tests.bots import habits
from tests.playing import message, play_out

WHISTLE, PEARLS = pr.new_game("whistle", 2), pr.new_game("pearls", 2, seed=1)


def test_a_bot_gets_its_view_and_each_event_once_and_redacted():
    calls = []

    class Spy:
        def act(self, view, events, rng):
            calls.append((view, events))
            return view.legal_actions[0]

    seat, game = bots.Seat(Spy, WHISTLE.setup, 1), play_out(WHISTLE, 0)
    for state, events in zip(game.states[1:], game.events, strict=True):
        seat.observe(events)
        assert (seat.act(state) is None) == (pr.to_act(state) != (1,))
    views, batches = zip(*calls, strict=True)
    assert list(views) == [pr.view(s, 1) for s in game.states if pr.to_act(s) == (1,)]
    heard = sum(batches, ())
    assert batches[0] == (CardLaid(0, None),)
    assert heard == pr.redact(sum(game.events, ()), 1)[: len(heard)]


def test_the_generator_depends_on_the_seed_and_the_seat():
    def spots(player, seed):
        seat = bots.Seat("random", PEARLS.setup, player, seed=seed)
        return [pr.legal_actions(PEARLS, player).index(seat.act(PEARLS)) for _ in range(20)]

    assert spots(0, 7) == spots(0, "7")
    assert spots(1, 7) != spots(0, 7) != spots(0, 8)
    assert spots(0, None) != spots(0, None)


def test_a_bot_may_wait_only_while_others_can_act():
    assert bots.Seat(habits.Idle, PEARLS.setup, 0).act(PEARLS) is None
    refusal = message(pr.PiggyError, bots.Seat(habits.Idle, WHISTLE.setup, 0).act, WHISTLE)
    assert refusal == "the bot 'Idle' in seat 0 gave no action, but no other seat can act"


@pytest.mark.parametrize(
    ("bot", "fault"),
    [(habits.Impostor, "tried to act for seat 1"), (habits.Chatty, "which is not an action")],
)
def test_a_bot_can_give_only_actions_of_its_own(bot, fault):
    assert message(pr.PiggyError, bots.Seat(bot, PEARLS.setup, 0).act, PEARLS).endswith(fault)


@pytest.mark.parametrize(
    ("bot", "state", "cause"),
    [
        ("clever", WHISTLE, "easy, medium, smart or perfect, or your own as module:name"),
        ("perfect", PEARLS, "cannot play pearls"),
        (
            "perfect",
            pr.new_game("whistle", 3),
            "with 3 players; choose random, beginner, easy, medium or",
        ),
        ("no_such_module:Bot", WHISTLE, "No module named 'no_such_module'"),
        ("no_such_module.py:Bot", WHISTLE, "without .py"),
        ("tests.bots.habits:Nobody", WHISTLE, "no attribute 'Nobody'"),
        (":", WHISTLE, "cannot load"),
        ("math:pi", WHISTLE, "it is not a class"),
        (object, WHISTLE, "it has no method act"),
        (lambda view, events, rng: None, WHISTLE, "takes no arguments"),
    ],
)
def test_what_is_no_bot_for_the_game_is_refused(bot, state, cause):
    assert cause in message(pr.SetupError, bots.Seat, bot, state.setup, 0)


def test_wrong_arguments_are_named():
    assert "name or class" in message(TypeError, bots.Seat, habits.First(), WHISTLE.setup, 0)
    assert "state.setup" in message(TypeError, bots.Seat, "smart", WHISTLE, 0)
    assert "no seat 2" in message(pr.SetupError, bots.Seat, "smart", WHISTLE.setup, 2)


def test_a_module_is_found_in_the_current_directory(tmp_path, monkeypatch):
    (tmp_path / "homemade.py").write_text("from tests.bots.habits import First as Mine")
    (tmp_path / "script.py").write_text("raise SystemExit")
    (tmp_path / "misspelt.py").write_text("clas Mine: ...")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])
    assert bots.Seat("homemade:Mine", WHISTLE.setup, 0).act(WHISTLE) == Lay(0, 1)
    assert "SystemExit" in message(pr.SetupError, bots.Seat, "script:Mine", WHISTLE.setup, 0)
    assert "SyntaxError" in message(pr.SetupError, bots.Seat, "misspelt:Mine", WHISTLE.setup, 0)


def test_a_bot_imports_from_the_current_directory_only_during_the_run(tmp_path, monkeypatch):
    (tmp_path / "late_helper.py").write_text("PLACE = 0")
    (tmp_path / "late_bot.py").write_text(
        "class Mine:\n"
        "    def act(self, view, events, rng):\n"
        "        from late_helper import PLACE\n"
        "        return view.legal_actions[PLACE]\n"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])
    before = list(sys.path)
    assert bots.simulate("whistle", ["late_bot:Mine", "smart"], games=2).unfinished == 0
    bots.Seat("late_bot:Mine", WHISTLE.setup, 0)
    assert "cannot load" in message(pr.SetupError, bots.simulate, "whistle", ["late:X", "smart"])
    assert sys.path == before


def test_only_a_bots_own_error_has_a_culprit_whatever_the_notes_say():
    error = OSError()
    error.add_note("raised by the disk")
    assert culprit(error) is None
    with pytest.raises(ZeroDivisionError) as caught:
        bots.Seat(habits.Buggy, WHISTLE.setup, 0).act(WHISTLE)
    assert culprit(pickle.loads(pickle.dumps(caught.value))) == "the bot 'Buggy' in seat 0"
