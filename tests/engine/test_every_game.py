"""What holds for every registered game, whatever its rules."""

import re
from random import Random

import pytest

from boardd.drivers.families.simulator import next_signal
from boardd.engine.games.gg.game import POWER_UPS
from boardd.engine.session.state import state_of
from boardd.plugins import GAMES, STARTABLE
from boardd.protocol.commands import build_command
from boardd.protocol.errors import Refusal
from boardd.protocol.record import unpack
from boardd.protocol.segments import SEGMENTS
from boardd.records.builder import RecordBuilder
from tests.rigs.play import DOUBLES, AtTheBoard, Play, position_of
from tests.rigs.random_play import any_command, coming_or_going, legal_command, parameters_for

SHORT_LEGS = [
    {"game": "x01", "options": {"start": 61, "round_limit": 2}},
    {"game": "cricket", "options": {"round_limit": 2}},
    "choice",
]
CORKS = {"starts": "loser", "cork": True, "cork_at_limit": "always"}
SETUPS = [(name, {}) for name in GAMES] + [
    ("medley", {"games": SHORT_LEGS, "play_all": True, **CORKS}),
    ("x01", {"start": 61, "in": "master", "out": "double", "legs": 2, "sets": 2, "players": 3}),
    ("x01", {"start": 101, "freeze": True, "round_limit": 4, "players": DOUBLES}),
    ("cricket", {"variant": "cut-throat", "overkill": 50, "darts_in_hand": 2, "players": 3}),
    ("cricket", {"numbers": "hidden", "legs": 2, "round_limit": 5, "players": 3}),
    ("121", {"random": True, "attempts": 3, "out": "straight", "players": 3}),
    ("bobs-27", {"players": 3, "legs": 2}),
    ("fight", {"players": 5, "lives": 3, "legs": 2}),
    ("gg", {"players": 4, "wall": 90, "milestone_scale": 0.2, "remove_deficit": 3}),
    ("gg", {"input": "entered", "players": 3}),
    ("football", {"first": 1, "layout": "hard", "reach": 40, "players": DOUBLES}),
    ("football", {"input": "entered", "legs": 2}),
    ("popdarts", {"players": 3, "darts_in_hand": 3}),
    ("popdarts", {"input": "entered", "players": 3}),
    *(
        ("popdarts", {"format": name, "input": source, "players": players})
        for name, players in (("apl", DOUBLES), ("board-play", 2))
        for source in ("board", "entered")
    ),
]
LONGEST_GAME = 5000
EITHER_SIDE = [{"side": 0}, {"side": 1}]
# Well-formed parameters, so that only a rule can refuse an action.
SAMPLES = {
    "measure": [{"inches": 5}],
    "declare": [{"power_up": "round_half"}, {"power_up": "total_half"}],
    "use": [{"power_up": power_up} for power_up in POWER_UPS],
    "target": [{"kind": "miss"}],
    "score_round": [{"darts": []}],
    "toss": EITHER_SIDE,
    "nearest": EITHER_SIDE,
    "choose_game": [{"game": "x01"}],
    "extra_rule": [{"text": "Left-handed"}],
    "instant_win": [{}, {"player": "Ann", "hit": False}],
    **dict.fromkeys(("timeout", "shot_clock", "box_fault", "outside_box"), EITHER_SIDE),
}

CASES = [pytest.param(*setup, id=f"{setup[0]}-{n}") for n, setup in enumerate(SETUPS)]
every_game = pytest.mark.parametrize(("game", "options"), CASES)
every_game_on_a_board = pytest.mark.parametrize(
    ("game", "options"), [case for case in CASES if case.values[1].get("input") != "entered"]
)
seeds = pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))]
)


def sample_from_schema(action, state):
    described = {"name": action.name, "parameters": action.model_json_schema()}
    return parameters_for(described, state, Random(0))


def legal_play(play, random):
    """Yield the state before each command of one whole game."""
    for _ in range(LONGEST_GAME):
        state = play.state
        if state["phase"] == "finished":
            return
        yield state
        play.apply(build_command(legal_command(state, random)))
    pytest.fail("the game does not end")


@every_game
@seeds
def test_random_legal_play_ends_and_undo_and_redo_retrace_it_exactly(game, options, seed):
    play = Play(game, seed=seed, **options)
    positions = [position_of(state) for state in legal_play(play, Random(seed))]
    positions.append(play.position)
    assert 1 in play.each("rank")
    for earlier in reversed(positions[:-1]):
        assert play.do("undo").position == earlier
    for later in positions[1:]:
        assert play.do("redo").position == later
    assert [event["seq"] for event in play.events] == list(range(1, len(play.events) + 1))


@every_game
def test_an_action_is_accepted_exactly_when_it_is_listed(game, options):
    play, random = Play(game, **options), Random(7)
    for state in legal_play(play, random):
        listed = {action["name"]: action for action in state["actions"]}
        for action in listed.values():
            play.act(action["name"], **parameters_for(action, state, random)).do("undo")
        for action in (each for each in STARTABLE[game].actions if each.name not in listed):
            for parameters in SAMPLES.get(action.name) or [sample_from_schema(action, state)]:
                action.model_validate(parameters)  # or the sample is what gets refused
                play.cannot(action.name, **parameters)
        assert play.position == position_of(state)


@every_game
@seeds
def test_any_input_is_taken_or_refused_and_a_replay_equals_live_play(game, options, seed):
    play, random = AtTheBoard(game, seed=seed, **options), Random(seed)
    start = play.session.sheet.start
    for _ in range(400):
        before, darts = play.position, play.session.sheet.match.darts
        if play.phase == "finished" and random.random() < 0.3:
            play.apply(start if "left" in before else build_command({"type": "rematch"}))
        elif random.random() < 0.25:
            word = random.choice(["BUTTON", "TAKEOUT", *random.choices(SEGMENTS, k=6)])
            try:
                play.live(f"+{random.uniform(0, 5)} {word}")
            except Refusal:
                assert play.position == before
        elif play.phase != "finished" and random.random() < 0.6:
            play.apply(build_command(legal_command(before, random)))
        else:
            command = any_command(before, darts, random)
            try:
                play.apply(build_command(command))
            except Refusal:
                assert play.position == before
                continue
            after = play.position
            if play.events[-1]["type"] == "next_ignored":
                assert after == before
                continue
            back, again = ("redo", "undo") if command["type"] == "undo" else ("undo", "redo")
            assert play.do(back).position == before
            assert play.do(again).position == after
    live, restored = play.session.sheet, play.restored()
    assert state_of(restored, 0) == state_of(live, 0)
    assert (restored.ignored, restored.revisable) == (live.ignored, live.revisable)


@every_game
def test_people_come_and_go_and_a_leaver_never_throws_or_wins(game, options):
    play, random = Play(game, **options), Random(f"{game}{options}")
    for _ in range(150):
        before = play.position
        if before["phase"] == "finished":
            break
        is_play = random.random() < 0.8
        command = (legal_command if is_play else coming_or_going)(before, random)
        try:
            play.apply(build_command(command))
        except Refusal:
            assert not is_play
            assert play.position == before
            continue
        after = play.position
        left = {*after.get("left", ())}
        assert after["phase"] == "finished" or play.up not in left
        gone = [side["rank"] for side in after["sides"] if {*side["players"]} <= left]
        count = len(after["sides"])
        assert sorted(gone) == list(range(count - len(gone) + 1, count + 1))
        if command["type"] == "join":
            for was, now in zip(before["sides"], after["sides"], strict=False):
                assert was["score"] == now["score"] or command["player"]["name"] in was["players"]
        if not is_play:
            assert play.do("undo").position == before
            assert play.do("redo").position == after
    assert state_of(play.restored(), 0) == state_of(play.session.sheet, 0)
    record = RecordBuilder(play.session.sheet).record()
    assert not re.search(r"\b(Bo|Ivy|Jo|Kit)\b", "".join(map(unpack, record.replay)))


@every_game_on_a_board
def test_correcting_a_dart_to_itself_changes_nothing(game, options):
    play = Play(game, **options)
    list(legal_play(play, Random(3)))
    end, darts = play.position, play.of_type("dart")
    assert darts
    for dart in darts[::7]:
        assert play.do("correct", dart=dart["n"], segment=dart["segment"]).position == end


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("spread", [15, 45])
def test_a_board_and_its_button_are_enough_to_play_to_the_end(game, spread):
    play, random = AtTheBoard(game), Random(spread)
    for _ in range(LONGEST_GAME):
        if signal := next_signal(play.session.state(), spread, random):
            play.live("+4").signal(signal)
    assert (play.phase, play.ignored) == ("finished", "")
