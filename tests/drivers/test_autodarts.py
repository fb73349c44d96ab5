import json

import pytest

from tests.cli.test_doctor import doctor
from tests.rigs.autodarts import BoardManager, throw, visit
from tests.rigs.daemon import configure
from tests.rigs.oracles import code_table, outside_file
from tests.rigs.wire import BEDS, decode, make_driver

A, B, C, D = (throw(bed, x / 10) for x, bed in enumerate(("T20", "SI5", "DB", "D1")))


def frames(*visits, flat=True):
    return [json.dumps({"type": "state", "data": visit(each, flat)}).encode() for each in visits]


def read(*visits, flat=True):
    return decode(make_driver("autodarts"), frames(*visits, flat=flat))


@pytest.mark.parametrize("flat", [True, False])
def test_every_bed_in_both_shapes(flat):
    for bed in [*BEDS, "MISS"]:
        assert read([], [throw(bed, flat=flat)], [], flat=flat) == f"{bed} TAKEOUT"


def test_every_entry_of_the_published_table():
    for wire, segment in code_table("autodarts"):
        bed, name = wire.split(":")
        number = {"Bull": 25, "Miss": 0}.get(name) or int(name.lstrip("SDTMis") or 0)
        multiplier = {"Outside": 0, "Double": 2, "Triple": 3}.get(bed, 1)
        dart = {"bed": bed, "segmentName": name, "segmentNumber": number, "multiplier": multiplier}
        assert read([], [dart]) == segment


def test_the_recorded_frames():
    text = outside_file("boards/captures-wired.md").read_text()
    lines = [line.strip().encode() for line in text.splitlines()]
    states = [line for line in lines if line.startswith(b'{"type":"state"')]
    singles = [json.loads(line) for line in lines if line.startswith(b'{"bed"')]
    driver = make_driver("autodarts")
    assert decode(driver, states[:3]) == "SI17"
    assert decode(make_driver("autodarts"), [states[4], *states[3:]]) == "SI20 TAKEOUT"
    assert read([], singles) == "DB MISS MISS"


@pytest.mark.parametrize(
    ("visits", "meaning"),
    [
        ([[], [A], [A], [A, B], [A, B], [], []], "T20 SI5 TAKEOUT"),
        ([[A, B], [A, B, C]], "DB"),
        ([[], [A, B, C]], "T20 SI5 DB"),
        ([[A, B, C], [D]], "TAKEOUT D1"),
        ([[A, B], [C, D]], "TAKEOUT DB D1"),
    ],
    ids=["repeated", "baseline", "skipped frames", "unseen takeout", "unseen takeout and visit"],
)
def test_only_a_visits_new_darts_count(visits, meaning):
    assert read(*visits) == meaning


@pytest.mark.parametrize(
    ("visits", "meaning"),
    [
        ([[], [A], [D], [D, B]], "T20 1:T20>D1 SI5"),
        ([[], [A, B, C], [D, B, C], [D, B, C]], "T20 SI5 DB 3:T20>D1"),
        ([[], [A, B], [A, D, C]], "T20 SI5 1:SI5>D1 DB"),
        ([[], [A], [throw("T20", 0.05)]], "T20 1:T20>T20"),
        ([[], [A], [A | {"method": "Other"}]], "T20"),
        ([[], [A, B], [B]], "T20 SI5 2:T20>gone"),
        ([[], [A, B, C], [B]], "T20 SI5 DB 3:T20>gone 1:DB>gone"),
        ([[], [A, B, C], [A, C], [D, C]], "T20 SI5 DB 2:SI5>gone 2:T20>D1"),
        ([[], [A, A, A], [A, A]], "T20 T20 T20 1:T20>gone"),
        ([[], [A, B], [A], [A, B], [A, B, C]], "T20 SI5 1:SI5>gone SI5 DB"),
        ([[A, B], [A, D], [A], [A, B], [A, B, C], [A, B, D]], "DB 1:DB>D1"),
        ([[], [A, {}], [D, {}], [D, B]], "T20 ?{} 1:T20>D1 SI5"),
    ],
    ids=[
        "changed",
        "first of three changed",
        "changed and added",
        "moved",
        "same reading",
        "withdrawn",
        "two withdrawn",
        "withdrawn and changed",
        "one of three alike withdrawn",
        "restored",
        "darts from before are not amended",
        "an unreadable dart is not counted back",
    ],
)
def test_changed_and_withdrawn_darts_are_amendments(visits, meaning):
    assert read(*visits) == meaning


def test_darts_that_are_pulled_one_by_one_are_not_withdrawn():
    pulling = [visit(left, status="takeoutInProgress") for left in ([A, B], [A])]
    messages = [*frames([], [A, B, C]), *(json.dumps(each).encode() for each in pulling)]
    heard = decode(make_driver("autodarts"), [*messages, *frames([])])
    assert heard == "T20 SI5 DB Detection Detection TAKEOUT"


@pytest.mark.parametrize(
    ("dart", "meaning"),
    [
        (throw("MISS") | {"segmentNumber": None}, "MISS"),
        ({"segment": {"name": "Miss", "multiplier": 0}}, "MISS"),
        (A | {"bed": None, "bouncer": "no idea"}, "T20"),
        (A | {"coordsX": 1e9, "coordsY": "left"}, "T20"),
        ({"multiplier": 3}, "?{'multiplier': 3}"),
    ],
)
def test_only_the_fields_that_give_the_score_have_to_make_sense(dart, meaning):
    assert read([], [dart]) == meaning


def test_positions_are_in_mm_and_a_bounce_out_has_none():
    darts = [throw("SI17", 0.1697, -0.42866), throw("MISS", 0, 0, bouncer=True)]
    decoder = make_driver("autodarts").decoder()
    hits = [hit for frame in frames([], darts) for hit in decoder.feed(frame)]
    assert [(hit.x, hit.y) for hit in hits] == [(28.8, -72.9), (None, None)]


@pytest.fixture
def cameras(launch, client, cleanup):
    manager = BoardManager().start()
    cleanup.callback(manager.close)
    manager.den = client.board("den")
    launch({"den": {"driver": "autodarts", "host": f"127.0.0.1:{manager.port}"}})
    manager.den.connected()
    return manager


def test_positions_give_gg_its_true_length(cameras):
    cameras.den.start("gg")
    side = 3 * 25.4 / 170  # a square of 3 inches
    for three in ([(0, 0), (side, 0), (side, side)], [(0, side), (0.1, 0.1), (0.2, 0.2)]):
        cameras.take_out()
        for position in three:
            cameras.dart("SI20", *position)
    assert cameras.den.events("dart", 6)[1]["x"] == 76.2
    state = cameras.den.latest("state", lambda state: len(state["turn"]["darts"]) == 6)
    assert (state["detail"]["length"], state["detail"]["estimated"]) == (12, False)


def test_a_dart_after_a_bust_is_not_the_next_players(cameras):
    cameras.den.start(start=40)
    for bed in ("T20", "SI1"):
        cameras.dart(bed)
    cameras.take_out()
    cameras.dart("SI5")
    assert cameras.den.scores(40, 35)


def test_a_turn_that_the_cameras_never_saw_does_not_cost_the_next_one(cameras):
    cameras.den.start()
    cameras.den.throw("MISS MISS MISS")
    cameras.dart("T20")
    assert cameras.den.scores(501, 441)


def test_what_happens_during_a_drop_still_counts(cameras):
    cameras.den.start()
    cameras.dart("T20")
    for change in (lambda: cameras.dart("T19"), cameras.take_out):
        cameras.drop()
        change()
        cameras.den.latest("status", lambda status: status["reason"])
        cameras.den.connected()
    cameras.dart("T18")
    assert cameras.den.scores(384, 447)


@pytest.mark.parametrize(
    ("status", "running", "advice"),
    [
        ("stopped", False, "press Start"),
        ("Stopping", True, "press Start"),
        ("Calibrating", True, "wait before you throw"),
        ("error", False, "reports an error"),
        ("unheardOf", False, "press Start"),
        ("Takeout in progress", True, "press Reset"),
    ],
)
def test_a_manager_that_sees_no_darts_is_not_connected(cameras, status, running, advice):
    cameras.den.start()
    cameras.enter(status, running)
    shown = cameras.den.latest("status", lambda shown: not shown["connected"])
    assert advice in shown["reason"]
    cameras.enter("throw")
    cameras.den.connected()
    cameras.dart("T20")
    assert cameras.den.scores(441, 501)


def test_a_stop_outlasts_a_drop_and_does_not_end_the_turn(cameras):
    cameras.den.start()
    cameras.dart("T20")
    cameras.enter("stopped", running=False)
    cameras.drop()
    cameras.den.latest("status", lambda status: "has gone" in (status["reason"] or ""))
    cameras.den.latest("status", lambda status: "press Start" in (status["reason"] or ""))
    cameras.enter("throw")
    cameras.dart("T19")
    assert cameras.den.scores(384, 501)


def test_the_doctor_finds_a_manager_that_had_already_stopped(home, broker, cleanup):
    manager = BoardManager().start()
    cleanup.callback(manager.close)
    manager.enter("stopped", running=False)
    den = {"driver": "autodarts", "host": f"127.0.0.1:{manager.port}"}
    configure(home, {"url": broker.url}, {"den": den})
    assert "press Start" in doctor(home)["board den"]


def test_a_changed_dart_and_a_withdrawn_one_change_the_score(cameras):
    cameras.den.start()
    for bed in ("T20", "SI5", "SI1"):
        cameras.dart(bed)
    cameras.den.scores(435, 501)
    cameras.change(0, "SI20")
    cameras.den.scores(475, 501)
    cameras.withdraw(2)
    assert cameras.den.state(phase="throwing")["sides"][0]["score"] == 476
    assert cameras.den.events("remove", 1)[0]["message"] == "The board has withdrawn that 1."
