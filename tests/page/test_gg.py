"""GG Darts, as somebody who has only the screens plays it."""

from playwright.sync_api import expect

from tests.rigs.browser import TV

WIDE = "D20 D6 D3 D11 D20 D6"


def test_a_game_on_a_board_is_explained_from_the_first_dart_to_the_win(wired, cable, screen):
    den = wired()
    phone, tv = screen(den.daemon.links()[0]), screen(den.daemon.links()[1], TV)
    den.start("gg", wall=80)
    tv.shows("Ann, throw six darts anywhere, as close together as you can.", ".prompt")
    tv.shows("A dart left off the board costs 30″", ".guide")
    cable.say("DB SB MISS")
    tv.shows("Pull the darts, then Ann, throw 3 more darts", ".prompt")
    tv.shows("Total Half: all six here")
    cable.say("BUTTON DB SB DB")
    phone.shows("once more for free, or lock with the 30 inch penalty", ".prompt")
    cable.say("SB")
    tv.shows("six in the bull earn Total Half", ".recap")
    tv.shows("Halves your whole total", ".guide")
    cable.say(f"BUTTON BUTTON {WIDE}")
    tv.shows("Bo, press the button to lock in 42 inches", ".prompt")

    cable.say("BUTTON BUTTON DB DB DB DB DB MISS MISS")
    tv.shows("Ann missed again, so that dart costs the 30 inch penalty.", ".recap")
    cable.say("DB")
    assert den.events("ignored", 1)[0]["segment"] == "DB"
    cable.say(f"BUTTON BUTTON {WIDE}")
    tv.shows("puts you out; you can use Re-Throw or Remove first", ".prompt")
    tv.shows("Out if locked", ".row.is-up")
    tv.shows("Remove: Take one dart out", ".guide")
    phone.press("Use")
    phone.shows("Take one dart out, and measure the other five.", "dialog")
    phone.press("Remove")
    tv.shows("Bo used Remove", ".recap")
    den.do("action", name="measure", inches='12 1/2"')
    tv.shows("+12½″", ".total")

    cable.say("BUTTON BUTTON T20 T20 T20 T20 T20 T1")
    phone.shows("or use Total Half first", ".prompt")
    phone.press("Use", "Total ½")
    tv.shows("\N{MINUS SIGN}15½″", ".total")
    cable.say(f"BUTTON BUTTON {WIDE} BUTTON")
    tv.shows("Winner Ann", ".turn")
    tv.shows("Bo scored 42 and is out", ".recap")
    expect(tv.page.locator(".slot, .dart, .string")).to_have_count(0)


def test_what_is_entered_stays_with_its_turn(den, phone):
    den.start("gg", input="entered")
    field = phone.page.get_by_label("string, in inches")
    phone.shows("costs the 30 inch penalty", ".pad")
    field.fill("10")
    phone.press("Measure")
    expect(field).to_have_count(0)
    phone.press("Off board")
    phone.shows("with the 30 inch penalty", ".actions")
    phone.press("Lock")
    phone.scores(40, 0)
    expect(phone.button("Off board")).to_have_attribute("aria-pressed", "false")

    field.fill("12 5")
    phone.press("Measure")
    phone.shows("is not a length in inches", ".is-refused")
    phone.page.locator("#inches").fill("12")
    phone.press("½", "Measure")
    phone.shows("12½″", ".length")
    for typed, was, length in (("13 1/2", 12.5, 13.5), ("14 ½”", 13.5, 14.5), ('9"', 14.5, 9)):
        phone.press("Measure again")
        phone.shows(f"Replaces the {was} inches", "dialog")
        phone.page.locator("dialog input").fill(typed)
        phone.press("Measure")
        phone.shows(f"now {length} inches instead of {was}", ".recap")
        expect(phone.page.get_by_role("dialog")).to_have_count(0)
    phone.press("Lock")
    phone.scores(40, 9)


def test_the_keypad_has_the_outer_single_and_sixteen_sides_can_be_told_apart(den, phone, tv):
    den.start("gg", [f"Player {number}" for number in range(16)])
    phone.press("123, keypad")
    for number in (20, 6, 3, 11, 20, 6):
        with phone.changing():
            phone.press("Outer", str(number))
    assert den.darts() == "SO20 SO6 SO3 SO11 SO20 SO6"
    tv.shows("about 33.5 inches", ".recap")
    for each in (phone, tv):
        names = each.page.locator(".name span")
        colours = names.evaluate_all("all => all.map((name) => getComputedStyle(name).color)")
        assert len(set(colours)) == 16
        for name in names.all():
            expect(name).to_be_in_viewport(ratio=0.99)
