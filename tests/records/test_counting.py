"""Ratings, checkouts and advice as the API and `boardd stats` give them, also after an upgrade."""

import json
import lzma

from boardd.journal.database import open_database
from boardd.journal.store import Store
from boardd.records.filing import Failed, file_all
from boardd.records.reading import Records
from boardd.records.schema import create_tables
from tests.rigs.records import VERSION_4

# These are the games of `version_4/make_ratings.py`. boardd 0.1.0 rated Ann 10.75 for them.
GAMES = [
    (["Ann"], {"start": 301}, "T20 T20 T20 T20 T20 S1"),
    (["Ann"], {"start": 40}, "S1 S1 S1 S17 S20"),
    (["Ann"], {"start": 50, "out": "double", "bull": "split"}, "S10 MISS D20"),
    ([{"name": "Bo", "handicap": 261}, "Ann"], {"start": 301}, "D20"),
]
STANDING = {"rating": 18, "ppr": 150.5, "mpr": None, "rated_games": 1, "provisional": True}
CHECKOUTS = [
    {"out": "straight", "hits": 2, "tries": 3, "percent": 66.7},
    {"out": "double", "hits": 1, "tries": 2, "percent": 50},
]


def assert_standing(ann, bo):
    assert {key: ann[key] for key in STANDING} == STANDING
    assert ann["trends"] == {"ppr": [150.5], "mpr": []}
    assert (bo["rating"], bo["rated_games"], bo["provisional"]) == (None, 0, False)


def assert_career(ann, history):
    assert ann["checkouts"] == {"x01": CHECKOUTS}
    assert (ann["games"]["x01"]["ppr"], ann["games"]["x01"]["checkout_percent"]) == (83.79, 60)
    assert [[side["unrated"] for side in game["sides"]] for game in history] == [
        ["large handicap", None],
        ["from 50, double out, split bull"],
        ["from 40"],
        [None],
    ]
    assert history[1]["sides"][0]["stats"]["Ann"]["checkout_percent"] == 50


def test_new_games(club):
    den = club.run()
    for players, options, darts in GAMES:
        den.start("x01", players, **options)
        den.throw(darts)
    club.wait_until_filed()
    ann = club.get("player", name="Ann")
    assert_standing(ann, club.get("player", name="Bo"))
    assert_career(ann, club.get("history"))
    rated = [[side["rated"] for side in record["sides"]] for record in club.records()]
    assert rated == [[True], [False], [False], [False, True]]

    said = " ".join(club.cli("stats", "Ann", "-c", club.daemon.config).split())
    for words in (
        "Rating 18 (provisional), Flight SA, Rating PPR 150.5, from 1 rated game",
        "Only these games count: X01 from 301",
        "Career PPR 83.79",
        "Checkouts, straight out: 2 of 3, 66.7% Checkouts, double out: 1 of 2, 50%",
        "Advice: throw 97 more darts",
    ):
        assert words in said
    assert club.get("advice", name="Somebody new")["darts_needed"] == 100

    twin = {"name": "Twin", "bot": "Bo"}
    refusal = den.send("start", game="x01", players=["Bo", twin])["error"]["message"]
    assert "have Bo finish a game of X01 from 301" in refusal
    for bull, level in (("fat", 17.5), ("split", 15.4)):
        den.start("x01", ["Ann", twin | {"bot": "Ann"}], bull=bull)
        assert den.latest("state", lambda s, bull=bull: s["options"]["bull"] == bull)["bots"] == {
            "Twin": level
        }


def test_games_of_version_4(home):
    (home / "data").mkdir()
    journal = lzma.decompress((VERSION_4 / "ratings.sqlite3.xz").read_bytes())
    (home / "data/boardd.sqlite3").write_bytes(journal)
    with open_database(home / "data") as database:
        create_tables(store := Store(database))
        records = Records(store)
        assert_standing(records.player("Ann"), records.player("Bo"))
        # Filing must also mark the games that are too old to have been marked at the start.
        with store.transaction():
            database.execute("UPDATE plays SET rated = 0")
        assert sum(file_all(store, Failed(), with_version_4=True)) == len(GAMES)
        assert_standing(records.player("Ann"), records.player("Bo"))
        assert_career(records.player("Ann"), records.history())


def test_a_rating_takes_no_more_work_after_many_unrated_games(home):
    with open_database(home) as database:
        create_tables(store := Store(database))

        def add(games, rated):
            play = json.dumps({"games": 1, "points_80": 240, "darts_80": 9}), rated
            query = "INSERT INTO plays VALUES (?, 'ann', 'x01', 0, 1, 0, ?, ?)"
            database.executemany(query, [(game, *play) for game in games])

        def steps_to_rate():
            steps = []
            database.set_progress_handler(lambda: steps.append(1), 10)
            assert Records(store).working_rating("Ann") == 10
            database.set_progress_handler(None, 0)
            return len(steps)

        add(range(40), True)
        few = steps_to_rate()
        add(range(40, 1000), True)
        add(range(1000, 2000), False)
        assert steps_to_rate() <= few + 2
