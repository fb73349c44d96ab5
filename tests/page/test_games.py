"""The games that have their own picture, played through the page alone."""

from playwright.sync_api import expect

from tests.rigs.waiting import until


def test_x01(phone, tv):
    phone.start("X01", "Ann", "Bo", preset="501 double out", start=101)
    phone.throw("T20")
    tv.shows("aim", ".is-hint")
    with tv.flashes("Bust", ".moment"):
        phone.throw("T20")
    tv.shows("Pull the darts")
    with tv.flashes("Game shot", ".moment"):
        phone.throw("SI1 NEXT T20 SO1 D20")
    tv.shows("Winner Ann", ".turn")
    phone.press("Rematch")
    tv.scores(101, 101)


def test_cricket(phone, tv):
    phone.start("Cricket", "Ann", "Bo + Cy")
    phone.throw("T20 T20 T19 D20 NEXT")
    expect(tv.page.get_by_role("row", name="3 marks 20 2 marks")).to_be_visible()
    tv.scores(60, 0)
    tv.shows("Bo & Cy")
    phone.throw("T18 T17 T16 NEXT NEXT T15 DB SB")
    tv.shows("Winner Ann", ".turn")


def test_fight(phone, tv):
    phone.start("Fight", "Ann", "Bo", preset="Quick", numbers="20, 3")
    phone.throw("T3")
    expect(tv.page.get_by_role("img", name="2 of 5 lives")).to_be_visible()
    expect(tv.page.locator(".badge")).to_have_text(["20", "3Attack"])
    phone.throw("D3")
    tv.shows("Winner Ann", ".turn")


def test_gg_on_the_board(phone, tv):
    phone.start("GG Darts", "Ann", "Bo", wall=20)
    phone.throw("SI20 T20 SO20 SI20 T20 SO20")
    tv.shows("Round ½")
    phone.press("Use", "Round ½")
    tv.shows("+3½″", ".total")
    phone.throw("NEXT D20 D6 D3 D11 DB DB")
    until(lambda: len(tv.page.locator(".string").get_attribute("points").split()) == 4)
    phone.press("Lock")
    tv.shows("Winner Ann", ".turn")


def test_gg_with_a_string(phone, tv):
    phone.start("GG Darts", "Ann", "Bo", preset="With a string", wall=30)
    for name, inches in (("Ann", "6,2"), ("Bo", "31")):
        phone.shows(name, ".prompt")
        phone.page.get_by_label("Inches").fill(inches)
        phone.press("Measure", "Lock")
    tv.scores("6½", 31)
    tv.shows("Winner Ann", ".turn")


def test_football_on_the_board(phone, tv):
    phone.start("Football", "Ann", "Bo")
    phone.throw("DB MISS SO5")
    expect(tv.page.get_by_role("img", name="on Ann's 40")).to_be_visible()
    with tv.flashes("Touchdown", ".moment"):
        phone.throw("DB")
    phone.press("Two points")
    phone.throw("T9")
    tv.scores(8, 0)


def test_popdarts_on_the_board(phone, tv):
    phone.start("Popdarts", "Ann", "Bo")
    phone.throw("DB SO1 DB")
    expect(tv.page.locator(".sum b")).to_have_text(["30", "1"])
    phone.throw("MISS MISS MISS")
    tv.shows("Winner Ann", ".turn")


def test_popdarts_on_a_table(phone, tv):
    phone.start("Popdarts", "Ann", "Bo", preset="APL on a table", to=12)
    phone.press("Enter the round", "Ann's dart 1: +", "Bo's dart 1: +", "Score round")
    phone.shows("Mark the upright dart that is closest", "dialog")
    phone.press("Closest", "Kiss")
    with tv.flashes("Shot clock 10"):
        phone.press("Score round")
    tv.scores(0, 3)
    phone.shows("Round 2", ".facts")
    phone.press("Enter the round", "Ann's dart 1: +", "Land on Top", "Ann's dart 2: +", "Stacked")
    phone.press("Ann's dart 1: Land on Top", "Score round")
    tv.shows("Winner Ann", ".turn")
