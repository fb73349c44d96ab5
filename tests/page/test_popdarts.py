"""Popdarts as a stranger meets it: on a wired board, by tapping, and on a table."""

import pytest
from playwright.sync_api import expect

from tests.page.scenes import DEVICES, SHORT_NAMES
from tests.rigs.browser import TV
from tests.rigs.cable_clock import launcher, perform

# This is the place of each button that a finger could reach, which is one with nothing over it.
BUTTONS_IN_REACH = """(dialog) => [...dialog.querySelectorAll("button")].map((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    return button.contains(top) ? [x, y, width, height] : null;
})"""


def test_a_game_through_a_wired_board_and_its_button(wired, cable, screen):
    den = wired(launcher(), takeout_seconds=5)
    tv = screen(den.daemon.links()[1], TV)
    den.start("popdarts", ["Ann", "Bo"], to=10)
    tv.shows("Ann, throw one dart at the bull", ".is-ready .prompt")
    perform(cable, "T20 +1 BUTTON +2.5")
    tv.shows("Bo is up already. If that dart missed, press again.", ".remark")
    tv.shows("Bo, throw at the bull, or stack on the treble 20 to score double its 3.", ".prompt")
    tv.shows("Stack: 6", ".key")
    perform(cable, "T20 +1")
    tv.shows("Bo stacked in the treble 20: double the dart below makes 6.", ".recap")
    perform(cable, "BUTTON +1 BUTTON +2.5")
    tv.shows("Ann missed", ".recap")
    perform(cable, "S5 +2 S1 +2 S2 +2.5")
    tv.shows("Bo won the round 8 to 4 and scored the difference, 4.", ".recap")
    expect(tv.page.locator(".pop b")).to_have_text(["3", "0", "1", "6", "1", "1"])
    perform(cable, "BUTTON +3")
    tv.shows("Round 2", ".facts")
    expect(tv.page.locator(".pop:not(.is-blank), .slot, .board .dart")).to_have_count(0)
    tv.scores(0, 4)
    perform(cable, "DB +2 S3 +2 S4 +2 S6 +2 S7 +2 S8")
    tv.shows("Bo won the round 12 to 3", ".recap")
    tv.shows("Winner Bo", ".turn")


def test_the_toss_and_next_after_ones_own_dart(den, phone):
    den.start("popdarts", ["Ann", "Bo"], format="apl")
    phone.press("Toss", "Bo")
    phone.shows("Bo won the toss", ".recap")
    phone.press("Toss choice")
    phone.shows("Pick the box to throw from.", "dialog")
    phone.press("Second")
    phone.shows("Bo chose to throw second, so Ann picked the box.", ".recap")
    phone.throw("SO5")
    phone.press("Next")
    phone.shows("Bo is up already.", ".remark")
    phone.throw("SI1")
    expect(phone.page.locator(".sum b")).to_have_text(["1", "3"])


@pytest.mark.parametrize("device", ["phone", "sideways"])
def test_the_form_stands_still_and_nothing_covers_score_round(den, screen, device):
    phone = screen(den.daemon.links()[0], DEVICES[device])
    pairs = [{"name": name, "team": f"Team {n % 8}"} for n, name in enumerate(SHORT_NAMES)]
    for players, options in ((["Ann", "Bo"], {"format": "apl"}), (pairs, {})):
        den.start("popdarts", players, input="entered", **options)
        expect(phone.page.locator(".score")).to_have_count(min(len(players), 8))
        phone.press("Enter the round")
        form, darts = phone.page.locator("dialog"), phone.page.locator(".round-darts button")
        expect(form).to_be_visible()
        places = form.evaluate(BUTTONS_IN_REACH)
        # Only the darts of many sides may need scrolling to.
        assert all(places[1 + darts.count() if players is pairs else 0 :])
        for step in (0, 1, "Score round", "Closest", "Kiss", 2, "Stacked", 1, 0, "Dead"):
            phone.press(step) if isinstance(step, str) else darts.nth(step).click()
            if step == "Score round":
                phone.shows("Mark the upright dart that is closest", "dialog")
            assert form.evaluate(BUTTONS_IN_REACH) == places
        phone.press("Score round")
        phone.shows("won the round 12 to 0", ".recap")
    den.start("popdarts", ["Ann", "Bo"], format="apl")
    phone.shows("Nullify", ".actions")
    # The APL's many actions leave even the foot of the board to be tapped.
    phone.throw("D3")
    phone.shows("Ann hit double 3", ".recap")


def test_undo_and_faults_keep_what_was_entered_and_a_new_round_starts_empty(den, phone, tv):
    def entered(*captions):
        phone.press("Enter the round")
        expect(phone.page.locator(".round-darts .is-stuck")).to_have_text(list(captions))

    den.start("popdarts", ["Ann", "Bo"], input="entered", format="apl")
    tv.shows("Stacked On another dart: double that one.", ".shot-values")
    entered()
    phone.shows("On another dart: double that one.", "dialog")
    phone.press("Ann's dart 1: +", "Closest", "Bo's dart 1: +", "Closest", "Score round")
    phone.shows("Bo won the round 3 to 1 and scored the difference, 2.", ".recap")
    tv.shows("Round 2", ".facts")
    expect(tv.page.locator(".pop")).to_have_count(0)
    entered()
    phone.press("Ann's dart 1: +", "Kiss", "Ann's dart 3: +", "Close", "Undo")
    phone.shows("Round 1", ".facts")
    entered("Upright", "Closest")
    phone.press("Close", "Redo")
    phone.shows("Round 2", ".facts")
    entered("Kiss", "Upright")
    phone.press("Close", "Shot clock", "Ann")
    phone.shows("Ann ran out of time", ".recap")
    entered("Kiss")
    phone.press("Bo's dart 1: +", "Closest", "Score round")
    phone.shows("Ann's Kiss touches the Marker", "dialog")
    phone.press("Closest", "Score round")
    tv.scores(3, 2)
