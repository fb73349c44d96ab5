"""What Popdarts tells its players: prompts, recaps, zones and help."""

import json
import re
from random import Random

import pytest

from boardd.engine.session.storage import restore_sheet
from boardd.plugins import GAMES
from boardd.protocol.errors import Refusal
from boardd.protocol.segments import SEGMENTS, SINGLE
from tests.engine.games.test_popdarts import Popdarts, lies, on_a_board
from tests.engine.test_every_game import legal_play

FORMATS = ["classic", "apl", "board-play"]
BEDS = [bed for bed in SEGMENTS if bed.ring not in ("single", "miss")]


@pytest.mark.parametrize(
    ("darts", "recap"),
    [
        ("MISS", "Ann missed, so that dart scores nothing."),
        ("SO5", "Ann hit 5, worth 3 while it is closest to the bull."),
        ("SI5 D1", "Bo hit double 1, worth 1; the closest dart is Ann's."),
        ("SI5 SI1", "Bo hit 1, worth 1; the sides are as near as each other, so none is closest."),
        ("SB", "Ann hit the outer bull, a Kiss: its extra point makes 4."),
        ("DB", "Ann hit the bull, a Land on Top: 10, and no dart scores as closest."),
        ("DB SI1", "Bo hit 1, worth 1."),
        ("T20 T20", "Bo stacked in the treble 20: double the dart below makes 6."),
        ("SI1 S2 S3 S4 S5 MISS", "Ann won the round 5 to 2 and scored the difference, 3."),
        ("SI1 S2 S3 S4 S5 MISS next", "Ann won the round 5 to 2 and scored the difference, 3."),
        ("S1 S2 S3 S4 S5 S6", "The round was level at 3, so nobody scored and Bo throws first."),
        (
            "DB DB S1 DB S1 S1",
            "Bo won the round 61 to 12 and scored the difference, 49, which was enough to win.",
        ),
    ],
)
def test_a_recap_says_what_a_dart_or_a_round_came_to(darts, recap):
    assert on_a_board().throw(darts).state["recap"] == recap


@pytest.mark.parametrize(
    ("darts", "prompt"),
    [
        ("", "Ann, throw one dart at the bull to start, or first enter who won a toss."),
        ("S1", "Bo, throw one dart at the bull: the closest scores 3, and any other 1."),
        ("D5 T20", "Ann, throw at the bull, or stack on the treble 20 to score double its 3."),
        ("SB SB", "Ann, hit the outer bull to stack on the dart there and score double its 8."),
        (
            "S1 T20 S1 T20 S1 S1",
            "Pull the darts, then Bo, throw one dart at the bull: the closest scores 3, and any "
            "other 1.",
        ),
    ],
)
def test_the_prompt_names_the_best_stack_of_this_round(darts, prompt):
    assert on_a_board().throw(darts).state["prompt"] == prompt


def test_an_entered_round_is_recapped_and_the_next_is_explained():
    state = Popdarts().score("0, 1 closest kiss, 1 on=1").state
    assert state["recap"] == "Bo won the round 12 to 1 and scored the difference, 11."
    assert state["prompt"].startswith("Bo places the Marker and starts: take turns for 3 darts")


@pytest.mark.parametrize("game_format", FORMATS)
@pytest.mark.parametrize("source", ["board", "entered"])
def test_every_state_has_its_own_sentences_and_help(game_format, source):
    for seed in range(4):
        for state in legal_play(Popdarts(game_format, input=source), Random(seed)):
            prompt = state["prompt"].removeprefix("Pull the darts, then ")
            lines = [prompt, *filter(None, [state["recap"]])]
            for line in lines + [action["help"] for action in state["actions"]]:
                assert re.fullmatch(r"[A-Z][\w ,;:.'-]{14,92}\.", line)
                assert "_" not in line
            assert not re.fullmatch(r"\w+ chose \w+( \w+)?\.", state["recap"] or "")


def test_a_new_round_on_a_board_shows_no_old_darts():
    play = on_a_board().throw("SI1 S2 S3 S4 S5 MISS")
    assert (play.values, play.detail["is_scored"]) == ([3, 1, 1, 1, 1, 0], True)
    play.do("next")
    assert (play.values, play.detail["is_scored"], play.each("round_points")) == ([], False, [0, 0])


def test_an_entered_round_is_marked_as_over_until_the_next_has_something_to_show():
    play = Popdarts("apl").score("0")
    assert (play.values, play.detail["is_scored"]) == ([3], True)
    assert (play.act("box_fault", side=0).values, play.detail["is_scored"]) == ([], False)


def labels_by_bed(state):
    """A zone that names a single stands for both of them."""
    named = [(bed, zone["label"]) for zone in state["zones"] for bed in zone["segments"]]
    assert len(dict(named)) == len(named)
    return {
        bed: dict(named).get(bed) or ("single" in bed.ring and dict(named).get(SINGLE[bed.number]))
        for bed in BEDS
    }


@pytest.mark.parametrize("game_format", FORMATS)
def test_zones_say_what_a_dart_in_every_bed_is_worth(game_format):
    random, play = Random(game_format), on_a_board(game_format, to=9999)
    few_beds = ["DB", "SB", "SI1", "SI2", "T20", "T20", "T5", "SO3", "S4", "D6", "D6", "D7", "MISS"]
    words = {"On top": "on_top", "Kiss": "kiss", "Stack": "on", "Closest": "closest"}
    for number in range(14):
        if game_format == "apl" and number in (3, 8):
            play.act("shot_clock") if number == 3 else play.act("outside_box", side=0)
        for bed, label in labels_by_bed(play.state).items():
            dart = play.throw(bed).session.sheet.match.game.detail().darts[-1]
            play.do("undo")
            worth = "1 3" if label == "Maybe closest" else label or "0"
            assert str(dart.points) in re.findall(r"\d+", worth), (play.sheet(), bed)
            if shot := words.get((label or "").partition(":")[0]):
                assert shot in dart.lie
        play.throw(random.choice(few_beds[2 if number < 9 else 0 :]))


def test_a_try_for_the_instant_win_lights_only_the_inner_bull():
    state = on_a_board("board-play").act("instant_win").state
    assert state["zones"] == [{"effect": "gain", "label": "Instant Win", "segments": ["DB"]}]


def stored_by_version_4(*rounds):
    options = {"input": "entered", "format": "classic", "to": 21, "first": 0}
    players = [{"name": "Ann"}, {"name": "Bo"}]
    start = {"game": "popdarts", "players": players, "options": options, "seed": 1}
    rows = [{"type": "start", "recorded": True, **start}]
    rows += [{"type": "action", "name": "score_round", "darts": lies(each)} for each in rounds]
    return restore_sheet(GAMES, 1, enumerate(map(json.dumps, rows), 1))


def test_a_stored_game_resumes_with_its_scores_unless_it_has_an_impossible_round():
    game = stored_by_version_4("0 closest kiss, 1 kiss", "0, 1 closest, 1").match.game
    assert (game.points, game.toss) == ([2, 3], None)
    with pytest.raises(Refusal, match="Bo's Kiss touches the Marker"):
        stored_by_version_4("0 closest, 1 kiss")
