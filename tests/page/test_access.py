import re
import sys

import segno
from playwright.sync_api import expect

from tests.rigs.browser import TV
from tests.rigs.waiting import until

BEHIND_A_PROXY = {"hosts": ["darts.example"]}
SHORT_MOMENT = """
from boardd.board import player_limits
player_limits.MOMENT_SECONDS = 0.5
from boardd.cli import main
main()
"""


def shows_code_of(tv, link):
    rows = segno.make_qr(link, error="m").matrix
    squares = {(x + 4, y + 4) for y, row in enumerate(rows) for x, dark in enumerate(row) if dark}

    def drawn():
        path = tv.page.locator(".qr-code path").get_attribute("d")
        return {(int(x), int(y)) for x, y in re.findall(r"M(\d+) (\d+)", path)}

    until(lambda: drawn() == squares, "the player link's QR code")


def test_the_owner_chooses_a_tv_from_a_phone_and_takes_that_back(launch, screen):
    daemon = launch({name: {"driver": "manual"} for name in ("den", "shed")}, web=BEHIND_A_PROXY)
    control, play, _ = daemon.every_link()
    tv = screen(control.partition("#")[0], TV)
    tv.shows("This screen is not paired")
    code = tv.page.locator(".screen-code").inner_text()

    owner = screen(f"{control}&view=setup&section=screens")
    owner.page.get_by_label("Code").fill("12")
    owner.press("Choose")
    owner.shows("No screen shows that code")
    owner.page.get_by_label("Code").fill(code)
    owner.page.get_by_label("Its name").fill("<b>Bar</b>")
    owner.press("Choose")
    owner.shows("<b>Bar</b>")
    tv.shows("darts.example", ".invitation")
    shows_code_of(tv, f"https://darts.example/#{play.partition('#')[2]}")
    tv.shows("den", ".place")

    _, play, _ = daemon.every_link("--revoke", "play")
    shows_code_of(tv, f"https://darts.example/#{play.partition('#')[2]}")
    owner.page.get_by_label("Board", exact=True).select_option("shed")
    tv.shows("shed", ".place")
    owner.press("Hide the player link")
    tv.shows("Ask the owner for the player link")
    expect(tv.page.locator(".qr-code")).to_have_count(0)
    owner.press("Forget this screen")
    tv.shows("This screen is not paired")


def test_each_phone_is_told_what_it_is_and_offered_what_will_work(launch, client, screen):
    daemon = launch(program=(sys.executable, "-P", "-c", SHORT_MOMENT), web=BEHIND_A_PROXY)
    control, play, watch = daemon.every_link()
    den = client.board("den")
    den.connected()
    phone = screen(watch)
    phone.shows("only for watching", ".watch-only")

    phone.page.goto(play)
    phone.shows("New game")
    den.start()
    phone.scores(501, 501)
    phone.throw("T20")
    expect(phone.button("Undo")).to_be_enabled()
    den.start(start=40)
    phone.scores(40, 40)
    phone.throw("D20")
    expect(phone.button("Undo")).to_be_disabled()
    expect(phone.page.locator(".resume")).to_have_count(0)
    phone.press("Darts")
    phone.shows("Only the owner can change this match", "dialog")
    phone.press("Close", "Menu")
    phone.shows("This phone has the player link", "dialog")
    for name in ("Set-up", "Free the board for its app"):
        expect(phone.button(name)).to_have_count(0)
    phone.press("Unfinished games")
    expect(phone.page.locator("dialog .resume")).to_be_disabled()
    expect(phone.button("Delete")).to_have_count(0)
    phone.press("Close")

    daemon.links("--revoke", "play")
    phone.shows("Your link no longer works, so you can only watch", ".watch-only")
    control, _ = daemon.links("--revoke")
    phone.shows("This link no longer works")
    phone.page.get_by_label("A link").fill(f"http://an-old-address/#{control.partition('#')[2]}")
    phone.press("Open")
    expect(phone.button("Undo")).to_be_enabled()

    # However many other links the owner opens, the phone stays the owner's.
    for number in range(4):
        phone.page.goto("about:blank")
        phone.page.goto(f"{control.partition('#')[0]}#token={str(number) * 32}")
        expect(phone.button("Undo")).to_be_enabled()


def test_a_tv_on_loopback_says_that_no_phone_can_reach_it_between_games_too(den, tv):
    tv.shows("Phones cannot reach this page")
    tv.page.clock.install()
    den.start(start=40)
    den.throw("D20")
    tv.scores(0, 40)
    expect(tv.page.locator(".invitation")).to_have_count(0)
    # The page sets its timer only once it has painted the result.
    tv.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    tv.page.clock.fast_forward(61_000)
    tv.shows("Phones cannot reach this page")
