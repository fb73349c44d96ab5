"""What X01, Cricket, Fight and the staples show, on a phone and a TV."""

from playwright.sync_api import expect


def test_a_fat_outer_bull_is_never_called_25(den, phone, tv, screen):
    for game, bull, worth in (
        ("x01", "split", "25"),
        ("count-up", "fat", "50"),
        ("x01", "fat", "50"),
    ):
        den.start(game, bull=bull)
        den.throw("SB")
        for each in (phone, tv):
            expect(each.page.locator(".slot.is-thrown")).to_have_text(worth)
            each.shows(f"Ann hit the outer bull for {worth}", ".recap")
    phone.press("123, keypad", "50")
    tv.scores(401, 501)
    phone.press("Darts")
    expect(phone.page.locator(".past-turn button")).to_have_text(["50", "50"])
    phone.press("Correct dart 1, 50")
    expect(phone.page.locator("dialog .keypad")).not_to_contain_text("25")
    wall = screen(f"{den.daemon.links()[1]}&view=wall")
    expect(wall.page.locator(".tile header b")).to_have_text("50 · 50")


def test_each_game_says_what_to_do_and_why_a_dart_did_nothing(den, tv):
    den.start("x01", start=62, out="double", bull="split", first="Bo")
    tv.shows("Bo, you require 62.", ".prompt")
    den.throw("MISS")
    expect(tv.page.locator(".is-hint")).to_have_text(["aimT12", "aimD13"])
    den.throw("T20 T20")
    tv.shows("bust, as 60 is more than 2, and is back on 62.", ".recap")
    den.do("rematch")
    tv.shows("Ann, you require 62.", ".prompt")

    den.start("cricket", overkill=60)
    with tv.flashes("Nine marks", ".moment"):
        den.throw("T20 T20 T19")
    den.throw("MISS MISS MISS S20")
    tv.shows("too far ahead to score under the overkill rule", ".recap")

    den.start("shanghai", players=["Ann"])
    den.throw("S2 S2 S2")
    tv.shows("score on the 2", ".prompt")
    expect(tv.page.locator(".picture")).not_to_contain_text("1")
    den.start("halve-it")
    tv.shows("Round 1 of 9", ".facts")
    den.start("around-the-clock", players=["Ann"])
    den.throw(" ".join(f"S{number}" for number in range(1, 21)))
    tv.shows("Needs Bull", ".figures")

    den.start("fight", numbers=[20, 3], lives=4, legs=2)
    badges = tv.page.locator(".badge")
    expect(badges).to_have_text(["20", "3Attack"])
    den.throw("S3 S20 MISS")
    expect(badges).to_have_text(["20Attack", "3Heal"])
    den.throw("SB")
    expect(badges).to_have_text(["20Attack", "3"])
    den.throw("T20 S20")
    tv.shows("knocked Ann out, so the leg goes to Bo.", ".recap")
    expect(badges).to_have_text(["20", "3"])


def test_frozen_partners_keep_the_handicaps_that_they_were_given(phone):
    page = phone.page
    phone.press("New game", "X01")
    for team in ("Ann + Cy", "Bo + Di"):
        page.get_by_label("Name", exact=True).fill(team)
        phone.press("Add")
    page.get_by_text("More options and handicaps").click()
    page.get_by_role("group", name="Freeze").get_by_role("button", name="Yes").click()
    page.get_by_label("Ann's handicap").fill("50")
    page.get_by_label("Cy's handicap").fill("10")
    phone.press("Start")
    phone.shows("Ann 251", ".figures")
    phone.shows("Cy 291", ".figures")
