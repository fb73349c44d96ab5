"""Every sheet and view can be left, by its own button and by the browser's."""

from playwright.sync_api import expect

from tests.rigs.waiting import until


def test_back_goes_one_step_and_leaves_nothing_behind(den, phone):
    page, sheet = phone.page, phone.page.get_by_role("dialog")
    den.start()
    den.throw("T20")

    def is_on_the_remote():
        expect(sheet).to_have_count(0)
        expect(phone.button("Next")).to_be_visible()
        until(lambda: page.evaluate("navigation.currentEntry.index") == 0)

    for back in (page.go_back, lambda: phone.press("Back"), lambda: page.keyboard.press("Escape")):
        phone.press("Darts", "Correct dart 1, T20")
        back()
        expect(sheet).to_have_accessible_name("Darts")
        page.go_back()
        is_on_the_remote()

    phone.press("Menu", "Unfinished games", "Close", "Confirm: Confirmation Mode")
    page.mouse.click(*phone.point_of("T20"))
    expect(sheet).to_be_visible()
    page.go_back()
    is_on_the_remote()
    assert den.darts() == "T20"
