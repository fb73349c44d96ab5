"""On a phone: taking back a new game, the unfinished games, and repairs that are refused."""

import re

from playwright.sync_api import expect


def test_a_replaced_game_comes_back_and_unfinished_games_can_be_told_apart_and_deleted(den, phone):
    page = phone.page
    den.start("cricket")
    den.throw("T20 S20")
    for start in range(301, 322):
        den.start(start=start)
        den.throw("S1")
    phone.scores(320, 321)
    phone.press("Menu", "Rematch")
    phone.scores(321, 321)
    expect(page.get_by_role("dialog")).to_have_count(0)
    phone.press("Undo")
    phone.scores(320, 321)

    phone.press("Menu", "Unfinished games")
    games = page.locator(".unfinished")
    expect(games.first).to_contain_text("Ann 319")
    phone.press("Earlier games")
    expect(games).to_have_count(21)
    delete = games.last.get_by_role("button", name="Delete")
    delete.click()
    phone.shows("It cannot be brought back", "dialog")
    phone.press("Keep")
    games.nth(1).get_by_role("button", name="Delete").click()
    phone.press("Yes, delete it")
    expect(games).to_have_count(20)
    scores = [game["standings"][0]["score"] for game in den.do("unfinished")["games"]]
    assert scores[:2] == [319, 317]
    page.get_by_role("button", name="Cricket").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    den.state(game="cricket")

    phone.press("Menu", "Put this game away")
    resume = page.get_by_role("button", name="Resume Cricket Ann 20 Bo 0")
    resume.click()
    expect(resume).to_have_count(0)
    den.scores(20, 0)


def test_darts_are_listed_by_leg_and_a_refused_repair_has_a_button_that_works(den, phone):
    den.start(start=41, legs=2)
    den.throw("S1 S1 S1 S1 D20 S5")
    phone.scores(41, 36)
    phone.press("Darts")
    rows = phone.page.locator(".past-leg, .past-turn")
    expected = [r"Leg 2", r"Bo\s*5", r"Leg 1", r"Bo\s*1\s*D20", r"Ann\s*1\s*1\s*1"]
    expect(rows).to_have_text([re.compile(rf"^\s*{row}\s*$") for row in expected])
    phone.press("Correct dart 5, D20", "Miss")
    phone.shows("Dart 6 (Bo's S5) could not stand", ".offers")
    phone.press("Do it, and take back the dart after dart 5")
    phone.scores(38, 40)

    # An offer that the game has overtaken would take back more than it says.
    den.do("undo")
    phone.scores(41, 36)
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    phone.press("Darts", "Correct dart 5, D20", "Miss")
    phone.shows("could not stand", ".offers")
    den.throw("S6")
    phone.scores(41, 30)
    phone.press("Do it, and take back the dart after dart 5")
    phone.shows("so that tap did nothing")
    den.scores(41, 30)
