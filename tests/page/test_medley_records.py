"""A medley in the records' views, and giving a rating."""

from playwright.sync_api import expect

from tests.records.test_medleys import ANN_WINS_301, BO_WINS_CRICKET, GAMES
from tests.rigs.waiting import until


def test_a_medley_is_listed_leg_by_leg_and_a_newcomer_is_given_a_rating(den, screen):
    phone = screen(f"{den.daemon.links()[0]}&view=records")
    page = phone.page
    page.get_by_label("Player's name").fill("Cy")
    page.get_by_label("Given rating").fill("19")
    phone.press("Give rating")
    phone.shows("must be at most 18")
    page.get_by_label("Given rating").fill("9,5")
    phone.press("Give rating")
    phone.shows("Given a rating of 9.5. Handicaps and seeding go by 9.5.")

    den.start("medley", ["Ann", "Bo"], games=GAMES, cork=True)
    den.throw(f"DB S5 {ANN_WINS_301} {BO_WINS_CRICKET}")
    assert den.send("concede", player="Bo", what="match")["ok"]
    url = f"http://127.0.0.1:{den.daemon.web_port}/api/history"
    until(lambda: page.request.get(url).json(), "the filing")
    phone.press("All players")
    phone.shows("9.5 (given)")
    match = page.locator(".past-game")
    expect(match).to_contain_text("Ann 1 (won), Bo 1 (conceded)")
    legs = [
        "X01: Ann 0 (won), Bo 298Ann PPR 150.5 · Bo PPR 3 · Rated",
        "Cricket: Ann 0, Bo 0 (won)Ann MPR 0.5 · Bo MPR 7.88 · Rated",
    ]
    expect(match.locator(".past-leg")).to_have_text(legs)
    match.click()
    page.get_by_text("Each leg's result").click()
    expect(page.locator(".replay .past-leg")).to_have_text(legs)
    expect(phone.button("Forward")).to_be_in_viewport(ratio=1)

    phone.press("Close", "Ann")
    cricket = page.locator(".card", has=page.get_by_role("heading", name="Cricket"))
    expect(cricket).to_contain_text("Medley legs1")
    page.get_by_label("Given rating").fill("4")
    phone.press("Give rating")
    phone.shows("Given a rating of 4. Handicaps and seeding go by 4.49.")
    phone.press("Take it away")
    expect(page.locator(".card", has_text="Rating PPR")).not_to_contain_text("Given a rating")
