"""On the TV: somebody walks up with three darts and no phone."""

from playwright.sync_api import expect

from tests.page.scenes import FIND_FLAWS
from tests.rigs.browser import TV
from tests.rigs.menu import FAST_CLOCK, Stranger


def test_the_tv_shows_a_free_throw_and_then_each_page_of_the_menu(launch, client, cable, screen):
    den = client.board("den")
    daemon = launch({"den": {"driver": "lines", "port": cable.plug().path}}, **FAST_CLOCK)
    den.connected()
    daemon.logged("the page is on")
    tv, stranger = screen(f"http://127.0.0.1:{daemon.web_port}/", TV), Stranger(den, cable)
    tiles, lit = tv.page.locator(".menu-tile"), tv.page.locator(".zone[data-label] > path")

    def shows_menu(title):
        menu = stranger.menu()
        tv.shows(title, ".menu-title")
        expected = [("Button", menu["button"])] if menu["button"] else []
        expected += [(str(each["number"]), each["label"]) for each in menu["choices"]]
        expect(tiles.locator(".menu-way")).to_have_text([way for way, _ in expected])
        expect(tiles.locator(".menu-label")).to_contain_text([label for _, label in expected])
        expect(lit).to_have_count(len(menu["choices"]))
        for choice in menu["choices"]:
            expect(tv.page.locator(f'.zone[data-label="{choice["number"]}"]')).to_have_count(1)
        assert not tv.page.evaluate(FIND_FLAWS)
        assert len({tile.bounding_box()["x"] for tile in tiles.all()}) <= 2

    tv.shows("press the board's button", ".prompt")
    stranger.do("+4 T20 S5")
    tv.shows("65", ".free-throw .total")
    expect(tv.page.locator(".board .dart")).to_have_count(2)
    stranger.do("+3 BUTTON")
    stranger.choose("Choose a game")
    shows_menu("Which game?")
    stranger.choose("Football", "1 player")
    shows_menu("Football for Player 1 and Bot")
    stranger.choose("Start")
    expect(tv.page.locator(".picture[data-game=football]")).to_be_visible()
    expect(tiles).to_have_count(0)

    den.start("football", first=0)
    den.throw("MISS MISS MISS")
    tv.shows("to choose, tap 3, 2, 1 on the board", ".prompt")
    stranger.do("+4 S3 +0.5 S2 +0.5 S1")
    shows_menu("Ann, choose")
    stranger.choose("Punt", "Confirm")
    tv.shows("Ann chose to punt.", ".recap")
