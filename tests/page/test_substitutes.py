"""A substitute comes on from a phone, and a side concedes."""

from playwright.sync_api import expect

from tests.page.test_players import PLAYERS


def test_a_substitute_takes_over_and_then_the_opponent_concedes(den, phone, tv):
    name = phone.page.get_by_label("Name", exact=True)
    den.start(start=121, legs=3)
    den.throw("T20")
    phone.press(*PLAYERS, "Replace Ann")
    name.fill("bo")
    phone.press("Replace")
    phone.shows("Bo is playing already", within=".field-problem")
    name.fill("Cy")
    phone.press("Replace")
    expect(tv.page.locator(".row .name span")).to_have_text(["Cy", "Bo"])
    tv.scores(61, 121)

    phone.press("Menu", "Concede", "Bo concedes the match", "No, play on", "Bo concedes the leg")
    phone.shows("Does Bo give up the leg?", within="dialog")
    den.throw("T20 S1")
    # The leg that the question was about has been won meanwhile.
    phone.press("Bo concedes the next leg", "Yes, concede the next leg")
    tv.shows("Bo conceded, so the leg goes to Cy.", within=".recap")
    tv.shows("2 legs", within=".row.side-0")
    phone.press("Menu", "Concede", "Cy concedes the match", "Yes, concede the match")
    tv.shows("Bo", within=".winner")
