"""A medley is built on a phone, and played through its corks and its choice."""

from playwright.sync_api import expect


def legs_in_form(phone, *titles):
    starts = [f"{number}. {title}" for number, title in enumerate(titles, 1)]
    expect(phone.page.locator("dialog .leg")).to_have_count(len(titles))
    expect(phone.page.locator("dialog .leg")).to_contain_text(starts)


def test_a_medley_is_built_played_and_offered_again(den, phone, tv, screen):
    page, standing = phone.page, tv.page.get_by_role("list", name="Legs").get_by_role("listitem")
    den.start()
    phone.scores(501, 501)
    phone.press("Menu", "New game", "Medley", "DARTSLIVE Open")
    legs_in_form(phone, "701", "Cricket", "701", "Cricket", "Choice")
    phone.press("Bar", "Remove leg 2")
    page.get_by_label("Add a leg").select_option("Count-Up")
    phone.press("Move leg 3 up", "Options of leg 1, 501")
    page.locator("input[name=start]").fill("x")
    phone.press("Options of leg 2, Count-Up")
    page.locator("input[name=round_limit]").fill("1")
    phone.press("Start")
    expect(page.get_by_role("group", name="Leg 1").get_by_role("alert")).to_be_visible()
    page.locator("input[name=start]").fill("60")
    legs_in_form(phone, "60", "Count-Up", "Choice")
    phone.press("Start")

    tv.shows("Nearest the bull throws first", within=".facts")
    den.throw("SB SB")
    expect(tv.page.locator(".row .tag")).to_have_text(["Level"] * 2)
    phone.press("Bo is nearer")
    tv.shows("Nearer", within=".row.side-1")
    den.throw("T20")
    expect(standing).to_have_text(["60 Bo", "Count-Up Next", "Choice"])
    den.throw("T20")
    tv.shows("Count-Up", within="h1")
    den.throw("S1 S1 S1 S1 S1 DB S5")
    expect(tv.page.locator(".on-offer b")).to_have_text(["First throw", "60", "Count-Up"])
    wall = screen(den.daemon.links()[1] + "&view=wall")
    wall.shows("Choice", within=".playing")
    expect(wall.page.locator(".standing b")).to_have_text(["1 leg", "1 leg"])
    phone.press("Throw first", "Play 60")
    expect(standing).to_have_text(["60 Bo", "Count-Up Ann", "60"])
    den.throw("T20")
    tv.shows("Bo", within=".winner")

    phone.press("New game")
    legs_in_form(phone, "60", "Count-Up", "Choice")
    phone.press("Close", "Rematch")
    expect(standing).to_have_text(["60", "Count-Up", "Choice"])


def test_unrated_players_are_given_ratings_for_their_handicaps(den, phone):
    den.start()
    phone.scores(501, 501)
    phone.press("Menu", "New game")
    phone.page.get_by_text("More options").click()
    phone.press("Even it up")
    phone.page.get_by_label("Ann's rating").fill("19")
    phone.page.get_by_label("Bo's rating").fill("3")
    phone.press("Start")
    expect(phone.page.get_by_label("Ann's rating")).to_have_attribute("aria-invalid", "true")
    phone.page.get_by_label("Ann's rating").fill("12")
    phone.press("Start")
    phone.shows("Handicap", within=".row.side-1")
    expect(phone.page.locator(".row.side-0 .score")).to_have_text("501")


def test_entered_legs_are_shown_as_soon_as_they_are_due(den, phone):
    den.start("medley", games=[{"game": "gg", "options": {"input": "entered"}}] * 3, cork=True)
    phone.press("Bo is nearer")
    phone.shows("GG Darts", within="h1")
    phone.shows("Leg 1 of 3", within=".facts")
    phone.press("Menu", "Concede", "Ann concedes the leg", "Yes, concede the leg")
    phone.shows("Leg 2 of 3", within=".facts")
    phone.press("Menu", "Put this game away")
    phone.shows("1 leg", within=".resume")
