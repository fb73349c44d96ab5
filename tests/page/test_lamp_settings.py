"""An owner adds a WLED ring on the page."""

from playwright.sync_api import expect

from tests.rigs.wled import Wled, beside


def test_a_lamp_that_is_added_is_reported_until_it_answers_and_then_shows_its_pattern(
    den, screen, cleanup
):
    lamp = Wled()
    cleanup.callback(lamp.switch_off)
    phone = screen(f"{den.daemon.links()[0]}&view=setup")
    page = phone.page
    phone.press("Settings")
    page.get_by_text("Lights", exact=True).click()
    page.locator('[name="lights.address"]').fill(f"http://{lamp.address}/")
    page.get_by_label("Line up").get_by_text("Yes").click()
    page.locator('[name="lights.starts_at"]').fill("6")
    phone.press("Save")
    phone.shows("Saved, and in use")
    phone.press("Back")
    phone.shows(f"The lamp at {lamp.address} does not answer")
    lamp.start().shows(lambda leds: beside(leds, "ffffff") == {11})
    expect(page.locator("body")).not_to_contain_text("The lamp at")
