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
        phone.is_in_dialogs(2)
        back()
        expect(sheet).to_have_accessible_name("Darts")
        phone.is_in_dialogs(1)
        page.go_back()
        is_on_the_remote()

    phone.press("Menu", "Unfinished games", "Close", "Confirm: Confirmation Mode")
    phone.is_in_dialogs(0)
    page.mouse.click(*phone.point_of("T20"))
    expect(sheet).to_be_visible()
    phone.is_in_dialogs(1)
    page.go_back()
    is_on_the_remote()
    assert den.darts() == "T20"

    for way_in, way_out in (
        ("Records", "Back to play"),
        ("Show as a scoreboard", "Remote"),
        ("Every board in the venue", "Back to play"),
    ):
        for leaves_by_button in (False, True):
            phone.press("Menu", way_in)
            button = page.get_by_role("button", name=way_out, exact=True)
            expect(button).to_be_in_viewport(ratio=1)
            if leaves_by_button:
                assert button.bounding_box()["height"] >= 44
                page.mouse.move(-1, -1)
                assert button.evaluate("each => each.checkVisibility({ opacityProperty: true })")
                button.click()
            else:
                page.go_back()
            phone.shows("Next", ".bar")


def test_a_game_that_was_put_away_comes_back_with_undo(phone):
    phone.press("New game", "Popdarts", "Start")
    phone.shows("add a player first", ".field-problem")
    phone.shows("Winning score", "dialog")
    phone.press("Close")
    expect(phone.button("Undo")).to_have_count(0)
    phone.start("Count-Up", "Ann")
    phone.throw("T20")
    phone.press("Menu", "Put this game away")
    phone.shows("No game", "h1")
    phone.press("Undo")
    phone.scores(60)
