"""Finding a game under New game, among twenty."""

from playwright.sync_api import expect


def test_recent_games_come_first_and_a_variant_is_found_by_its_own_name(den, phone):
    games = phone.page.get_by_role("group", name="Game").get_by_role("button")
    common = ["X01", "Cricket", "Medley", "Fight", "GG Darts", "Football", "Popdarts"]
    phone.press("New game")
    expect(games).to_have_text([*common, "More games"])
    phone.press("More games", "Shanghai")
    expect(games).to_have_text([*common[:-1], "Shanghai", "More games"])
    phone.press("More games", "Hidden Cricket")
    phone.page.get_by_label("Name", exact=True).fill("Ann")
    phone.press("Start")
    assert den.state(game="cricket")["options"]["numbers"] == "hidden"
    phone.shows("Hidden Cricket", within="h1")

    # Games that were started elsewhere count too.
    den.start("shanghai")
    den.start("halve-it")
    phone.page.reload()
    phone.press("Menu", "New game")
    recent = ["Halve-It", "Shanghai", "Cricket"]
    expect(games).to_have_text([*recent, "X01", "Medley", "Fight", "GG Darts", "More games"])
