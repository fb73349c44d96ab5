import pytest

from tests.rigs.daemon import NO_FILTERS
from tests.rigs.keyboard_board import KeyboardBoard
from tests.rigs.machine import LAUNCHER

BOARD = {"driver": "keyboard", "name": "DARTSLIVE-200S", "map": "keys.csv", **NO_FILTERS}


@pytest.fixture
def keyboard(home, cleanup):
    (home / "keys.csv").write_text("a,T20\nA,S1\n0x0D,BUTTON\n")

    def keyboard(**more):
        device = KeyboardBoard(home, **more)
        cleanup.callback(device.unplug)
        return device

    return keyboard


def test_it_is_grabbed_and_found_again_under_another_number(keyboard, launch, client):
    launch({"den": BOARD}, program=LAUNCHER)
    den, board, desk = client.board("den"), keyboard(), keyboard(name="Desk keyboard").plug(1)
    den.down("plug it in or pair it")
    den.start()
    for number in (3, 7):
        board.plug(number)
        den.connected()
        assert board.is_grabbed()
        board.type("aA\r")
        den.events("next", 2 + (number == 7))
        board.unplug()
        den.down("plug")
    assert den.scores(440, 440)
    assert not desk.is_grabbed()


def test_two_of_a_kind_are_told_apart_by_address_and_one_is_never_shared(keyboard, launch, client):
    keyboard(address="aa:bb:cc:dd:ee:01").plug(1)
    second = keyboard(address="aa:bb:cc:dd:ee:02").plug(2)
    by_address = BOARD | {"name": "AA:BB:CC:DD:EE:02"}
    launch({"vague": BOARD, "den": by_address, "late": by_address}, program=LAUNCHER)
    client.board("vague").down("several input devices")
    client.board("late").down("in use")
    second.type("a")
    assert client.board("den").latest("hit")["segment"] == "T20"
