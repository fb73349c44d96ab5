"""What reaches a competition from outside it: changes to players, and matches that are given up."""

import re

import pytest

from boardd.competition.entrant_names import present_names, with_ids, with_present_names
from boardd.records.people import PlayerChange, change_player
from tests.rigs.competition import drawn
from tests.rigs.competitions import COMPETITIONS, Desk
from tests.rigs.daemon import boardd
from tests.rigs.sharing import LoneJournal
from tests.rigs.waiting import until

MANUAL = {"driver": "manual"}


def test_pairs_bots_and_guests_follow_a_change_of_players(tmp_path):
    store = LoneJournal(tmp_path).store
    team = [{"name": name, "team": "Cy's lot"} for name in ("Cy", "Di")]
    others = [{"name": "Ann's bot", "bot": 5}, {"name": "Zed", "guest": True}]
    stored = with_ids(
        store, drawn("groups", ["Ann", "Bo", *team, *others, "Ed", "Flo"], pairing="pairs")
    )
    assert not {"Ann", "Bo", "Cy", "Flo"} & {*re.findall(r"\w+", stored.model_dump_json())}
    for kind, name, to in (
        ("rename", "Ann", "Zed"),
        ("delete", "Bo", None),
        ("delete", "Di", None),
        ("rename", "Cy", "Cyril"),
        ("merge", "Flo", "Ed"),
    ):
        change_player(store, PlayerChange(type=kind, name=name, to=to))
    entrants = with_present_names(stored, present_names(store, stored)).entrants
    assert {each.name: [p.name for p in each.players if p.has_career] for each in entrants} == {
        "Zed & Deleted player": ["Zed"],
        "Cyril's lot": ["Cyril"],
        "Zed's bot & Zed 2": [],
        "Ed & Ed 2": ["Ed"],
    }
    assert all(player.team == each.name for each in entrants for player in each.players)


@pytest.mark.slow
def test_a_renamed_or_deleted_entrant_has_that_name_everywhere(launch):
    daemon = launch({"den": MANUAL, "shed": MANUAL})
    desk = Desk(daemon)
    desk.create(["Annika", "Boris"], "round-robin", boards=["den"], game="medley", options={})
    desk.called("den", 1)
    desk.at("den", "next", "T20")
    desk.match(1, status="playing")
    for change in (("rename", "Annika", "Nika"), ("delete", "Boris")):
        assert boardd(daemon.home, "player", *change, "-c", daemon.config).returncode == 0
    names = ["Nika", "Deleted player"]
    desk.view(lambda view: [each["name"] for each in view["state"]["entrants"]] == names)

    desk.do("move", match=1, board="shed")
    desk.board("den", lambda state: state["prompt"].startswith("Match 1 of Cup has moved to shed."))
    daemon.stop()
    daemon.start_again()
    assert {*desk.called("shed", 1)["up_next"]["sides"]} == {*names}
    assert "moved" not in desk.board("den")["prompt"]
    desk.do("postpone", match=1)
    desk.board("shed", lambda state: "has taken match 1 off this board" in state["prompt"])
    desk.do("move", match=1, board="shed")
    desk.called("shed", 1)
    desk.at("shed", "next")
    assert {side["score"] for side in desk.board("shed")["sides"]} == {441, 501}

    # The winner of a conceded match gets the legs that a walkover would give.
    desk.at("shed", {"type": "concede", "player": "Nika", "what": "leg"})
    desk.at("shed", {"type": "concede", "player": "Deleted player", "what": "match"})
    desk.match(1, winner=0)
    [table] = desk.view()["state"]["tables"]
    assert [(row["entrant"], row["legs_won"]) for row in table["rows"]] == [(0, 2), (1, 1)]
    until(lambda: [each["name"] for each in desk.get("/api/players")] == ["Nika"])
    csv = desk.ask(f"{COMPETITIONS}/{desk.id}/csv?table=places", desk.watch).body.decode()
    [copy] = (daemon.home / "data" / "competitions").iterdir()
    assert "1,Nika" in csv
    assert not re.search("Annika|Boris", csv + copy.read_text())
