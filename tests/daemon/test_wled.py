"""The daemon with a simulated WLED lamp."""

import asyncio
import sys
from itertools import dropwhile
from operator import not_

import pytest

from boardd.config.light_settings import LightSettings
from boardd.lights import lamp as lamp_module
from boardd.lights import wled as wled_module
from boardd.lights.lamp import Lamp, fault_of
from boardd.protocol.state import State
from tests.rigs.daemon import NO_FILTERS, boardd
from tests.rigs.play import Play
from tests.rigs.site import Site
from tests.rigs.waiting import until
from tests.rigs.wled import OWN_LOOK, Wled, beside

RED, GREEN, BLUE, WHITE, YELLOW, GOLD = "ff0000", "00ff00", "0000ff", "ffffff", "ffe000", "ffb400"
ANNS_GLOW, BOS_GLOW, BOS_COLOUR = "000059", "591600", "ff4000"
# The daemon, with a name service that does as the file `names` says, and asks nobody.
WITH_OWN_NAMES = """
import pathlib, socket, time
from boardd.cli import main

def look_up(host):
    while (answer := pathlib.Path("names").read_text()) == "hang":
        pathlib.Path("hanging").touch()
        time.sleep(0.1)
    if not answer:
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
    return answer

socket.gethostbyname = look_up
main()
"""


@pytest.fixture
def lamp(cleanup):
    lamp = Wled()
    cleanup.callback(lamp.switch_off)
    return lamp


def fault(board, words):
    return board.latest("status", lambda status: words in status["health"].get("lights", ""))


def is_well(board):
    return board.latest("status", lambda status: "lights" not in status["health"])


def doctor(daemon):
    return boardd(daemon.home, "doctor", "-c", daemon.config).stdout


def test_a_game_is_shown_and_then_the_lamp_has_its_own_look_again(wired, cable, lamp):
    den = wired(**{"lights.address": lamp.start().address, "turn_change": "button"})
    until(lambda: lamp.requests)
    assert not lamp.packets
    den.start("x01", start=100, out="double", bull="split")
    at = lamp.shows(lambda leds: beside(leds, WHITE) == {20} and leds.count(ANNS_GLOW) == 57)
    cable.say("T6")
    at = lamp.shows(lambda leds: leds == ["000000"] * 14 + [GREEN] * 3 + ["000000"] * 43, at)
    cable.say("MISS")
    at = lamp.shows(lambda leds: set(leds) == {RED}, at)
    cable.say("S1")
    at = lamp.shows(lambda leds: set(leds) == {YELLOW}, at)
    den.do("next")
    at = lamp.shows(lambda leds: set(leds) == {BOS_COLOUR}, at)
    cable.say("T20")
    at = lamp.shows(lambda leds: beside(leds, YELLOW) == {20} and BOS_GLOW in leds, at)
    cable.say("D20")
    at = lamp.shows(lambda leds: set(leds) == {GOLD, BOS_COLOUR}, at)
    den.do("abort")
    at = lamp.shows(OWN_LOOK, at)
    den.start()
    at = lamp.shows(lambda leds: ANNS_GLOW in leds, at)
    assert den.daemon.stop() == 0
    lamp.shows(OWN_LOOK, at)
    assert set(lamp.requests) == {"/json/info"}
    assert "lamp" not in den.daemon.log
    assert {packet[1] for packet in lamp.packets} == {0, 3}, "a crash would leave it lit"


def test_a_free_throw_flashes_and_the_menu_is_lit(wired, cable, lamp):
    den = wired(**{"lights.address": lamp.start().address, "takeout_seconds": 0.5})
    until(lambda: lamp.requests)
    cable.say("T19")
    at = lamp.shows(OWN_LOOK, lamp.shows(lambda leds: beside(leds, GREEN) == {19}))
    cable.say("BUTTON")
    menu = den.latest("state", lambda state: state.get("menu", {}).get("choices"))["menu"]
    numbers = {choice["number"] for choice in menu["choices"]}
    assert 25 not in numbers
    lamp.shows(lambda leds: beside(leds, GREEN) == numbers, at)


def test_a_dead_lamp_costs_no_dart_is_reported_once_and_is_picked_up(wired, cable, lamp):
    den = wired(**{"lights.address": lamp.address})
    complaint = f"the lamp at {lamp.address} does not answer"
    fault(den, f"{complaint} (Connection refused)")
    den.start()
    cable.say("T20")
    den.scores(441, 501)
    assert f"FAIL  lights den: {complaint}" in doctor(den.daemon)

    lamp.hangs = True
    lamp.start()
    until(lambda: lamp.requests)
    cable.say("T20")
    den.scores(381, 501)
    fault(den, f"{complaint};")
    assert not lamp.packets

    lamp.hangs = False
    is_well(den)
    lamp.shows(lambda leds: ANNS_GLOW in leds)
    assert den.daemon.log.count("the lamp at") == den.daemon.log.count("the lamp is back") == 1
    assert all(dropwhile(not_, (status["connected"] for status in den.all("status"))))
    den.daemon.stop()
    lamp.switch_off()
    assert f"FAIL  lights den: {complaint}" in doctor(den.daemon)


@pytest.mark.slow
def test_a_name_that_is_unknown_or_hangs_holds_up_neither_play_nor_a_stop(
    launch, client, home, lamp
):
    (names := home / "names").write_text("")
    board = {"driver": "manual", "lights.address": f"ring.test:{lamp.start().port}"}
    daemon = launch({"den": board}, program=(sys.executable, "-c", WITH_OWN_NAMES))
    den = client.board("den")
    fault(den, "cannot be found by that name")
    den.start()
    names.write_text("127.0.0.1")
    lamp.shows(lambda leds: ANNS_GLOW in leds)
    names.write_text("hang")
    lamp.switch_off()
    fault(den, "does not answer")
    until((home / "hanging").exists)
    den.throw("T20")
    den.scores(441, 501)
    assert daemon.stop() == 0


def test_new_settings_apply_in_mid_game(wired, cable, lamp, cleanup):
    den = wired()
    site = Site(den.daemon)
    den.start()

    def change(**lights):
        settings = {f"lights.{key}": value for key, value in lights.items()}
        answer = site.ask("/api/setup/boards/den/settings", site.control, {"settings": settings})
        assert answer.status == 200, answer.body

    def lit(leds, colour):
        return [led for led, shown in enumerate(leds) if shown == colour]

    change(address=lamp.start().address, line_up=True)
    at = lamp.shows(lambda leds: lit(leds, BLUE) == [0] and lit(leds, GREEN) == [14, 15, 16])
    # The strip begins at the bottom, and runs up the right side.
    change(starts_at=3, direction="anticlockwise")
    at = lamp.shows(lambda leds: lit(leds, WHITE) == [29, 30, 31] and leds[15] == GREEN, at)
    change(nudge=1, brightness=50)
    at = lamp.shows(lambda leds: lit(leds, "808080") == [28, 29, 30], at)
    cable.say("D11")
    at = lamp.shows(lambda leds: lit(leds, "000080") == [43, 44, 45], at)

    other = Wled().start()
    cleanup.callback(other.switch_off)
    change(address=other.address, line_up=None, leds=61)
    lamp.shows(OWN_LOOK, at)
    fault(den, "has 60 LEDs, and the ring needs 61")
    change(address="")
    is_well(den)
    assert not other.packets
    assert den.daemon.log.count("den: connected") == 1


def test_a_guests_lamp_shows_the_hosts_match(launch, launch_another, client, cable, lamp):
    launch()
    board = {"driver": "lines", "port": cable.plug().path, **NO_FILTERS}
    launch_another({"shed": board | {"lights.address": lamp.start().address}})
    den, shed = client.board("den"), client.board("shed")
    den.connected()
    shed.connected()
    den.do("start", game="x01", players=["Ann", {"name": "Bo", "board": "shed"}])
    at = lamp.shows(lambda leds: ANNS_GLOW in leds)
    den.do("next")
    at = lamp.shows(lambda leds: BOS_GLOW in leds, at)
    cable.say("D3")
    at = lamp.shows(lambda leds: beside(leds, BLUE) == {3}, at)
    den.do("abort")
    lamp.shows(OWN_LOOK, at)


INFO = b'{"leds": {"count": %d}, "udpport": %d, "live": false}'


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((200, {}, b"<html>A printer</html>"), "does not answer as WLED does"),
        ((200, {}, b"[" * 50_000), "does not answer as WLED does"),
        ((200, {}, INFO % (60, 1) + b" " * 10**6), "does not answer as WLED does"),
        ((200, {}, INFO % (60, 70_000)), "does not answer as WLED does"),
        ((200, {"Content-Length": "x"}, b""), "does not answer as WLED does"),
        ((302, {"Location": "/elsewhere"}, b""), "does not answer as WLED does"),
        ((200, {"Content-Length": 99}, b"{"), "does not answer; check"),
        ((503, {}, b""), "answers with the error 503"),
        ((200, {}, INFO % (60, 0)), "has no UDP port"),
        ((200, {}, INFO % (0, 1)), "has 0 LEDs, and the ring needs 20"),
        ((200, {}, INFO % (60_000, 1)), "set `leds`"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_answer_is_named(lamp, answer, words):
    lamp.start().answer = answer
    assert words in asyncio.run(fault_of(LightSettings(address=lamp.address)))
    assert (lamp.requests, lamp.packets) == (["/json/info"], [])


def run_lamp(lamp, scene, **settings):
    """Run the lamp alone with a game on, while `scene` is given its reports."""
    reports, state = [], State.model_validate(Play("x01").state | {"ready": True})

    async def run():
        ours = Lamp(LightSettings(address=lamp.address, **settings), state, reports.append)
        running = asyncio.create_task(ours.run())
        await asyncio.to_thread(scene, reports)
        running.cancel()

    asyncio.run(run())


def test_a_lamp_that_ignores_its_frames_is_reported(lamp, monkeypatch):
    monkeypatch.setattr(lamp_module, "ASK_SECONDS", 0.1)
    monkeypatch.setattr(lamp_module, "ASK_AGAIN_SECONDS", 0.1)
    lamp.start().receives_realtime = False

    def scene(reports):
        until(lambda: reports and "Receive UDP realtime" in (reports[-1] or ""))
        lamp.receives_realtime = True
        until(lambda: reports[-1] is None)

    run_lamp(lamp, scene)


def test_one_lost_answer_is_no_outage(lamp, monkeypatch):
    monkeypatch.setattr(lamp_module, "ASK_SECONDS", 0.3)
    monkeypatch.setattr(lamp_module, "ASK_AGAIN_SECONDS", 0.3)
    lamp.start()

    def scene(reports):
        until(lambda: reports)
        lamp.lost_answers = 1
        until(lambda: len(reports) >= 3 and not lamp.lost_answers)
        assert not any(reports)
        assert OWN_LOOK not in lamp.history

    run_lamp(lamp, scene)


@pytest.mark.parametrize("leds", [wled_module.MOST_LEDS_A_PACKET + more for more in (0, 1, 490)])
def test_a_long_ring_is_lit_to_its_last_led(lamp, leds):
    lamp.leds = 300 + leds
    lamp.start()

    def scene(_):
        lamp.shows(lambda shown: set(shown[:300]) == {"000000"} and "000000" not in shown[300:])

    run_lamp(lamp, scene, skip_leds=300)
