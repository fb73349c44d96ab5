"""People come and go from a phone, and the TV shows it."""

from playwright.sync_api import expect

PLAYERS = "Menu", "Players: join, leave or replace"


def test_a_friend_joins_another_leaves_and_nobody_loses_a_score(den, phone, tv):
    name = phone.page.get_by_label("Name", exact=True)
    den.start(start=121, legs=2)
    den.throw("T20")
    phone.press(*PLAYERS)
    name.fill("ann")
    phone.press("Join")
    phone.shows("Ann is in this game already", within=".field-problem")
    name.fill("Cy")
    phone.page.get_by_label("Handicap").fill("20")
    phone.press("Join")
    tv.scores(61, 121, 101)
    tv.shows("Cy joined the game.", within=".recap")

    phone.press(*PLAYERS, "Leave: Bo")
    expect(tv.page.locator(".row.is-out .tag")).to_have_text("Gone")
    phone.press(*PLAYERS, "Come back: Bo")
    expect(tv.page.locator(".row.is-out")).to_have_count(0)
    phone.press("Undo")
    expect(tv.page.locator(".row.is-out")).to_have_count(1)

    den.throw("T20 S1")
    phone.press(*PLAYERS)
    phone.page.get_by_label("Side").select_option("Cy")
    name.fill("Di")
    name.press("Enter")
    tv.shows("Next leg: Di", within=".facts")
    tv.shows("with Di", within=".row.side-2")

    phone.press("Menu", "New game")
    expect(phone.page.locator("dialog .player b")).to_have_text(["Ann", "Cy"])
