from playwright.sync_api import expect

from tests.rigs.browser import PHONE
from tests.rigs.sharing import LoneJournal, until_in_step


def test_another_daemons_players_are_offered_until_the_owner_turns_sharing_off(
    home, launch, launch_another, screen
):
    past = LoneJournal(home / "data", "den")
    for number in range(9):
        past.play(f"Ann {number}", f"Zed {number}")
    past.close()
    first, second = launch(), launch_another({"shed": {"driver": "manual"}})
    link = second.links()[0]
    until_in_step([first, second])

    phone = screen(link, PHONE)
    phone.press("New game")
    phone.press("X01")
    name = phone.page.get_by_label("Name", exact=True)
    name.fill("zed 8")
    phone.press("Add Zed 8")
    expect(name).to_have_value("")

    phone.page.goto(f"{link}&view=records")
    phone.page.locator(".past-game").first.click()
    phone.shows("Replay, step 1 of 9")

    phone.page.goto(f"{link}&view=setup&section=sharing")
    phone.shows("In step with 1 other daemon.")
    phone.press("Turn sharing off")
    phone.shows("Turned off.")
