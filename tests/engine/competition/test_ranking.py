"""Tables, tie-breaks, drawn matches and final places."""

import csv

from boardd.records.competition_export import matches_csv, places_csv, tables_csv
from tests.rigs.competition import Night

CYCLE = "Ann 2-0 Bo, Bo 2-0 Cy, Cy 2-0 Ann"


def places(night):
    return [entrant.place for entrant in night.state.entrants]


def test_a_table_goes_by_wins_then_legs_won_then_legs_lost():
    night = Night("round-robin", 8)
    night.play_all("Hal 1-0 Ann, Gus 3-2 Bo, Flo 3-1 Cy, Di 4-4 Ed")
    assert night.table() == "1:Flo 2:Gus 3:Hal 4:Di 4:Ed 6:Bo 7:Cy 8:Ann"


def test_two_who_are_level_go_by_head_to_head():
    night = Night("round-robin", 4)
    night.play_all("Bo 2-0 Ann, Ann 2-0 Cy, Ann 2-0 Di, Bo 2-0 Cy, Di 2-0 Bo, Cy 2-0 Di")
    assert night.table() == "1:Bo 2:Ann 3:Cy 4:Di"
    assert night.state.prompt == "Bo won Cup."


def test_three_level_at_the_top_play_a_count_up_until_one_leads():
    players = [{"name": "Ann", "handicap": 50}, "Bo", "Cy"]
    night = Night("round-robin", players)
    night.play_all(CYCLE)
    assert night.call("den") == [4]
    start = night.calls[4].start
    assert (start.game, [each.handicap for each in start.players]) == ("count-up", [None] * 3)
    night.play(4, ranks=[3, 1, 1])
    assert (night.table(), night.sides(5)) == ("1:Bo 1:Cy 3:Ann", ["Bo", "Cy"])
    night.play(5, 0, 1)
    assert (night.table(), night.state.winner) == ("1:Cy 2:Bo 3:Ann", 2)
    assert {(row.played, row.legs_won) for row in night.state.tables[0].rows} == {(2, 2)}


def test_those_level_where_it_does_not_matter_share_a_place():
    night = Night("round-robin", 4)
    night.play_all(f"{CYCLE}, Di 2-0 Ann, Di 2-0 Bo, Di 2-0 Cy")
    assert (night.state.phase, places(night)) == ("finished", [2, 2, 2, 1])


def test_a_count_up_for_the_last_place_in_the_knock_out():
    night = Night("groups", 4)
    night.play_all(f"{CYCLE}, Di 2-0 Ann, Di 2-0 Bo, Di 2-0 Cy")
    assert night.sides(7) == ["1st in the table", "2nd in the table"]
    night.play(8, ranks=[2, 2, 1])
    assert (night.sides(7), places(night)) == (["Di", "Cy"], [3, 3, None, None])


def test_of_more_level_than_a_count_up_takes_the_best_seeds_play():
    night = Night("round-robin", 9)
    for match in range(1, 37):
        night.send("correct", match=match, result={"legs": [1, 1]})
    night.play(37, ranks=[8, 7, 6, 5, 4, 3, 2, 1])
    assert places(night) == [8, 7, 6, 5, 4, 3, 2, 1, 9]


def test_a_drawn_knock_out_match_goes_to_a_count_up_which_is_called_first():
    night = Night("single-elimination", 4)
    night.play(1, 1, 1)
    assert night.call("den") == [4]
    assert night.state.prompt == "Ann v Di: go to den."
    assert night.calls[4].label == "Semi-final 1, tie-break"
    night.play(4, 0, 1)
    assert night.sides(3) == ["Di", "Winner of match 2"]


def test_a_heat_needs_a_count_up_only_across_the_line():
    night = Night("heats", 8, heat_size=4, game="gg")
    night.play(1, ranks=[1, 1, 3, 3])
    night.play(2, ranks=[1, 2, 2, 4])
    assert (len(night.matches), night.sides(4)) == (4, ["Cy", "Flo"])
    night.play(4, 0, 1)
    assert night.sides(3) == ["Ann", "Bo", "Di", "Flo"]


def test_the_second_final_is_played_only_if_the_unbeaten_side_loses_the_first():
    night = Night("double-elimination", 2)
    night.play_all("Ann 2-0 Bo, Ann 2-0 Bo")
    assert (night.matches[3].status, night.state.match_count) == ("unneeded", 2)
    assert places(night) == [1, 2]
    night.send("walkover", match=1, winner=1)
    assert (night.state.phase, night.state.next) == ("playing", [3])
    night.play_all("Bo 2-1 Ann")
    assert places(night) == [2, 1]


def test_the_state_of_the_largest_round_robin_stays_small():
    night = Night("round-robin", 64)
    for match in range(1, 299, 2):
        night.send("postpone", match=match)
        night.send("correct", match=match + 1, result={"legs": [2, 1]})
    night.call("den", "bar")
    state = night.state
    assert (state.match_count, state.finished_count, len(night.matches)) == (2016, 149, 2016)
    assert {*state.on_now, *state.next, *state.recent} <= {each.number for each in state.matches}
    assert len(state.model_dump_json()) < 30_000


def test_the_csv_has_every_side_and_keeps_names_as_text():
    night = Night("round-robin", ["=1+1", 'Bo, "the Bow"', "-3"], options={"legs": 2})
    night.play(1, 2, 1)
    night.send("withdraw", entrant=0)
    state = night.state

    def read(text, *columns):
        return [tuple(row[name] for name in columns) for row in csv.DictReader(text.splitlines())]

    text = matches_csv(state, night.matches.values())
    assert read(text, "match", "entrant", "opponents", "legs", "outcome", "decided_by")[:4] == [
        ("1", 'Bo, "the Bow"', "'-3", "2", "won", "play"),
        ("1", "'-3", 'Bo, "the Bow"', "1", "lost", "play"),
        ("2", "'-3", "'=1+1", "2", "won", "withdrawal"),
        ("2", "'=1+1", "'-3", "0", "lost", "withdrawal"),
    ]
    assert read(tables_csv(state), "place", "entrant", "won", "legs_won", "withdrawn") == [
        ("1", 'Bo, "the Bow"', "2", "4", "False"),
        ("2", "'-3", "1", "3", "False"),
        ("3", "'=1+1", "0", "0", "True"),
    ]
    assert read(places_csv(state), "place", "player", "seed")[2] == ("3", "'=1+1", "1")


def test_a_league_meets_home_and_away_and_counts_both_wins_head_to_head():
    night = Night("round-robin", 4, home_and_away=True, rounds_per_week=1)
    pairs = [tuple(night.sides(number)) for number in night.matches]
    assert (len({*pairs}), len(pairs), night.state.weeks) == (12, 12, 6)
    assert pairs[6:] == [pair[::-1] for pair in pairs[:6]]
    # Each has won two and lost two, though both of Cy's wins are against Bo.
    night.send("open_week", week=6)
    night.play_all("Cy 1-0 Bo, Cy 1-0 Bo, Bo 1-0 Ann, Bo 1-0 Di, Ann 1-0 Di, Ann 1-0 Cy")
    night.play_all("Di 1-0 Cy, Di 1-0 Ann")
    assert night.table() == "1:Ann 1:Bo 1:Cy 1:Di"
