"""Taking back a start, choosing the game to resume, and what a refused repair offers."""

from itertools import product
from random import Random

import pytest

from boardd.cli.play.typed import as_typed, read_line
from boardd.protocol.commands import FetchDarts, build_command
from boardd.protocol.errors import Refusal
from tests.engine.test_error_wording import refusal_of
from tests.rigs.play import AtTheBoard, Play, position_of

CRICKET = {"game": "cricket", "players": ["Cy"]}


@pytest.mark.parametrize(("slip", "fields"), [("start", CRICKET), ("rematch", {}), ("abort", {})])
def test_undo_brings_back_the_game_that_a_slip_put_aside(slip, fields):
    play = Play("x01").throw("T20 T19")
    live = play.position
    assert play.do(slip, **fields).do("undo").position == live
    assert play.throw("undo").scores == [441, 501]


def test_undo_goes_back_through_two_slips():
    play = Play("x01").throw("T20 rematch rematch undo undo")
    assert (play.state["game_id"], play.scores) == (1, [441, 501])


def test_one_undo_too_many_does_not_leave_a_game_that_has_been_played():
    play = Play("x01").throw("T20 rematch S1 undo")
    assert "nothing to undo" in play.refused("undo")


def test_undo_brings_back_no_game_that_was_finished_or_left_earlier():
    assert "nothing to undo" in Play("x01", start=20).throw("S20 rematch").refused("undo")
    assert "nothing to undo" in Play("x01").throw("S20 abort rematch").refused("undo")
    assert "no game" in Play("x01", start=20).throw("S1 rematch S20 abort").refused("undo")


def test_resume_takes_the_game_that_was_put_aside_last_and_is_not_empty():
    play = Play("x01").throw("T20").do("start", **CRICKET).throw("T20").do("resume")
    assert play.throw("rematch abort resume").scores == [441, 501]
    assert Play("x01").throw("abort resume").scores == [501, 501]


def test_a_discarded_game_is_gone_and_the_one_in_play_cannot_be_discarded():
    play = Play("x01").throw("T20")
    assert "on the board" in play.refused("discard", game_id=1)
    play.do("rematch").do("discard", game_id=1)
    assert "no unfinished game 1" in play.refused("resume", game_id=1)
    assert "nothing to undo" in play.refused("undo")
    assert play.throw("S1").restored().match.darts == 1


@pytest.mark.parametrize(
    ("players", "darts", "hands"),
    [
        (2, "S1 S1 S1 S1 D20 S5", "1: S1 S1 S1 | 1: S1 D20 | 2: S5"),
        (1, "S1 D20 S2 T20 S3", "1: S1 D20 | 2: S2 T20 | 2: S3"),
    ],
)
def test_the_list_of_darts_marks_each_leg_and_hand(players, darts, hands):
    play = Play("x01", players, start=41, legs=3).throw(darts)
    listed = play.session.sheet.list_darts(FetchDarts()).darts
    words = (f"| {dart.leg}: " * dart.opens_hand + dart.segment for dart in listed)
    assert " ".join(words) == f"| {hands}"


def offers(play, kind, **fields):
    before = play.state, play.sheet()
    with pytest.raises(Refusal) as refusal:
        play.do(kind, **fields)
    assert (play.state, play.sheet()) == before
    return refusal.value.offers


def take(play, offer):
    [typed] = read_line(as_typed(offer.command), dict)
    assert build_command(typed) == build_command(offer.command)
    play.apply(build_command(typed))
    return play


def test_a_fourth_dart_may_replace_a_miss_or_pass_the_third_on():
    play = Play("x01").throw("S1 MISS S3 S4")
    change, add = offers(play, "insert", dart=1, segment="T20")
    assert change.label == "Change dart 2 from miss to treble 20"
    assert take(play, change).sheet() == "Ann: S1 T20 S3 | Bo: S4"
    assert take(play.do("undo"), add).sheet() == "Ann: T20 S1 MISS | Bo: S3 S4"


def test_a_wrong_checkout_is_corrected_by_taking_back_the_next_leg():
    play = Play("x01", start=40, legs=2).throw("D20 S5 S6")
    [offer] = offers(play, "correct", dart=1, segment="S20")
    assert offer.label == "Do it, and take back the 2 darts after dart 1"
    assert (take(play, offer).scores, play.state["leg"], play.up) == ([20, 40], 1, "Ann")
    assert play.do("undo").sheet() == "Ann: D20 | Bo: S5 S6"
    assert "after dart 2" in play.refused("remove", dart=2, drop_after=1)


def test_undo_is_offered_for_an_unseen_miss_only_if_it_would_take_that_back():
    play = AtTheBoard("x01").live("S1 +6 BUTTON")
    assert [offer.command for offer in offers(play, "remove", dart=2)] == [{"type": "undo"}]
    assert offers(play.throw("S5"), "remove", dart=2) == []


def test_looking_for_offers_leaves_redo_alone():
    play = Play("x01").throw("S1 S2 S3 S4 undo")
    assert offers(play, "insert", dart=1, segment="S9")
    assert play.throw("redo").sheet() == "Ann: S1 S2 S3 | Bo: S4"


@pytest.mark.parametrize(("game", "options"), [("x01", {"start": 61, "legs": 9}), ("gg", {})])
def test_every_conflict_has_an_offer_that_works_is_stored_and_can_be_undone(game, options):
    luck = Random(2)
    play = Play(game, **options)
    for word in luck.choices(["T20", "S1", "next"], k=14):
        play.throw("next" if play.phase == "deciding" else word)
    before, conflicts = play.position, 0
    repairs = [("correct", {"segment": "S5"}), ("insert", {"segment": "S5"})]
    repairs += [("remove", {}), ("split_turn", {})]
    for dart, (kind, fields) in product(range(1, play.session.sheet.match.darts + 1), repairs):
        if not (refusal := refusal_of(play.do, kind, dart=dart, **fields)):
            play.do("undo")
        else:
            conflicts += refusal.code == "conflict"
            assert refusal.offers or refusal.code != "conflict", (kind, dart, play.sheet())
            for offer in refusal.offers:
                darts = take(play, offer).session.sheet.list_darts(FetchDarts())
                assert play.restored().list_darts(FetchDarts()) == darts
                play.do("redo" if offer.command["type"] == "undo" else "undo")
        assert position_of(play.state) == before
    assert conflicts
