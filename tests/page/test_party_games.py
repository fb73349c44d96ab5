"""What Killer, Golf, Baseball and the presets of the staples show, on a phone and a TV."""

from playwright.sync_api import expect

from boardd.plugins import GAMES


def test_each_party_game_has_its_picture(den, phone, tv):
    den.start("golf", players=["Ann"], round_limit=12)
    den.throw("T1")
    phone.press("Stop")
    tv.shows("Ann took 2 strokes at hole 1.", ".recap")
    for hole in range(2, 11):
        den.throw(f"MISS MISS D{hole}")
    tv.shows("Hole 10 of 12", ".facts")
    expect(tv.page.locator(".scorecard small")).to_have_text([str(n) for n in range(2, 11)])
    expect(tv.page.locator(".scorecard b")).to_have_text(["1"] * 9)

    den.start("baseball", round_limit=1)
    den.throw("D1 MISS MISS S1 S1 MISS T2")
    tv.shows("Extra inning, on the 2", ".facts")
    expect(tv.page.locator(".scorecard b")).to_have_text(["2", "3", "2", ""])

    den.start("killer")
    expect(tv.page.locator(".badge")).to_have_text(["?", "?"])
    den.throw("S5 S7 D5 D7")
    expect(tv.page.locator(".badge")).to_have_text(["5Killer", "7"])
    expect(tv.page.get_by_role("img", name="2 of 3 lives")).to_be_visible()

    for game, preset in (("count-up", "Big Bull"), ("halve-it", "Bermuda")):
        den.start(game, **GAMES[game].presets[preset])
        tv.shows(preset, "h1")
