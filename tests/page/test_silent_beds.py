"""A dead bed on the scoreboard, and the owner's test of it."""

from playwright.sync_api import expect


def test_the_page_names_a_silent_bed_until_it_answers_its_test(wired, cable, screen):
    den = wired()
    den.start("count-up", ["Ann"])
    phone = screen(den.daemon.links()[0]).connected()
    cable.say("SI20 SO20 T1 SO20 T5 SI20 " * 25)
    phone.shows("The treble 20 has gone silent. Press it")

    scoreboard = phone.page.url
    phone.page.goto(f"{scoreboard.partition('#')[0]}#view=setup&section=boards&step=test&of=den")
    phone.shows("Press any bed on the real board")
    cable.say("T20")
    phone.shows("Treble 20", ".request")
    phone.press("Play")
    den.latest("status", lambda status: "silent" not in status["health"])
    phone.shows("Ann")
    expect(phone.page.locator(".alerts")).not_to_contain_text("silent")
