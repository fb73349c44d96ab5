import csv
import json
from random import Random

import pytest

from boardd.protocol.geometry import segment_at, throw_at
from boardd.protocol.segments import DB
from tests.rigs.daemon import boardd
from tests.rigs.random_play import any_command, legal_command

# A board's menu adds its own way in to the prompt.
LIVE_ONLY = dict.fromkeys(("seq", "ready", "prompt", "menu", "free_throw"))


@pytest.fixture
def cli(home):
    def cli(*arguments, fails=False):
        result = boardd(home, *arguments, "-c", "boardd.toml")
        assert (bool(result.returncode), "Traceback" in result.stderr) == (fails, False), (
            result.stderr
        )
        return result.stderr if fails else result.stdout

    return cli


@pytest.fixture
def stats(cli):
    return lambda *name: json.loads(cli("stats", *name, "--json"))


def win(board, players, darts="T20 T20 T20"):
    board.start(players=players, start=180)
    board.throw(darts)


def test_a_career_adds_up_under_one_name_and_follows_undo_and_correction(den, stats, cli):
    win(den, ["Ann", "Bo"])
    win(den, [" BO", "ann  "], "S1 S1 S1 T20 T20 T20")
    ann = stats("ANN")
    assert (ann["name"], ann["awards"]) == ("Ann", {"ton_80": 2})
    assert ann["head_to_head"] == [{"name": "Bo", "won": 2, "lost": 0, "games": 2}]
    assert "throw 100 darts" in ann["advice"]["reason"]
    den.do("correct", dart=1, segment="S20")
    assert (stats("Bo")["beds"], len(stats()["history"])) == ({"S20": 1, "S1": 2}, 2)
    den.do("undo")
    den.do("undo")
    assert (stats("Ann")["games"]["x01"]["wins"], stats("Bo")["beds"]) == (1, {})
    assert "Ann 0 (won), Bo 180" in cli("stats")
    assert "Ton 80 (1)" in cli("stats", "Ann")


def test_rename_merge_and_delete(den, stats, cli):
    for players in (["Ann", "Bo"], ["Anne", "Bo"], ["Cy"]):
        win(den, players)
    assert "merge makes" in cli("player", "rename", "Anne", "ann", fails=True)
    assert "did you mean 'Anne'" in cli("player", "delete", "Anne2", fails=True)
    cli("player", "merge", "Anne", "Ann")
    cli("player", "rename", "Ann", "Annie")
    cli("player", "delete", "cy")
    den.daemon.kill()
    found = stats()
    assert [(each["name"], each["wins"]) for each in found["players"]] == [("Annie", 2), ("Bo", 0)]
    assert (len(found["history"]), stats("Bo")["head_to_head"][0]["lost"]) == (2, 2)


def test_a_renaming_holds_through_a_repair_and_an_export_but_frees_the_name(den, stats, cli):
    win(den, ["Anne", "Bo"], "S1 S1 S1 T20 T20 T20")
    assert "two people" in cli("player", "merge", "Anne", "Bo", fails=True)
    cli("player", "rename", "Anne", "Ann")
    cli("player", "delete", "Bo")
    den.do("correct", dart=1, segment="S5")
    assert [each["name"] for each in stats()["players"]] == ["Ann"]
    win(den, ["Anne"])
    assert {each["name"]: each["games"] for each in stats()["players"]} == {"Ann": 1, "Anne": 1}
    assert cli("export", "--player", "ann").count("\n") == 7


def test_a_handicap_that_the_journal_could_not_read_back_is_refused(den):
    bots = [{"name": f"Bot {level}", "bot": level, "handicap": "auto"} for level in (1, 18)]
    reply = den.send("start", game="x01", players=bots, options={"start": 10_000_000})
    assert "handicap" in reply["error"]["message"]


def test_a_hit_after_the_win_can_be_counted_after_a_restart(wired, cable):
    den = wired()
    daemon = den.daemon
    win(den, ["Ann"])
    cable.say("S7")
    den.events("ignored", 1)
    daemon.kill()
    daemon.start_again()
    den.do("undo")
    den.do("count")
    assert den.darts() == "T20 T20 S7"


def test_a_bot_plays_its_turn_and_an_undo_steps_over_it(wired, cable, stats):
    den = wired(bot_seconds=0.01)
    daemon = den.daemon
    den.start(players=["Ann", {"name": "Robo", "bot": 1}], start=241)
    cable.say("T20 T20 T20")
    den.state(round=2, phase="throwing")
    den.do("undo")
    assert den.darts() == "T20 T20"
    daemon.kill()
    daemon.start_again()
    cable.say("T20")
    den.state(round=2, phase="throwing")
    den.throw("T20 S1")
    [ann] = stats()["players"]
    assert (ann["name"], ann["games"], ann["wins"]) == ("Ann", 1, 0)


def test_a_dart_in_a_bots_turn_does_not_score(wired, cable):
    den = wired(bot_seconds=60)
    den.start(players=[{"name": "Robo", "bot": 1}, "Ann"])
    cable.say("BUTTON T20")
    assert den.events("ignored", 1)[0]["reason"] == "waiting"


def test_a_simulated_boards_games_stay_out(launch, client, stats):
    launch({"den": {"driver": "simulator", "interval_seconds": 0}})
    client.board("den").connected()
    client.board("den").start(start=101)
    client.board("den").state(phase="finished")
    assert stats() == {"players": [], "history": []}


def test_a_matched_bot_and_proposed_handicaps_go_by_the_records(den, stats):
    even = [{"name": "Ann", "handicap": "auto"}, "Bo"]
    assert "Ann has no rating" in den.send("start", game="x01", players=even)["error"]["message"]
    den.start(players=["Bo", "Ann"], start=301)
    den.throw("S20 S20 S20 T20 T20 T20 S20 S20 S20 T20 T20 S1")
    stats()
    den.start(players=even)
    ann, bo = den.latest("state")["sides"]
    assert (ann["score"], bo["score"]) == (501, 501 - bo["handicap"])
    assert 200 < bo["handicap"] < 350
    den.start(players=["Bo", {"name": "Twin", "bot": "bo"}])
    assert den.latest("state")["bots"] == {"Twin": 5.5}


@pytest.mark.slow
def test_advice_fits_the_arm(den, stats, cli):
    random = Random(1)
    den.start("count-up", ["Ann"], round_limit=100)
    for _ in range(300):
        den.publish(json.dumps({"type": "dart", "segment": segment_at(*throw_at(DB, 25, random))}))
    den.state(phase="finished")
    advice = stats("Ann")["advice"]
    assert advice["spread_mm"] == pytest.approx(25, rel=0.15)
    assert (advice["aim"]["segment"], advice["finishes"]["50"]["route"]) == ("DB", ["DB"])
    assert "aim at DB" in cli("stats", "Ann")


def test_an_export_replays_to_the_same_states(wired, cable, cli, home):
    den, random, last = wired(takeout_seconds=60), Random(1), {}
    for game in ("x01", "gg", "football", "popdarts", "fight"):
        den.start(game)
        for _ in range(40):
            state = den.latest("state")
            cable.say(random.choice(["T20", "BUTTON", "", ""]))
            command = (
                legal_command(state, random)
                if random.random() < 0.7 and state["turn"]
                else any_command(state, 9, random)
            )
            den.send(command.pop("type"), **command)
        if game == "popdarts":
            den.do("resume")
            den.send("count")
    den.send("darts")
    for state in den.all("state")[1:]:
        last[state["game_id"]] = state | LIVE_ONLY
    cli("export", "all.jsonl")
    lines = [
        json.loads(line)
        for line in boardd(home, "replay", "all.jsonl", "--json").stdout.splitlines()
    ]
    assert all(line["ok"] for line in lines)
    assert {line["state"]["game_id"]: line["state"] | LIVE_ONLY for line in lines} == last


def test_a_csv_has_each_dart_and_runs_no_formula(den, cli, home):
    den.start(players=["=1+1", 'Zoë, "Z"'], start=60)
    den.throw("S1 T20 T20")
    cli("export", "darts.csv")
    assert "exists" in cli("export", "darts.csv", fails=True)
    with (home / "darts.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["player"], row["segment"], row["points"]) for row in csv.DictReader(file)]
    assert rows == [("'=1+1", "S1", "1"), ("'=1+1", "T20", "0"), ('Zoë, "Z"', "T20", "60")]
    assert "has played no game" in cli("export", "--player", "nobody", fails=True)
