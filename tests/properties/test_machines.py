"""A state machine for each game: Hypothesis picks the moves, and the laws check each step."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import piggyrules as pr
from piggyrules.testing.playing import Played
from tests import strategies
from tests.playing import any_move, play_out, useful_move
from tests.properties import laws
from tests.properties.clients import client_for

picks = st.integers(0, 9999)


class Machine(RuleBasedStateMachine):
    game: str

    @initialize(data=st.data(), seed=picks)
    def set_up(self, data, seed):
        self.rng = Random(seed)
        self.begin(data.draw(strategies.first_states(self.game)))
        laws.a_variant_round_trips(self.state.setup.variant)

    def begin(self, state):
        self.state, self.played = state, Played([state], [], [])
        self.viewers = [None, *range(state.setup.players)]
        self.clients = [client_for(state, viewer) for viewer in self.viewers]

    def play(self, action):
        old = self.state
        self.state, events = pr.apply(old, action)
        for record, entry in zip(self.played, (self.state, action, events), strict=True):
            record.append(entry)
        for client in self.clients:
            client.hear(pr.redact(events, client.viewer))
        pr.check_invariants(self.state)
        laws.a_step_is_in_order(old, action, self.state, events)
        laws.a_move_round_trips(self.game, action, events)

    @rule(pick=picks)
    def make_any_legal_move(self, pick):
        if actions := pr.legal_actions(self.state):
            laws.apply_is_pure(self.state, actions[pick % len(actions)])
            self.play(actions[pick % len(actions)])

    @rule(pick=picks)
    def try_any_action(self, pick):
        actions = list(laws.candidates(self.state))
        laws.apply_is_pure(self.state, actions[pick % len(actions)])

    @rule(moves=st.sampled_from([20, 6, 2]))
    def play_on(self, moves):
        for _ in range(moves):
            if pr.to_act(self.state):
                choose = self.rng.choice([any_move, useful_move])
                self.play(choose(self.state, self.rng))

    @rule()
    def go_on_from_a_saved_game(self):
        self.state = laws.a_state_round_trips(self.state)
        laws.corruption_is_rejected(self.state)

    @rule()
    def replay_the_log_and_start_again_if_the_game_is_over(self):
        with TemporaryDirectory() as folder:
            laws.a_log_replays_the_game(self.played, Path(folder, "game.jsonl"))
        if pr.result(self.state):
            self.begin(self.state.setup.start())

    @invariant()
    def the_laws_hold(self):
        state, viewer = self.state, self.rng.choice(self.viewers)
        pr.check_invariants(state)
        laws.apply_accepts_exactly_the_legal_actions(state)
        laws.secrets_make_no_difference(state, viewer, self.rng)
        laws.a_sample_gives_the_view_back(state, viewer, self.rng.getrandbits(32))
        laws.a_view_round_trips(pr.view(state, viewer))

    @invariant()
    def the_events_alone_rebuild_every_view(self):
        for client in self.clients:
            assert client.view() == pr.view(self.state, client.viewer)

    @invariant()
    def the_game_can_still_end(self):
        assert pr.result(play_out(self.state, seed=0, whim=0).states[-1])


class WhistleMachine(Machine):
    game = "whistle"


class PearlsMachine(Machine):
    game = "pearls"


TestWhistle = WhistleMachine.TestCase
TestWhistle.settings = settings(max_examples=40, stateful_step_count=25)

TestPearls = PearlsMachine.TestCase
TestPearls.settings = settings(max_examples=25, stateful_step_count=25)
