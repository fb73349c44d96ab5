"""Two games that hide different numbers say the same, until a dart hits one that differs."""

from itertools import count
from random import Random

import pytest

from boardd.drivers.lighting import look_of
from boardd.engine.analysis.bots import next_move
from boardd.engine.calling.caller import Caller
from boardd.engine.match.legs import leg_game_of
from boardd.protocol.errors import Refusal
from boardd.protocol.segments import SEGMENTS, Segment
from boardd.protocol.state import State
from boardd.records.builder import RecordBuilder
from tests.rigs.play import AtTheBoard, Play
from tests.rigs.random_play import any_command, legal_command

HIDDEN = {"numbers": "hidden"}
SHORT = {**HIDDEN, "round_limit": 3}
HANDICAPPED = [{"name": "Ann", "handicap": 16}, {"name": "Bo", "handicap": 4}, "Cy"]
ONE_LEG = [
    HIDDEN,
    {**HIDDEN, "variant": "cut-throat", "players": HANDICAPPED},
    {**HIDDEN, "overkill": 20, "round_limit": 6, "players": HANDICAPPED},
]
SEVERAL_LEGS = [
    ("cricket", {**SHORT, "legs": 2, "cork": True}),
    ("medley", {"games": [{"game": "cricket", "options": SHORT}] * 2, "play_all": True}),
]


class Watched(AtTheBoard):
    """This keeps all that leaves the engine."""

    def __init__(self, game, **more):
        self.caller, self.output = Caller(State(seq=0)), []
        super().__init__(game, **more)

    def note(self, step):
        super().note(step)
        if step:
            state, match = self.session.state(), self.session.sheet.match
            call = self.caller.call_for(
                [each.model_dump(mode="json") for each in step.events], state
            )
            bot = next_move(match, 20, Random(0)) if state.phase != "finished" else None
            texts = (each.model_dump_json() for each in (state, *step.events, call, bot) if each)
            self.output.append((*texts, look_of(state)))

    def attempt(self, command):
        try:
            self.do(command["type"], **{k: v for k, v in command.items() if k != "type"})
        except Refusal as refusal:
            self.output.append((str(refusal), vars(refusal)))

    def record(self):
        return RecordBuilder(self.session.sheet).record().model_dump_json()


def secret_of(play):
    return {*leg_game_of(play.session.sheet.match.game_due).numbers._hidden}


def twins(game, options, seed):
    """Their first legs share some numbers, so that those can be found."""
    one = Watched(game, seed=seed, **options)
    seeds = count(1000 * (seed + 1))
    other = next(
        n for n in seeds if 4 <= len(secret_of(Play(game, seed=n, **options)) & secret_of(one)) < 6
    )
    return one, Watched(game, seed=other, **options)


def assert_alike(one, other):
    assert one.output == other.output
    one.output, other.output = [], []


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("game", "options"), [("cricket", o) for o in ONE_LEG] + SEVERAL_LEGS)
def test_states_events_calls_lights_refusals_bots_and_records_are_the_same(game, options, seed):
    random, (one, other) = Random(seed), twins(game, options, seed)
    for _ in range(90):
        differing, command = secret_of(one) ^ secret_of(other), legal_command(one.state, random)
        if one.phase == "finished" and random.random() < 0.5:
            assert one.record() == other.record()
            command = {"type": "undo"}
        # A repair could put a dart into an earlier leg, in which other numbers differ.
        elif options in ONE_LEG and random.random() < 0.2:
            command = any_command(one.state, one.session.sheet.match.darts, random)
        if "segment" in command and Segment(command["segment"]).number in differing:
            command["segment"] = random.choice([s for s in SEGMENTS if s.number not in differing])
        for play in (one, other):
            play.wait(3)
            play.attempt(command)
        assert_alike(one, other)
    assert one.record() == other.record()
    assert any(event["marks"] for event in one.of_type("dart"))


def test_the_comparison_sees_a_dart_in_a_number_that_differs():
    one, other = twins("cricket", HIDDEN, 0)
    for play in (one, other):
        play.throw(f"S{min(secret_of(one) - secret_of(other))}")
    assert one.output != other.output


def weights(play):
    play.referee.home.judge.think()
    return [(each.readings, each.weight) for each in play.referee.home.judge._hypotheses]


@pytest.mark.parametrize("seed", range(3))
def test_the_referee_weighs_a_pull_alike_whether_or_not_it_presses_a_hidden_number(seed):
    random, (one, other) = Random(seed), twins("cricket", HIDDEN, seed)
    differing = sorted(secret_of(one) ^ secret_of(other))
    same = [bed for bed in SEGMENTS if bed.points and bed.number not in differing]
    for _ in range(4):
        first, *darts = random.choices(same, k=3)
        pressed = f"S{random.choice(differing)}"
        for signal in (f"+6 {first}", *darts, f"+1.2 {first}", f"+0.6 {pressed}"):
            assert_alike(one.live(signal), other.live(signal))
            assert weights(one) == weights(other)
    assert len(one.of_type("ignored")) == 8


@pytest.mark.parametrize("hits", ["SB +0.6", "SB +7", "SB +40", "SB S2 +5 SB +2"])
def test_a_late_hit_is_read_alike_whether_or_not_it_would_win_on_a_hidden_number(hits):
    """The seed 1 hides 20, 17, 15, 7, 5 and 1. Ann needs only a mark on the last to be found."""
    players = [{"name": "Ann", "handicap": 19}, "Bo"]
    sheets = []
    for last in (7, 8):
        play = AtTheBoard("cricket", players=players, **HIDDEN)
        play.throw("S1 S5 S15 next next next S17 S20 MISS next next next")
        play.live(f"+9 {hits} S{last}")
        sheets.append(play.sheet().replace(f"S{last}", "HIT"))
    assert sheets[0] == sheets[1]


def test_a_rematch_draws_anew_even_if_the_first_game_was_given_a_seed():
    draws = set()
    for luck in range(4):
        play = Play("cricket", seed=luck)
        play.do("start", game="cricket", players=["Ann"], options=HIDDEN, seed=7).do("rematch")
        draws.add(frozenset(secret_of(play)))
    assert len(draws) == 4
