"""Substitutes, and conceding a leg or a match."""

import pytest

from boardd.cli.play.typed import read_line
from boardd.engine.session.state import state_of
from boardd.protocol.errors import BoarddError
from boardd.records.builder import RecordBuilder
from tests.engine.test_caller import Listening
from tests.rigs.play import DOUBLES, Play


def swap(play, player, by):
    return play.do("substitute", player=player, by=by)


def concede(play, player, what="leg"):
    return play.do("concede", player=player, what=what)


def is_restored_whole(play):
    sheet, restored = play.session.sheet, play.restored()
    return (state_of(restored, 0), restored.roster()) == (state_of(sheet, 0), sheet.roster())


def test_a_substitute_takes_the_score_and_the_rest_of_the_turn():
    play = swap(Play("x01").throw("T20"), "ann", "Cy")
    assert (play.each("name"), play.scores, play.up) == (["Cy", "Bo"], [441, 501], "Cy")
    assert play.state["recap"] == "Cy takes over from Ann."
    assert play.throw("S1 S1 S5").sheet() == "Ann: T20 | Cy: S1 S1 | Bo: S5"
    assert is_restored_whole(play)
    assert play.throw("undo undo undo undo").each("name") == ["Ann", "Bo"]


def test_each_players_darts_are_their_own_in_the_record():
    play = swap(Play("x01", start=101).throw("T20"), "Ann", "Cy").throw("S1 D20")
    record = RecordBuilder(play.session.sheet).record()
    assert [(each.side, each.figures.get("darts", 0)) for each in record.players] == [
        (0, 1),
        (1, 0),
        (0, 2),
    ]


def test_a_partners_substitute_keeps_the_place_and_the_score_under_the_freeze_rule():
    play = swap(Play("x01", DOUBLES, freeze=True).throw("T20 next next"), "Ann", "Ed")
    assert (play.each("name"), play.each("players")[0]) == (["Red", "Blue"], ["Ed", "Cy"])
    scores = play.each("remaining")
    play.throw("S1 S1 S1 S1 S1 S1 S20")
    assert play.sheet().endswith("Cy: S1 S1 S1 | Di: S1 S1 S1 | Ed: S20")
    assert play.each("remaining")[0] == [scores[0][0] - 20, scores[0][1] - 3]


def test_a_team_that_is_called_after_its_players_follows_them():
    pair = [{"name": name, "team": "Ann & Annie"} for name in ("Annie", "Ann")]
    assert swap(Play("x01", [*pair, "Bo"]), "Ann", "Cy").each("name") == ["Cy & Annie", "Bo"]


def test_a_substitute_between_legs_is_called_for_the_next():
    play = swap(Play("x01", start=60, legs=2).throw("T20"), "Bo", {"name": "Hal", "bot": 9})
    assert play.throw("next").events[-1].items() >= {"type": "next", "player": "Hal"}.items()
    assert (play.state["bots"], play.each("legs")) == ({"Hal": 9}, [1, 0])


def test_a_replaced_player_comes_back_only_as_a_substitute_for_their_own_side():
    play = swap(Play("x01").throw("S1"), "Ann", "Cy").throw("S2")
    assert "only as a substitute" in play.refused("join", player="Ann")
    assert "another side" in play.refused("substitute", player="Bo", by="Ann")
    assert swap(play, "Cy", "ann").throw("S3").sheet() == "Ann: S1 | Cy: S2 | Ann: S3"
    assert is_restored_whole(play)
    assert play.do("rematch").each("name") == ["Ann", "Bo"]


def test_a_rematch_has_the_substitute_with_the_places_handicap_and_board():
    play = Play("x01", ["Ann", {"name": "Bo", "handicap": 100, "board": "shed"}])
    swap(play, "Bo", "Cy").do("rematch")
    assert (play.each("name"), play.scores) == (["Ann", "Cy"], [501, 401])
    assert play.state["boards"] == {"Cy": "shed"}


def test_a_repair_leaves_a_substitute_standing_or_else_waiting():
    play = swap(Play("x01", start=60).throw("S1"), "Ann", "Cy").throw("S2")
    assert play.do("insert", dart=1, segment="S3").sheet() == "Ann: S3 S1 | Cy: S2"
    play.do("correct", dart=1, segment="T20")
    assert (play.each("name"), play.winner, play.state["waiting"]) == (["Ann", "Bo"], 0, ["Cy"])
    assert is_restored_whole(play)
    assert len(RecordBuilder(play.session.sheet).record().darts) == 3


@pytest.mark.parametrize(
    ("player", "by", "words"),
    [
        ("Ann", "bo", "Bo is playing already"),
        ("Red", "Ed", "say which player of Red"),
        ("Anne", "Ed", "did you mean 'Ann'"),
        ("Ann", {"name": "Ed", "handicap": 5}, "takes over the handicap"),
        ("Ann", {"name": "Ed", "team": "Blue"}, "takes over the team"),
    ],
)
def test_a_refused_substitute_says_why(player, by, words):
    assert words in Play("x01", DOUBLES).refused("substitute", player=player, by=by)


def test_a_conceded_leg_goes_to_the_opponent_and_the_match_goes_on():
    play = concede(Play("cricket", legs=3).throw("T20"), "Ann")
    assert (play.each("legs"), play.up) == ([0, 1], "Bo")
    assert play.state["recap"] == "Ann conceded, so the leg goes to Bo."
    assert concede(play, "Bo").each("legs") == [1, 1]
    assert play.throw("S20").sheet() == "Ann: T20 S20"
    assert is_restored_whole(play)
    assert play.throw("undo undo undo").each("legs") == [0, 0]


@pytest.mark.parametrize("darts", ["T20", "T20 S1"])
def test_a_conceded_match_is_lost_whatever_the_legs_and_can_be_played_again(darts):
    play = concede(Play("x01", DOUBLES, start=60, legs=3).throw(darts), "Cy", "match")
    assert (play.winner, play.state.get("left")) == (1, None)
    assert play.state["recap"] == "Red conceded, so the match goes to Blue."
    assert is_restored_whole(play)
    assert play.do("rematch").each("name") == ["Red", "Blue"]


def test_the_match_can_be_conceded_to_a_side_that_has_just_conceded_a_leg():
    assert concede(concede(Play("x01", legs=3), "Bo"), "Ann", "match").winner == 1


def test_several_opponents_play_on_and_the_conceder_is_back_for_the_next_leg():
    play = concede(Play("x01", 3, start=60, legs=2), "Ann")
    assert (play.state["recap"], play.up) == ("Ann conceded the leg.", "Bo")
    assert "not playing in this leg" in play.refused("concede", player="Ann")
    play.do("join", player="Di").throw("T20")
    assert play.each("rank")[0] == 4
    assert play.throw("next next next next S1").sheet().endswith("Ann: S1")


def test_a_repair_that_wins_the_leg_first_makes_its_conceding_void():
    play = concede(Play("x01", start=60, legs=2).throw("S20"), "Ann")
    assert play.do("correct", dart=1, segment="T20").each("legs") == [1, 0]


def test_a_player_alone_cannot_concede():
    assert "nobody to concede to" in Play("x01", 1).refused("concede", player="Ann")


def test_the_caller_announces_a_substitute_and_calls_no_game_shot_for_a_conceded_leg():
    play = swap(Listening("x01", start=101, legs=2).live("S20"), "Ann", "Cy")
    assert play.calls[-1].text == "Cy takes over from Ann. Cy, you require 81."
    assert concede(play, "Bo").calls[-1].text.startswith("Bo conceded the leg. The leg goes to Cy.")
    assert concede(play, "Cy", "match").calls[-1].headline.text == "Match"


def test_both_are_typed_in_plain_words():
    [typed] = read_line('substitute "Big Al" bot:9 for Ann', dict)
    assert swap(Play("x01"), typed["player"], typed["by"]).state["bots"] == {"Big Al": 9}
    assert read_line("concede Bo match", dict) == [
        {"type": "concede", "player": "Bo", "what": "match"}
    ]
    for line in ("substitute", "substitute Ann Cy", "substitute Ann by Cy"):
        with pytest.raises(BoarddError, match="substitute NEW for OLD"):
            read_line(line, dict)
