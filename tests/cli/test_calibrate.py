import signal
import string
import time
from itertools import count

import pytest

from boardd.cli.setup.board_picture import board_picture
from boardd.drivers.calibration.calibration import BEDS, Calibration, Progress
from boardd.drivers.codes import hex_code
from tests.rigs.bluez import MODELS
from tests.rigs.daemon import NO_FILTERS, boardd, configure
from tests.rigs.keyboard_board import KeyboardBoard
from tests.rigs.usb_board import PRODUCT, VENDOR, UsbBoard
from tests.rigs.waiting import free_port
from tests.rigs.wire import ENCODERS, decode, make_driver, plain

ADDRESS = "AA:BB:CC:DD:EE:01"


@pytest.fixture
def calibrate(home, converse):
    def calibrate(**table):
        configure(home, {"embedded_port": free_port()}, {"den": NO_FILTERS | table})
        return converse("calibrate")

    return calibrate


def tap_each(lesson, tap, beds=BEDS, first=1):
    for number, bed in enumerate(beds, first):
        lesson.says(f"[{number}/")
        tap(bed)


def crossing(bed):
    """A matrix with one contact for both of a number's singles."""
    return "{},{}".format(*divmod(BEDS.index(bed.replace("SI", "SO")), 11))


def test_a_running_daemon_lends_its_board_and_then_uses_the_map(launch, client, cable, converse):
    launch({"den": {"driver": "opendarts", "port": cable.plug().path, **NO_FILTERS}})
    den = client.board("den")
    assert "calibrate" in den.connected()["health"]["setup"]
    den.start()
    lesson = converse("calibrate")
    lesson.says("Tap the double 20")
    cable.say(f"OpenDarts {crossing('D20')}")
    tap_each(lesson, lambda bed: cable.say(crossing(bed)), BEDS[1:], 2)
    lesson.says("the next-player button, or skip it")
    cable.say("9,9")
    lesson.says("undo")
    lesson.type("ss")
    assert lesson.end() == 0
    assert den.latest("status", lambda status: not status["health"]["setup"])
    den.connected()
    cable.say(f"{crossing('T20')} {crossing('SI5')} 9,9")
    den.events("next", 2)
    assert den.darts() == "T20 S5 MISS"


def test_twice_given_going_back_noise_and_resuming(calibrate, cable, home):
    table = {"driver": "lines", "port": cable.plug().path, "map": "mine.csv"}
    (home / "mine.csv").write_text("half edited")
    lesson = calibrate(**table)
    for prompt, act in (
        ("Tap the double 20", lambda: cable.send(b"\xf8\x80x\xfe1\n")),
        ("baud", lambda: cable.say("a")),
        ("Tap the double 1\n", lambda: cable.say("a")),
        ("That was the double 20", lambda: cable.say("wrong")),
        ("Tap the double 18", lambda: lesson.type("b")),
        ("Tap the double 1\n", lambda: cable.say("ping")),
        ("Tap the double 18", lambda: lesson.type("n")),
        ("Tap the double 1\n", lambda: cable.say("ping =b")),
        ("Tap the double 18", lambda: lesson.end(signal.SIGKILL)),
    ):
        lesson.says(prompt)
        act()
    lesson = calibrate(**table)
    lesson.says("Tap the double 18")
    lesson.type("s" * 100)
    assert lesson.end() == 0
    assert (home / "mine.csv").read_text() == "wire,segment\n[a],D20\n[=b],D1\n[ping],IGNORE\n"
    assert (home / "mine.old.csv").read_text() == "half edited"
    assert not list(home.glob("*.json"))


def test_stopping_leaves_the_map_alone(calibrate, cable, home):
    lesson = calibrate(driver="bytes", port=cable.plug().path)
    lesson.says("Tap")
    assert lesson.end(signal.SIGINT) == 1
    assert not list(home.glob("*.csv"))


def test_echoes_and_releases_are_not_the_next_bed(calibrate, cable, home):
    lesson = calibrate(driver="bytes", port=cable.plug().path, repeat_ms=5000)
    lesson.says("Tap the double 20")
    cable.send(b"\x01\x01\x81")
    lesson.says("Tap the double 1\n")
    time.sleep(0.3)
    cable.send(b"\x01\x02")
    lesson.says("Tap the double 18")
    time.sleep(0.3)
    cable.send(b"\x81")
    lesson.says("looks like a release")
    lesson.type("\x1b[Bnb")
    lesson.type("s" * 100)
    lesson.end()
    assert (home / "den.bytes.csv").read_text().split()[1:] == [
        "0x01,D20",
        "0x02,D1",
        "0x81,IGNORE",
    ]


def test_a_keyboard_board(calibrate, home, cleanup):
    board, keys = KeyboardBoard(home).plug(), string.punctuation + string.ascii_letters
    cleanup.callback(board.unplug)
    lesson = calibrate(driver="keyboard", name="DARTSLIVE-200S")
    lesson.says("Tap")
    board.type(keys[:82] + "\r")
    lesson.says("undo")
    lesson.type("ss")
    assert lesson.end() == 0
    rows = [f"0x{ord(key):02X},{bed}" for key, bed in zip(keys, BEDS, strict=False)]
    assert (home / "den.keyboard.csv").read_text().split()[1:] == [*rows, "0x0D,BUTTON"]


def test_a_usb_gamepad(calibrate, home, cleanup):
    board = UsbBoard(home).plug()
    cleanup.callback(board.unplug)
    lesson = calibrate(driver="usb-hid", vendor_id=VENDOR, product_id=PRODUCT, kind="gamepad")
    lesson.says("Tap")
    board.report(0, 0b100)
    lesson.says("[2/")
    lesson.type("s" * 100)
    lesson.end()
    assert (home / "den.usb-hid.csv").read_text().split()[1:] == ["[1.2],D20"]


def test_an_unknown_bluetooth_board_whose_packets_are_counted(calibrate, bluez, home):
    counter = count(200)

    def packet(bed):
        return next(counter).to_bytes(4, "little") + ENCODERS["sdb"](bed)[4:]

    bluez.in_range[ADDRESS] = MODELS["lamp"]
    bluez.start()
    lesson = calibrate(driver="bluetooth", address=ADDRESS)
    lesson.says("Tap")
    bluez.notify(ADDRESS, *map(packet, (BEDS[0], *BEDS)))
    lesson.says("button")
    lesson.type("sss")
    assert lesson.end() == 0
    counter = count(0x12345678)
    driver = make_driver("bluetooth", home / "den.bluetooth.csv", address=ADDRESS)
    assert decode(driver, map(packet, BEDS)) == " ".join(BEDS)
    assert not bluez.calls["WriteValue"]


def test_a_unicorn_needs_one_tap(calibrate, bluez, home):
    bluez.in_range[ADDRESS] = MODELS["unicorn"]
    bluez.start()
    lesson = calibrate(driver="unicorn")
    lesson.says("Tap")
    bluez.notify(ADDRESS, b"\x0f\x02")
    assert lesson.end() == 0
    driver = make_driver("unicorn", home / "den.unicorn.csv")
    assert decode(driver, [b"\x0f\x03", b"\x14\x00"]) == "T20 SI16"
    assert driver.uncalibrated() is None


def test_only_one_numbers_singles_may_share_a_code():
    calibration = Calibration(make_driver("bytes"), Progress(family="bytes"))
    for bed in BEDS:
        calibration.answer(hex_code(BEDS.index(bed.replace("SI", "SO"))))
    assert {hit.segment for hit in calibration.map().values()} == set(map(plain, BEDS))


@pytest.mark.parametrize("bed", BEDS)
def test_the_picture_shows_the_bed_even_without_colour(bed):
    assert {*board_picture(bed, ()).plain} & {*"█▀▄"}


@pytest.mark.parametrize(
    ("boards", "cause"),
    [
        ({}, "boardd scan"),
        ({"den": {"driver": "manual"}}, "no codes to learn"),
        ({"den": {"driver": "pydarts", "port": "x", "map": "pydarts.cfg"}}, "is no .csv"),
        ({"a": {"driver": "sdb"}, "b": {"driver": "sdb"}}, "--board: a, b"),
    ],
)
def test_what_cannot_be_calibrated_says_why(home, boards, cause):
    result = boardd(home, "calibrate", "--config", configure(home, {}, boards))
    assert (result.returncode, cause in result.stderr) == (1, True)


@pytest.mark.parametrize("order", ["little", "big"])
@pytest.mark.parametrize("first", [0, 200, 250, 65_500])
def test_a_counter_that_carries_during_the_lesson_is_still_left_out(order, first):
    def packet(number, bed, kind=1):
        code = BEDS.index(bed.replace("SI", "SO"))
        return number.to_bytes(3, order) + bytes([code, kind])

    driver = make_driver("bluetooth", address=ADDRESS)
    calibration = Calibration(driver, Progress(family="bluetooth"))
    for number, bed in enumerate((BEDS[0], *BEDS), first):
        calibration.answer(hex_code(*packet(number, bed)))
    driver.use_map(calibration.map())
    assert decode(driver, [packet(0xABCDEF, bed) for bed in BEDS]) == " ".join(map(plain, BEDS))
    assert decode(driver, [packet(7, "T20", kind=9)]).startswith("?")


def test_a_skipped_bed_does_not_score_by_somebody_elses_wiring():
    driver = make_driver("pidart")
    calibration = Calibration(driver, Progress(family="pidart"))
    calibration.answer("0x00")
    driver.use_map(calibration.map())
    assert decode(driver, [b"\x00\x09\x56\x80"]) == "D20 BUTTON"


def test_a_daemon_that_restarts_during_a_lesson_leaves_the_link_alone(
    launch, client, bluez, converse
):
    bluez.in_range[ADDRESS] = MODELS["sdb"]
    bluez.start()
    daemon, den = launch({"den": {"driver": "sdb", **NO_FILTERS}}), client.board("den")
    den.connected()
    bluez.in_range["AA:BB:CC:DD:EE:02"] = MODELS["sdb"]
    lesson = converse("calibrate")
    lesson.says("Tap")
    daemon.stop()
    del bluez.in_range["AA:BB:CC:DD:EE:02"]
    daemon.start()
    den.down("in use by another boardd")
    (daemon.home / "den.sdb.csv").write_text("half edited")
    lesson.end(signal.SIGINT)
    assert "den.sdb.csv" in den.connected()["health"]["setup"]


def test_a_lesson_that_is_killed_gives_the_board_back(wired, cable, converse):
    den, lesson = wired(), converse("calibrate")
    lesson.says("Tap the double 20")
    den.down("released")
    lesson.end(signal.SIGKILL)
    den.connected()
    cable.say("T20")
    assert den.latest("hit")["segment"] == "T20"
