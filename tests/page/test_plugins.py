"""A plugin's own awards and picture, under the page's Content-Security-Policy."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.rigs.browser import TV
from tests.rigs.daemon import ROOT
from tests.rigs.guide import CALLED_SHOT, install_from_guide
from tests.rigs.site import Site
from tests.rigs.waiting import until

ITS_COLOUR = "rgb(1, 2, 3)"
AWARD, TITLE = "so close: ½", "<b>So-close</b> & yet"
WORKS = (ROOT / "tests/rigs/plugin/near_miss.js").read_text()
BROKEN = {
    "syntax": "export function Panel( {",
    "import": 'import "./missing.js";' + WORKS,
    "loading": WORKS + "null.x;",
    "no panel": "export default 1;",
    "panel": "export const Panel = () => null.x;",
    "child": WORKS.replace("${score} tries", "<${() => null.x} />"),
    "effect": 'import { useEffect } from "../toolkit.js";'
    "export const Panel = () => useEffect(() => null.x);",
    "title": WORKS + "export const title = () => null.x;",
    "facts": WORKS + "export const facts = () => 7;",
    "board": WORKS + "export const onBoard = () => ({ darts: 7 });",
    "turn": WORKS + "export const latestDarts = () => [{}];",
}


@pytest.fixture
def plugin(home):
    """A copy of the sample plugin, which a test may damage."""
    return shutil.copytree(ROOT / "tests/rigs/plugin", home / "plugin")


@pytest.fixture
def den(plugin, launch, client):
    board = client.board("den")
    board.daemon = launch(PYTHONPATH=str(plugin))
    board.connected()
    return board


def took_the_plain_picture(screen):
    # Playwright delivers the console's messages only while it is being called.
    until(lambda: screen.page.evaluate("true") and screen.complaints, "the picture to fail")
    [complaint] = screen.complaints
    assert complaint.startswith("The picture of near-miss failed")
    screen.complaints.clear()


def test_the_guides_game_is_played_on_the_page(home, launch, screen):
    phone = screen(launch(PYTHONPATH=install_from_guide(home, *CALLED_SHOT)).links()[0])
    phone.start("Called Shot", "Ann", "Bo", preset="Short")
    phone.shows("First to 100")
    phone.press("Nominate")
    phone.page.get_by_label("Number").fill("19")
    phone.press("Nominate")
    phone.shows("Only the 19 scores")
    expect(phone.page.locator(".called-number")).to_have_css("color", "rgb(255, 196, 49)")
    expect(phone.page.get_by_role("img", name="Aim at treble 19")).to_be_visible()
    phone.throw("SO19 D19 T19")
    phone.shows("Winner Ann")
    phone.press("Menu", "Records", "Ann")
    phone.shows("As good as your word")


def test_its_picture_and_style_are_only_for_its_own_game(den, tv):
    den.start("near-miss")
    den.throw("S1 S1")
    tv.shows("2 tries")
    expect(tv.page.locator(".score").first).to_have_css("color", ITS_COLOUR)
    den.start("x01")
    tv.scores(501, 501)
    expect(tv.page.locator(".score").first).not_to_have_css("color", ITS_COLOUR)


@pytest.mark.slow
def test_its_award_reaches_the_page_the_records_and_home_assistant(den, tv, client):
    den.start("near-miss")
    tv.shows("0 tries")
    den.throw("SI1 SI2 SI3")
    tv.shows(TITLE, "[aria-live].unseen")
    [award] = den.events("award", 1)
    assert (award["award"], award["title"]) == (AWARD, TITLE)
    discovery = until(lambda: [m for m in client.messages if m.topic.endswith("/config")])[0]
    accepted = json.loads(discovery.payload)["components"]["award"]["event_types"]
    assert {AWARD, "ton_80"} <= set(accepted)
    den.throw("DB")
    site = Site(den.daemon)
    until(lambda: site.ask("/api/player?name=Ann", site.watch).status == 200)
    tv.press("Records", "Ann")
    tv.shows(TITLE)


@pytest.mark.slow
def test_a_broken_picture_costs_only_that_game_its_picture(den, plugin, screen):
    link = f"http://127.0.0.1:{den.daemon.web_port}/"
    for fault, source in BROKEN.items():
        print("The fault is in:", fault)
        (plugin / "near_miss.js").write_text(source)
        den.start("near-miss")
        tv = screen(link, TV)
        took_the_plain_picture(tv)
        den.throw("T5")
        tv.scores(1, 0)
        tv.shows("Near Miss", "h1")
        tv.shows("T5", ".turn")
        expect(tv.page.locator(".board .dart")).to_have_count(1)
        expect(tv.page.locator(".tries")).to_have_count(0)
        den.start("cricket")
        expect(tv.page.get_by_role("row", name="20")).to_be_visible()
        tv.page.close()


def test_a_picture_that_fails_in_mid_game_is_tried_again_after_a_restart(den, plugin, screen):
    (plugin / "near_miss.js").write_text(WORKS.replace("${score}", "${score ? null.x : 0}"))
    den.start("near-miss")
    phone = screen(den.daemon.links()[0])
    phone.shows("0 tries")
    phone.throw("T5")
    took_the_plain_picture(phone)
    phone.throw("T5")
    phone.scores(2, 0)
    den.daemon.stop()
    (plugin / "near_miss.js").write_text(WORKS)
    den.daemon.start_again()
    phone.shows("2 tries")


def test_a_picture_that_was_left_out_of_the_package_is_logged(den, plugin, screen):
    (plugin / "near_miss.js").unlink()
    phone = screen(den.daemon.links()[0])
    phone.start("Near Miss", "Ann", "Bo")
    phone.scores(0, 0)
    den.daemon.logged("the game near-miss gets the plain picture: 'near_miss.js' is not a .js file")


def test_only_the_picture_is_served_from_the_plugins_folder(den):
    site = Site(den.daemon)
    picture = json.loads(site.ask("/catalogue.json").body)["games"]["near-miss"]["picture"]
    assert site.ask("/" + picture["module"]).body.decode() == WORKS
    for name in ("sample_plugin.py", "near-miss.py", "..%2fsample_plugin.py", "x01.js"):
        assert site.ask(f"/pictures/plugins/{name}").status == 404
