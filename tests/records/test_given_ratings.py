"""A rating that is given stands in for one that is not earned yet."""

import json

import pytest

from boardd.cli.play.typed import read_start
from boardd.journal.database import open_database
from boardd.journal.store import Store
from boardd.plugins import GAMES
from boardd.protocol.commands import Start
from boardd.protocol.errors import Refusal
from boardd.records.line_up import apply_ratings
from boardd.records.people import PlayerChange, change_player
from boardd.records.reading import Records
from boardd.records.schema import create_tables
from tests.rigs.play import Play


@pytest.fixture
def store(home):
    with open_database(home) as database:
        create_tables(store := Store(database))
        yield store


def change(store, kind, name, **more):
    change_player(store, PlayerChange.read({"type": kind, "name": name, **more}))


def evened(store, first, *others):
    players = [{"handicap": "auto", **first}, *others]
    start = apply_ratings(store, GAMES, Start(game="x01", players=players))
    return [each.handicap or 0 for each in start.players]


def test_a_given_rating_gives_way_to_the_earned_one_game_by_game(store):
    change(store, "rate", "Ann", rating=4)
    at_rating_10, used = json.dumps({"points_80": 240, "darts_80": 9}), {}
    for games in range(26):
        used[games] = Records(store).working_rating("ann")
        query = "INSERT INTO plays VALUES (?, 'ann', 'x01', 0, 1, 0, ?, 1)"
        store.database.execute(query, (games, at_rating_10))
    assert [used[games] for games in (0, 1, 12, 24, 25)] == [4, 4.25, 7, 10, 10]


def test_handicaps_go_by_a_rating_in_the_start_or_else_by_the_lasting_one(store):
    ann, bo = {"name": "Ann"}, {"name": "Bo", "rating": 5}
    in_start = evened(store, ann | {"rating": 12}, bo)
    assert in_start[0] == 0 < in_start[1]
    typed = read_start(["x01", "Ann", "rating:12", "Bo", "rating:5"])["players"]
    assert evened(store, *typed) == in_start
    change(store, "rate", "Ann", rating=12)
    assert evened(store, ann, bo) == in_start
    assert evened(store, ann | {"rating": 5}, bo) == [0, 0]
    # A guest is not the player of that name.
    assert evened(store, ann | {"guest": True}, bo) == [0, 0]


def test_an_unrated_player_counts_as_the_best_in_the_game(store):
    with pytest.raises(Refusal, match=r"Ann has no rating yet.*give Ann a rating"):
        evened(store, {"name": "Ann"}, "Bo")
    unrated, best, weak = evened(
        store, {"name": "Ann"}, {"name": "Bo", "rating": 12}, {"name": "Cy", "rating": 5}
    )
    assert unrated == best == 0 < weak


def test_a_given_rating_follows_a_rename_and_a_merge_and_can_be_taken_away(store):
    def listed():
        return {each["name"]: each["given_rating"] for each in Records(store).leaderboard()}

    for name, rating in (("Ann", 9), ("Bo", 3), ("Cy", 5), ("Cy", None)):
        change(store, "rate", name, rating=rating)
    change(store, "rename", "Ann", to="Annie")
    assert listed() == {"Annie": 9, "Bo": 3}
    change(store, "merge", "Annie", to="Cy")
    change(store, "merge", "Bo", to="Cy")
    assert listed() == {"Cy": 9}
    change(store, "delete", "Cy")
    assert (listed(), Records(store).working_rating("Cy")) == ({}, None)


@pytest.mark.parametrize("rating", [0, 18.5, "nan", "good", True, None])
def test_a_bad_rating_makes_no_player(store, rating):
    with pytest.raises(Refusal, match=r"'Rating' must|player"):
        change(store, "rate", "Ann", rating=rating)
    assert not Records(store).id_of("Ann")


def test_each_leg_of_a_medley_is_evened_out_as_its_own_game_would_be(store):
    players = [{"name": "Ann", "rating": 12, "handicap": "auto"}, {"name": "Bo", "rating": 5}]
    split = {"game": "x01", "options": {"start": 701, "bull": "split"}}
    legs = [{"game": "x01"}, {"game": "cricket"}, split]

    def applied(**start):
        return apply_ratings(store, GAMES, Start(players=players, **start))

    start = applied(game="medley", options={"games": [*legs, "shanghai", "choice"], "first": "Bo"})
    alone = [[[0], [applied(**leg).players[1].handicap]] for leg in legs]
    assert [leg.get("handicaps") for leg in start.options["games"][:4]] == [*alone, None]
    play = Play("medley", [each.model_dump() for each in start.players], **start.options)
    assert play.each("score") == [501, 501 - alone[0][1][0]]
    assert play.state["turn"]["player"] == "Bo"
    for games, words in (
        (["shanghai"], "no game of this medley has handicaps"),
        ([legs[0] | {"handicaps": [0, 50]}], "either all given or all"),
    ):
        with pytest.raises(Refusal, match=words):
            applied(game="medley", options={"games": games})
