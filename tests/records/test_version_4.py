"""A journal that boardd 0.1.0 made, against what 0.1.0 itself answered about it."""

import csv
import json
import re

import pytest

from boardd.journal.database import open_database
from boardd.journal.store import Store
from boardd.records import from_journal
from boardd.records.reading import Records
from boardd.records.schema import create_tables
from tests.rigs.records import CHANGED_RULES, PLUGIN, answers_of_version_4

OLD = answers_of_version_4()
SCENES = OLD["scenes"]
# All of its people are deleted.
GONE = {
    (game["board"], game["game_id"])
    for game in OLD["games"]
    if {side["name"] for side in game["state"]["sides"]} <= {"Zed", "Zed's bot"}
}
KEPT = {key: game for game in OLD["games"] if (key := (game["board"], game["game_id"])) not in GONE}


# These fields are new, or are counted in a new way.
RATINGS = {"rating", "flight", "ppr", "mpr", "trends", "rated_games", "provisional"}
RATINGS |= {"given_rating", "working_rating"}
RECOUNTED = {"id", "checkouts", "drills", "weakest", *RATINGS}
# Of all its games, only one of Cricket is rated. These are the MPRs that 0.1.0 gave for it.
RATED = [("Robert", None, 3.14), ("Ann", None, 2.86), ("Bo", None, None), ("Cy", None, None)]


def without_checkouts(stats):
    return {key: value for key, value in stats.items() if key != "checkout_percent"}


def unchanged(players):
    return {
        each["name"]: {
            key: {game: without_checkouts(career) for game, career in value.items()}
            if key == "games" and isinstance(value, dict)
            else value
            for key, value in each.items()
            if key not in RECOUNTED
        }
        for each in players
    }


def averages(players):
    return [(each["name"], each["ppr"], each["mpr"]) for each in players]


def results(history):
    return [
        (
            *(game[key] for key in ("board", "game_id", "game", "time", "winner")),
            [
                (side["score"], [*map(without_checkouts, side["stats"].values())])
                for side in game["sides"]
            ],
        )
        for game in history
    ]


def darts_of(rows):
    """Leave out the names, which 0.1.0 gave as they were typed."""
    return [row | {"player": ""} for row in rows if (row["board"], int(row["game_id"])) in KEPT]


def test_the_journal_has_what_these_tests_rely_on():
    played = {
        (each["state"]["game"], each["state"]["phase"] == "finished") for each in KEPT.values()
    }
    assert len(played) == 2 * 10 + 1
    entries = {json.loads(line)["type"] for line in OLD["jsonl"].splitlines()}
    assert entries >= {"bot", "take_back", "undo", "redo", "correct", "insert", "remove"}
    assert len(GONE) == 3


@pytest.mark.parametrize("rules", ["today's", "changed"])
def test_every_game_keeps_its_winner_its_scores_and_its_figures(club, rules):
    club.put_version_4()
    den = club.run(CHANGED_RULES, **PLUGIN) if rules == "changed" else club.run(**PLUGIN)
    now = club.everything()
    assert unchanged(now["players"]) == unchanged(OLD["players"])
    assert unchanged(now["careers"]) == unchanged(OLD["careers"])
    assert averages(now["players"]) == RATED
    assert results(now["history"]) == results(OLD["history"])
    records = {(each["board"], each["game_id"]): each for each in now["records"]}
    assert records.keys() == KEPT.keys()
    for (key, record), replay in zip(records.items(), now["replays"], strict=True):
        state, scores = KEPT[key]["state"], KEPT[key]["replay"]
        shown = [[side["score"] for side in each["sides"]] for each in replay["states"]]
        assert (record["finished"], record["winner"]) == (
            state["phase"] == "finished",
            state["winner"],
        )
        if record["finished"] or not replay["partial"]:
            for part in ("score", "legs", "sets"):
                assert [s[part] for s in record["sides"]] == [s[part] for s in state["sides"]]
        assert shown == (scores[-1:] * record["finished"] if replay["partial"] else scores)
    partial = {key[1] for key, record in records.items() if "partial" in record}
    changed = {SCENES[name] for name in ("tie_break", "fight", "level", "repaired")}
    assert changed <= partial if rules == "changed" else not changed & partial
    old_rows = darts_of(csv.DictReader(OLD["csv"].splitlines()))
    new_rows = darts_of(csv.DictReader(now["csv"].splitlines()))
    for old, new in zip(old_rows, new_rows, strict=True):
        if int(old["game_id"]) not in partial or int(old["game_id"]) in changed - {
            SCENES["repaired"]
        }:
            assert new == old | {"medley": "False", "cork": "False"}
    assert not den.all("record")


def test_careers_and_history_are_whole_before_any_game_is_filed(club, home):
    club.put_version_4()
    with open_database(home / "data") as database:
        create_tables(store := Store(database))
        assert store.count_drafts() == len(OLD["games"])
        records = Records(store)
        assert unchanged(records.leaderboard()) == unchanged(OLD["players"])
        careers = [records.player(each["name"]) for each in OLD["players"]]
        assert unchanged(careers) == unchanged(OLD["careers"])
        assert averages(records.leaderboard()) == RATED
        assert results(records.history()) == results(OLD["history"])
        assert not {"Zed", "Anne"} & {*json.dumps(records.history()).replace('"', " ").split()}


def test_without_any_rules_the_events_give_the_darts(club, home, monkeypatch):
    club.put_version_4()
    monkeypatch.setattr(from_journal, "GAMES", {})
    old_rows = list(csv.DictReader(OLD["csv"].splitlines()))
    with open_database(home / "data") as database:
        for board, game_id in KEPT:
            record = from_journal.record_from_journal(Store(database), board, game_id)
            rows = [r for r in old_rows if (r["board"], int(r["game_id"])) == (board, game_id)]
            assert record.partial
            assert [dart.segment for dart in record.darts] == [row["segment"] for row in rows]
            for dart, row in zip(record.darts, rows, strict=True):
                if dart.player is not None:
                    assert record.players[dart.player].side == int(row["side"])


def test_renames_merges_and_deletions_reach_the_old_games(club):
    club.put_version_4().run(**PLUGIN)
    now = club.everything()
    # A record's packed states are in Base64, which may spell a short name by chance.
    assert not re.findall(r"(?<![\w+/])(?:Zed|Anne)(?![\w+/])", json.dumps(now))
    ids = {each["name"]: each["id"] for each in now["players"]}
    first, *_ = now["records"]
    assert [(each["name"], each["id"]) for each in first["players"]] == [
        ("Ann", ids["Ann"]),
        ("Robert", ids["Robert"]),
    ]
    [new_bo] = [each for each in now["records"] if each["game_id"] == SCENES["new_bo"]]
    assert [each["id"] for each in new_bo["players"]] == [ids["Bo"], ids["Robert"]]
    assert "Ann & Deleted player" in [side["name"] for r in now["records"] for side in r["sides"]]


def test_unfinished_games_resume_with_their_scores_or_not_at_all(club):
    club.put_version_4()
    den = club.run(CHANGED_RULES)
    assert f"game {SCENES['level']} (x01) cannot" in den.latest("status")["health"]["rules"]
    assert den.state(phase="idle")
    assert "rules have changed" in den.send("resume")["error"]["message"]

    den = club.run()
    den.scores(98, 98)
    den.do("abort")
    listed = {game["seq"]: game["standings"] for game in den.do("unfinished")["games"]}
    assert [side["score"] for side in listed[SCENES["level"]]] == [98, 98]
    for (board, game_id), game in KEPT.items():
        if board == "den" and game["state"]["phase"] != "finished":
            reply = den.send("resume", game_id=game_id)
            if reply["ok"]:
                assert den.scores(*(side["score"] for side in game["state"]["sides"]))
            else:
                assert "rules have changed" in reply["error"]["message"]
    den.do("undo")
    den.throw("T20")
    den.state(game_id=SCENES["level"])
    assert club.run().darts() == "S1 S1 S1 S1 S1 T20"


def test_an_export_needs_no_daemon_to_have_run_first(club):
    club.put_version_4().install(**PLUGIN)
    assert len(club.records()) == len(KEPT)


def test_a_file_that_version_4_exported_replays_to_its_results(club):
    lines = club.install(**PLUGIN).cli("replay", "-", "--json", stdin=OLD["jsonl"]).splitlines()
    replies = [json.loads(line) for line in lines]
    assert all(reply["ok"] for reply in replies)
    entries = [json.loads(line)["type"] for line in OLD["jsonl"].splitlines()]
    ends = [n - 1 for n, kind in enumerate(entries) if n and kind == "start"] + [-1]
    assert [[side["score"] for side in replies[n]["state"]["sides"]] for n in ends] == [
        [side["score"] for side in game["state"]["sides"]] for game in OLD["games"]
    ]
