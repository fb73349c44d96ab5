"""Calls to boards, boards' reports, and what the organizer can do."""

from itertools import pairwise

import pytest

from boardd.protocol.errors import Refusal
from tests.rigs.competition import Night


def report(night, call, revision, *legs):
    result = {"legs": legs} if legs else None
    return night.send("reported", call=call, revision=revision, result=result)


def test_matches_go_only_to_the_competitions_free_boards_and_free_people():
    night = Night("single-elimination", 8, boards=["den", "bar", "yard"], options={"legs": 2})
    assert night.call("attic", "den", "den") == [1]
    assert night.call("den", "bar", away=["di"]) == [3]
    assert night.calls[3].start.options == {"legs": 2}
    assert (night.state.on_now, night.state.next) == ([1, 3], [2, 4])
    night.begin(1)
    night.send("boards", boards=["attic"])
    assert night.call("attic", "bar") == [2]
    assert night.state.on_now == [1, 2]


@pytest.mark.parametrize("size", range(5, 13))
def test_on_one_board_nobody_in_a_round_robin_plays_twice_running(size):
    night, played = Night("round-robin", size), []
    while not night.competition.is_finished:
        [match] = night.call("den")
        played.append({player.name for player in night.calls[match].start.players})
        first, second = night.competition.bracket.fixtures[match].entrants
        night.play(match, int(first < second), int(second < first))
    assert all(earlier.isdisjoint(later) for earlier, later in pairwise(played))


def test_within_a_round_those_who_have_rested_longest_go_first():
    night = Night("single-elimination", 8)
    for match in 4, 3, 2, 1:
        night.play(match, 1, 0)
    assert night.state.next == [6, 5]


def test_a_league_calls_only_the_open_weeks_and_catches_up_on_postponed_matches():
    night = Night("round-robin", 4, rounds_per_week=1)
    assert night.call("a", "b", "c") == [1, 2]
    night.play(1, 2, 0)
    night.send("postpone", match=2)
    assert (night.call("a"), night.state.phase) == ([], "between_weeks")
    assert night.state.prompt == "Week 1 is over, and the organizer opens the next."
    assert night.matches[3].status == "waiting"
    assert night.send("open_week", week=2)
    assert not night.send("open_week", week=2)
    assert (night.state.weeks, night.call("a")) == (3, [2])


def test_a_pause_takes_calls_back_and_lets_begun_matches_finish():
    night = Night("single-elimination", 4)
    night.call("a", "b")
    taken_back = night.calls[2].number
    night.begin(1)
    night.send("pause")
    assert not night.send("began", call=taken_back)
    night.play(1, 2, 0)
    assert (night.call("a", "b"), night.state.phase) == ([], "paused")
    night.send("resume")
    assert night.call("a", "b") == [2]


def test_repeated_and_late_reports_change_nothing_and_a_revised_one_counts():
    night = Night("single-elimination", 4)
    call = night.begin(1)
    assert report(night, call, 5, 2, 0)
    before = night.state
    assert not report(night, call, 5, 2, 0)
    assert not report(night, call, 4)
    assert not report(night, 999, 9, 0, 2)
    assert not night.send("began", call=call)
    assert night.state == before
    assert report(night, call, 6, 1, 2)
    assert night.sides(3)[0] == "Di"


def test_an_undo_after_the_win_reopens_the_match_and_takes_back_the_calls_in_its_way():
    night = Night("single-elimination", 4)
    night.play(1, 2, 0)
    call = night.play(2, 2, 0)
    assert night.call("den") == [3]
    report(night, call, 2)
    assert (list(night.calls), night.matches[2].status) == ([2], "playing")
    assert night.sides(3) == ["Ann", "Winner of match 2"]

    night = Night("round-robin", 6)
    call = night.play(1, 2, 0)
    assert night.call("board-1") == [2]
    report(night, call, 2)
    assert (list(night.calls), night.matches[2].status) == ([1], "ready")


def test_a_boards_change_that_would_upset_begun_play_waits_for_the_organizer():
    night = Night("single-elimination", 4)
    call = night.play(1, 2, 0)
    night.play(2, 2, 0)
    night.begin(3)
    report(night, call, 2, 2, 1)
    assert not night.matches[1].dispute
    report(night, call, 3, 1, 2)
    assert (night.matches[1].dispute.result.legs, night.sides(3)) == ([1, 2], ["Ann", "Bo"])
    assert night.state.prompt.startswith("Match 1 was changed on board-1, so the organizer must")
    night.send("correct", match=1, result={"legs": [2, 1]})
    assert not night.matches[1].dispute
    assert not report(night, call, 4, 0, 2)


def test_a_moved_match_keeps_its_score_goes_first_and_ignores_its_old_board():
    night = Night("single-elimination", 8)
    old = night.begin(3, "dead")
    night.send("move", match=3)
    assert night.call("dead", "den") == [3, 1]
    assert (night.calls[3].board, night.calls[3].continues) == ("den", old)
    assert not report(night, old, 1, 2, 0)
    night.send("move", match=3, board="bar")
    assert night.calls[3].continues == old
    night.send("correct", match=3, result=None)
    night.begin(3)
    assert night.calls[3].continues is None


def test_a_correction_names_what_it_would_undo_and_goes_ahead_once_confirmed():
    night = Night("double-elimination", 4)
    night.play_all("Ann 2-0 Di, Bo 2-0 Cy, Cy 2-0 Di")
    night.call("den")
    assert night.send("correct", match=1, result={"legs": [2, 1]})
    before = night.state
    with pytest.raises(Refusal) as refused:
        night.send("correct", match=1, result={"legs": [1, 2]}, confirm=[4])
    assert str(refused.value) == (
        "that would undo match 3 (Di v Cy, finished) and match 4 (Ann v Bo, called); "
        "confirm it to go ahead"
    )
    assert night.state == before
    [offer] = refused.value.offers
    assert night.send("correct", **offer.command)
    assert not night.send("correct", **offer.command)
    assert (night.sides(3), night.sides(4), night.calls) == (["Ann", "Cy"], ["Di", "Bo"], {})


def test_a_withdrawal_gives_walkovers_all_the_way_and_can_be_taken_back():
    night = Night("double-elimination", 4)
    call = night.begin(1)
    night.send("withdraw", entrant=0)
    assert not report(night, call, 1, 2, 0)
    night.play_all("Bo 2-0 Cy")
    assert [night.matches[n].decided_by for n in (1, 3)] == ["withdrawal"] * 2
    assert (night.sides(5)[1], night.state.entrants[0].place) == ("Cy", 4)
    with pytest.raises(Refusal, match="a withdrawal decided match 1; reinstate Ann first"):
        night.send("walkover", match=1, winner=0)
    night.send("reinstate", entrant=0)
    assert (night.state.next, night.state.entrants[0].place) == ([1], None)


def test_who_withdraws_in_a_group_comes_last_but_once_it_is_over_they_keep_their_place():
    results = "Ann 2-0 Bo, Ann 2-0 Cy, Ann 2-0 Di, Bo 2-0 Cy, Bo 2-0 Di"
    night = Night("groups", 4)
    night.play_all(results)
    night.send("withdraw", entrant=0)
    night.play_all("Cy 2-0 Di")
    assert (night.table(), night.sides(7)) == ("1:Bo 2:Cy 3:Di 4:Ann", ["Bo", "Cy"])

    night = Night("groups", 4)
    night.play_all(f"{results}, Cy 2-0 Di")
    night.send("withdraw", entrant=0)
    match = next(n for n in night.matches if {*night.sides(n)} == {"Cy", "Di"})
    legs = [2 if name == "Cy" else 1 for name in night.sides(match)]
    night.send("correct", match=match, result={"legs": legs})
    assert (night.table(), night.state.prompt) == ("1:Ann 2:Bo 3:Cy 4:Di", "Bo won Cup.")


def test_a_heat_is_called_without_who_has_withdrawn_and_goes_on_if_it_has_begun():
    night = Night("heats", 8, heat_size=4, game="gg")
    night.call("a", "b")
    night.begin(2)
    night.send("withdraw", entrant=0)
    night.send("withdraw", entrant=1)
    assert (night.sides(1), list(night.calls)) == (["Di", "Ed", "Hal"], [2])
    night.play(1, ranks=[1, 2, 3])
    night.play(2, ranks=[1, 2, 3, 4])
    assert night.sides(3) == ["Di", "Cy", "Ed", "Flo"]


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        ("move", {"match": 3, "board": "den"}, "den has match 2; move or postpone that first"),
        ("move", {"match": 1}, "match 1 is already over"),
        ("postpone", {"match": 7}, "it is not yet known who plays in match 7"),
        ("postpone", {"match": 8}, "there is no match 8"),
        ("walkover", {"match": 3, "winner": 0}, "match 3 does not have Ann in it"),
        ("withdraw", {"entrant": 8}, "there is no entrant 8"),
        ("correct", {"match": 1, "result": {"legs": [2]}}, "give legs for each of the match's 2"),
        ("correct", {"match": 1, "result": {}}, "give the legs that each side won, or their ranks"),
        ("open_week", {"week": 2}, "only a league has weeks"),
        ("withdrew", {}, "unknown command 'withdrew'; did you mean 'withdraw'"),
    ],
)
def test_a_bad_command_is_refused_in_plain_words_and_changes_nothing(kind, fields, message):
    night = Night("single-elimination", 8)
    night.play(1, 2, 0)
    night.begin(2, "den")
    before = night.state
    with pytest.raises(Refusal, match=message):
        night.send(kind, **fields)
    assert night.state == before


def test_nobody_is_moved_on_to_a_second_board():
    night = Night("round-robin", 3)
    night.begin(1, "den")
    with pytest.raises(Refusal, match="match 1 on den has Cy in it"):
        night.send("move", match=2, board="bar")


def test_an_early_end_clears_the_boards_keeps_the_table_and_can_be_taken_back():
    night = Night("round-robin", 4)
    won = night.play(1, 2, 0)
    begun = night.begin(2)
    assert night.send("end")
    assert not night.send("end")
    state = night.state
    assert (state.phase, state.ended_early, state.prompt) == ("finished", True, "Di won Cup.")
    assert (night.calls, state.next, night.call("den")) == ({}, [], [])
    with pytest.raises(Refusal, match="the competition is over"):
        night.send("move", match=2, board="den")
    report(night, won, 2)
    assert (night.calls, night.matches[1].dispute.result) == ({}, None)
    night.send("resume")
    assert (night.call("den"), night.calls[2].continues) == ([2], begun)

    night = Night("single-elimination", 4)
    night.send("end")
    assert night.state.prompt == "Cup was ended early, with no winner."


def test_a_tie_break_that_its_own_correction_makes_needless_is_not_named_as_a_later_match():
    night = Night("single-elimination", 4)
    night.play(1, 1, 1)
    night.play(4, 1, 0)
    night.send("withdraw", entrant=0)
    night.send("correct", match=4, result={"legs": [0, 0]})
    assert (list(night.matches), night.sides(3)[0]) == ([1, 2, 3], "Di")
