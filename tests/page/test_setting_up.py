"""An owner gets a board going with nothing but the page."""

import pytest
from playwright.sync_api import expect

from boardd.drivers.calibration.calibration import BEDS
from tests.rigs.browser import TV
from tests.rigs.machine import LAUNCHER
from tests.rigs.serial_board import perform

SMALL_PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
# This firmware is in no table of ours.
CODES = {step: f"k{7 * n % 83}" for n, step in enumerate([*BEDS, "BUTTON"])}
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.mark.timeout(240)
def test_from_an_empty_data_folder_to_a_finished_game_on_an_unknown_serial_board(
    launch, client, cable, screen
):
    daemon, board = launch({}, program=LAUNCHER), client.board("shed")
    phone = screen(daemon.links()[0], SMALL_PHONE)
    tv, page = screen(f"http://127.0.0.1:{daemon.web_port}/", TV), phone.page

    def is_in_sight(*buttons):
        for name in buttons:
            expect(phone.button(name)).to_be_in_viewport(ratio=1)

    def calibrate(steps):
        for step in steps:
            cable.say(CODES[step])
        phone.shows(f"is '{CODES[step]}'")

    tv.shows("No dartboard is set up yet")
    phone.shows("No dartboard is set up yet")
    phone.press("Find my board")
    phone.shows("No new board was found")
    cable.plug()
    phone.press("Search again")
    page.get_by_role("button", name="Arduino Mega 2560").click()
    page.locator("[name=name]").fill("shed/2")
    phone.press("Add the board")
    phone.shows("cannot be part of a topic", "label:has([name=name])")
    page.locator("[name=name]").fill("shed")
    phone.press("Add the board")

    phone.shows("Press any bed on the real board")
    cable.say(CODES["T20"])
    phone.shows(f"Unknown code '{CODES['T20']}'")
    is_in_sight("Calibrate")

    # Without the filter for echoes, the test need not tap at a person's pace.
    phone.press("Back", "Settings")
    page.get_by_text("Board", exact=True).click()
    page.locator("[name=repeat_ms]").fill("-1")
    phone.press("Save")
    phone.shows("must be at least 0", "label:has([name=repeat_ms])")
    page.locator("[name=repeat_ms]").fill("0")
    page.get_by_text("Sound", exact=True).click()
    page.locator("[name='sound.volume']").fill("35")
    expect(page.locator("[name='sound.command'], [name=map], [name=port]")).to_have_count(0)
    phone.press("Save")
    phone.shows("Saved, and in use")

    phone.press("Back to play")
    board.connected()
    cable.say("k1")
    phone.shows("This board is not calibrated")
    phone.press("Calibrate")
    phone.shows("Tap the double 20")
    is_in_sight("Go back", "Skip", "I tapped nothing")
    calibrate(BEDS[:30])
    cable.say(CODES["D1"])
    phone.shows("That was the double 1")

    # The phone goes into a pocket, and then comes out again.
    board.down("calibrated or tested")
    page.evaluate(HIDE, True)
    board.connected()
    page.evaluate(HIDE, False)
    phone.shows("Tap the outer single 3")
    phone.press("Go back")
    phone.shows("29 of 85")
    calibrate([*BEDS[29:], "BUTTON"])
    phone.press("Skip")
    phone.shows("Tap the miss sensor")
    phone.press("Skip")
    phone.shows("The board is calibrated")

    phone.press("Test beds")
    phone.shows("Press any bed on the real board")
    cable.say(CODES["T19"])
    phone.shows("Treble 19", ".request")
    assert not board.all("hit")

    phone.press("Play")
    phone.start("X01", "Ann", "Bo", start=101)
    board.state(ready=True, game="x01")
    perform(cable, f"+1 {CODES['T20']} +1 {CODES['SI1']} +1 {CODES['D20']}")
    phone.shows("Winner Ann")
    tv.shows("Winner Ann")
    assert board.darts() == "T20 SI1 D20"
    assert daemon.log.count("serving") == 1
