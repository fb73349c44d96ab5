import json

import pytest

from tests.rigs.autodarts import BoardManager, throw, visit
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
        ([[], [A], [D], [D, B]], "T20 SI5"),
        ([[], [A, B], [B]], "T20 SI5"),
        ([[], [A, B], [A], [A, B], [A, B, C]], "T20 SI5 DB"),
        ([[A, B, C], [D]], "TAKEOUT D1"),
    ],
    ids=[
        "repeated",
        "baseline",
        "skipped frames",
        "changed",
        "withdrawn",
        "restored",
        "unseen takeout",
    ],
)
def test_only_a_visits_new_darts_count(visits, meaning):
    assert read(*visits) == meaning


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
