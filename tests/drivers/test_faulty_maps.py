"""A fault in one board's map is that board's alone, and is reported wherever people look."""

import os

import pytest

from tests.cli.test_doctor import doctor
from tests.rigs.daemon import NO_FILTERS

CLASHING_CFG = """[SectionKeys]
T20:k
D3:N
D19:N
S1:p
PLAYERBUTTON:p
VOLUME:v
S5:long
DB:n
"""
CLASHING_CSV = "k,T20\nN,D3\n0x4E,D19\np,S1\np,BUTTON\nn,DB\n"


@pytest.fixture
def launch_with(launch, cable):
    def launch_with(map_file, driver="pydarts"):
        den = {"driver": driver, "port": cable.plug().path, "map": map_file, **NO_FILTERS}
        return launch({"den": den, "hall": {"driver": "manual"}})

    return launch_with


@pytest.mark.parametrize(
    ("name", "text", "named"),
    [
        (
            "pydarts.cfg",
            CLASHING_CFG,
            ["D3 and D19 share the code 'N'", "S1 and PLAYERBUTTON", "'VOLUME'", "'S5'"],
        ),
        (
            "map.csv",
            CLASHING_CSV,
            ["D3 (line 2) and D19 (line 3) share the code 'N'", "S1 (line 4) and BUTTON (line 5)"],
        ),
    ],
    ids=["pydarts", "csv"],
)
def test_the_other_beds_play_and_every_clash_is_named(
    launch_with, client, cable, home, name, text, named
):
    (home / name).write_text(text)
    daemon, den = launch_with(name), client.board("den")
    warning = den.connected()["health"]["setup"]
    assert all(each in warning for each in named)
    den.start()
    cable.send(b"kNpn")
    den.scores(391, 501)
    assert den.darts() == "T20 DB"
    assert daemon.log.count(warning) == 1
    assert doctor(home) == {"board den": warning}
    daemon.stop()
    assert doctor(home) == {"board den": warning}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: None, "is not there"),
        (lambda path: path.write_text("0x09,T21"), "line 1: 'T21' is not a segment"),
        (lambda path: path.write_text("0x09,T19", "utf-16"), "not plain text"),
        (os.mkfifo, "not a regular file"),
        (lambda path: path.symlink_to("x" * 300), "cannot read the map"),
    ],
    ids=["missing", "wrong", "not text", "a pipe", "unreadable"],
)
def test_a_board_without_a_usable_map_scores_nothing_and_stops_no_other(
    launch_with, client, cable, home, spoil, cause
):
    spoil(home / "map.csv")
    daemon, den, hall = launch_with("map.csv", "pidart"), client.board("den"), client.board("hall")
    assert cause in den.down("its map cannot be used")["health"]["setup"]
    assert daemon.log.count(cause) == 1
    [(check, finding)] = doctor(home).items()
    assert (check, cause in finding) == ("board den", True)
    den.start()
    cable.send(b"\x09")  # a T20 by the family's own table
    hall.start()
    hall.throw("T20")
    hall.scores(441, 501)

    (home / "map.csv").unlink(missing_ok=True)
    (home / "map.csv").write_text("0x09,T19")
    for _ in range(2):
        den.do("reclaim")
    assert not den.connected()["health"]["setup"]
    cable.send(b"\x09")
    den.scores(444, 501)
    assert den.darts() == "T19"
    assert daemon.log.count("den: connected") == 1
