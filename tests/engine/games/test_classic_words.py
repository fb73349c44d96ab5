"""The prompts, recaps and zones of X01, Cricket, Fight and the four staples."""

import pickle
from random import Random

import pytest

from boardd.engine.match.turn import Thrown
from boardd.plugins import GAMES
from boardd.protocol.segments import MISS, SEGMENTS, SINGLE
from tests.engine.test_every_game import legal_play
from tests.rigs.play import DOUBLES, Play

FIGHT = {"players": 3, "numbers": [20, 5, 1], "lives": 3}
FREEZE = {"players": DOUBLES, "start": 60, "freeze": True}
FROZEN = "next DB next next S11 next"
CUT_THROAT = {"variant": "cut-throat", "players": 3}
ALL_BUT_THE_BULL = "T20 T19 T18 next next T17 T16 T15 next next"
# Ann has closed everything, and only Cy has fewer points.
ONE_DART_FROM_ANNS_WIN = (
    "next next T20 S20 next T20 T19 T18 next T19 next next T17 T16 T15 next next next DB SB next"
)


@pytest.mark.parametrize(
    ("game", "options", "darts", "prompt"),
    [
        ("x01", {}, "", "Ann, score all you can from 501."),
        ("x01", {"start": 101}, "", "Ann, you require 101."),
        ("x01", {"start": 101}, "S1 S1", "Ann, set up a finish from 99."),
        ("x01", {"start": 101}, "S1 S1 S1", "Pull the darts, then Bo, you require 101."),
        ("x01", {"start": 169, "out": "double"}, "", "Ann, set up a finish from 169."),
        ("x01", {"in": "master"}, "", "Ann, hit a double or a treble to start scoring."),
        ("x01", {"in": "double", "start": 41}, "", "Ann, you require 41, starting with a double."),
        ("x01", FREEZE, FROZEN, "Ann, you are frozen, so do not go out until Cy is down to 59."),
        ("cricket", {}, "T20 T19", "Ann, close 18, 17, 16, 15 or the bull, or score on 20 or 19."),
        ("cricket", {"variant": "no-score"}, ALL_BUT_THE_BULL, "Ann, close the bull."),
        (
            "cricket",
            {"overkill": 20},
            "T20 S20",
            "Ann, you are too far ahead to score, so close 19, 18, 17, 16, 15 or the bull.",
        ),
        (
            "cricket",
            {},
            "next T20 D20 next T20 T19 T18 next T19 T18 T17 T17 T16 T15 next next DB SB",
            "Ann, score on 16, 15 or the bull to make up 40 points.",
        ),
        ("fight", FIGHT, "", "Ann, hit the 5 or 1 to take lives."),
        (
            "fight",
            FIGHT,
            "T1 S5 next",
            "Bo, hit the 20 to take lives, or heal on the 5 or the bull.",
        ),
        ("around-the-clock", {}, "S1", "Ann, hit the 2."),
        ("around-the-clock", {"ring": "treble"}, "", "Ann, hit treble 1."),
        ("count-up", {}, "", "Ann, score all you can in round 1 of 8."),
        ("halve-it", {}, "", "Ann, hit the 15 in this turn, or lose half your points."),
        (
            "halve-it",
            {"rounds": ["treble"]},
            "T1",
            "Ann, you are safe, so hit a treble again to score more.",
        ),
        (
            "shanghai",
            {},
            "D1",
            "Ann, score on the 1, and hit its single and treble to win at once.",
        ),
        ("shanghai", {}, "D1 S1", "Ann, hit treble 1 for a Shanghai, which wins."),
        ("shanghai", {}, "S2", "Ann, score on the 1."),
    ],
)
def test_the_prompt(game, options, darts, prompt):
    assert Play(game, **options).throw(darts).state["prompt"] == prompt


def double_out(start):
    return {"start": start, "out": "double"}


@pytest.mark.parametrize(
    ("game", "options", "darts", "recap"),
    [
        ("x01", {}, "SB", "Ann hit the outer bull for 50, leaving 451."),
        ("x01", {"in": "double"}, "T20", "Ann hit treble 20, but nothing scores before a double."),
        ("x01", {"start": 100}, "T20 T20", "bust, as 60 is more than 40, and is back on 100."),
        ("x01", double_out(20), "S20", "as the last dart must be a double, and is back on 20."),
        ("x01", double_out(21), "S20", "bust, as 1 cannot be finished, and is back on 21."),
        ("x01", double_out(40), "D20", "Ann hit double 20 and went out."),
        ("x01", FREEZE, f"{FROZEN} T20", "and went out while frozen, which loses."),
        ("x01", {"round_limit": 1}, "next S1 next", "Bo has the best score after the last round."),
        ("x01", {"round_limit": 1}, "next next", "The best scores are level after the last round."),
        (
            "cricket",
            {"round_limit": 1},
            "S20 next next",
            "Ann wins on marks after the last round.",
        ),
        ("cricket", {}, "S20", "Ann hit single 20 for 1 mark, and needs 2 more to close it."),
        ("cricket", {}, "D20 T20", "Ann hit treble 20 to close it and score 40."),
        ("cricket", {}, "T20 D20", "Ann hit double 20 for 40 points."),
        ("cricket", {}, "T7", "Ann hit treble 7, but only 15 to 20 and the bull count."),
        ("cricket", {}, "T20 next T20 S20", "but it is dead, as everyone has closed it."),
        (
            "cricket",
            {"overkill": 60},
            "T20 T20 S20",
            "too far ahead to score under the overkill rule.",
        ),
        ("cricket", {"variant": "no-score"}, "T20 S20", "single 20, but has closed it already."),
        ("cricket", CUT_THROAT, "T20 S20", "Ann hit single 20 and gave 20 points to Bo and Cy."),
        (
            "cricket",
            {},
            f"{ALL_BUT_THE_BULL} DB SB",
            "and has closed everything without being behind.",
        ),
        ("fight", FIGHT, "D5", "Ann hit double 5 and took 2 lives from Bo, who has 1 left."),
        (
            "fight",
            FIGHT | {"round_limit": 1},
            "next next next",
            "Cy wins by the later seat after the last round.",
        ),
        (
            "fight",
            FIGHT | {"round_limit": 1},
            "S5 next next next",
            "Ann wins on damage dealt after the last round.",
        ),
        ("x01", {}, "S12", "Ann hit single 12, leaving 489."),
        ("fight", FIGHT, "T5", "Ann hit treble 5 and knocked Bo out."),
        ("fight", FIGHT, "T5 S5", "Ann hit single 5, but it is dead, as Bo is out."),
        ("fight", FIGHT, "DB", "Ann hit the bull, but is already at full lives."),
        ("fight", FIGHT, "S7", "Ann hit single 7, which is nobody's number."),
        ("fight", FIGHT, "S5 next T5", "Bo hit treble 5 and healed 1 life, to have 3."),
        ("around-the-clock", {}, "T1", "Ann hit treble 1, and moves on to the 2."),
        ("around-the-clock", {"ring": "double"}, "S1", "single 1, and still needs double 1."),
        ("count-up", {}, "S1 SB", "Ann hit the outer bull for 50, making 51."),
        ("halve-it", {}, "S1", "Ann hit single 1, but the target was the 15."),
        ("halve-it", {}, "next", "Ann did not hit the 15, so 40 is halved to 20."),
        ("shanghai", {}, "S2", "Ann hit single 2, but the target was the 1."),
        ("shanghai", {}, "S1 T1 D1", "for a Shanghai, the single, double and treble in one turn."),
    ],
)
def test_the_recap_ends(game, options, darts, recap):
    assert Play(game, **options).throw(darts).state["recap"].endswith(recap)


def effect_of(game, bed):
    """What a dart does for its thrower, as the game's own events and scores show it."""
    after = pickle.loads(pickle.dumps(game))
    after.events, side = [], game.turn.side
    # The turn has a dart to spare, so that what follows is this dart's doing alone.
    after.turn.darts_left += 1
    after.play_dart(Thrown(0, bed))
    dart, turn = after.events[0], after.turn
    if turn.bust:
        return "harm"
    if after.phase == "finished":
        return "gain" if after.ranks[side] == 1 else "harm"
    return "gain" if dart.points or dart.marks or after.score(side) != game.score(side) else None


def check_zones(play):
    match = play.session.sheet.match
    game = match.after_takeout() if match.phase == "takeout" else match.game
    zones = play.session.state().zones
    drawn = {bed: zone.effect for zone in zones or () for bed in zone.segments}
    assert len(drawn) == sum(len(zone.segments) for zone in zones or ())
    for bed in set(SEGMENTS) - {MISS}:
        named = SINGLE[bed.number] if bed.ring.endswith("single") else bed
        assert effect_of(game, bed) == ("gain" if zones is None else drawn.get(named)), bed


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("x01", {"start": 121}),
        ("x01", {"start": 81, "in": "master", "out": "double", "bull": "split", "legs": 2}),
        ("x01", FREEZE | {"in": "double", "out": "master"}),
        ("cricket", {"overkill": 40, "round_limit": 8}),
        ("cricket", {"variant": "no-score", "round_limit": 6}),
        ("cricket", CUT_THROAT | {"round_limit": 5}),
        ("fight", {"players": 3, "lives": 4, "legs": 2, "round_limit": 4}),
        ("around-the-clock", {"players": 1, "ring": "double"}),
        ("around-the-clock", {"round_limit": 2}),
        ("count-up", {"round_limit": 1}),
        ("halve-it", {"players": 1, "rounds": [7, "double", "triple", "bull"]}),
        ("shanghai", {"round_limit": 3}),
    ],
)
def test_zones_agree_with_what_a_dart_in_every_bed_does(game, options):
    play = Play(game, **options)
    for _ in legal_play(play, Random(1)):
        check_zones(play)


@pytest.mark.parametrize(
    ("game", "options", "darts", "label", "beds"),
    [
        ("x01", FREEZE, FROZEN, "Loses", "T20"),
        ("x01", double_out(50), "", "Finish", "SB DB"),
        ("cricket", CUT_THROAT, ONE_DART_FROM_ANNS_WIN, "Loses", "D19 T19"),
        ("shanghai", {}, "T1 D1", "Wins", "S1"),
    ],
)
def test_a_bed_that_ends_the_leg_has_its_own_zone(game, options, darts, label, beds):
    play = Play(game, **options).throw(darts)
    check_zones(play)
    assert {zone["label"]: zone["segments"] for zone in play.state["zones"]}[label] == beds.split()


@pytest.mark.parametrize("game", GAMES)
def test_every_option_has_a_line_of_help(game):
    for name, option in GAMES[game].options_model.model_json_schema()["properties"].items():
        assert option["description"].endswith("."), name
        worded = {value for value in option.get("enum", ()) if isinstance(value, str)}
        assert worded <= option.get("help", {}).keys(), name
