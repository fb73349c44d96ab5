import pytest

from tests.daemon.test_venue import MANUAL, TWO_ROOMS, joined


@pytest.fixture
def guests_phone(den, launch_another, client, screen):
    daemon, shed = launch_another({"shed": MANUAL}), client.board("shed")
    shed.connected()
    den.start(players=TWO_ROOMS)
    joined(den, shed)
    return screen(daemon.links()[0])


def test_new_game_on_a_guests_phone_keeps_the_other_board_or_says_that_it_leaves(den, guests_phone):
    phone = guests_phone
    phone.press("Menu")
    phone.start("Cricket")
    assert den.state(game="cricket")["boards"] == {"Bo": "shed"}
    phone.press("Menu", "New game", "Remove Ann @ den")
    phone.shows("Nobody throws at den, so this board leaves its match.", "dialog")
    phone.page.get_by_label("Name", exact=True).fill("Ann @ dne")
    phone.press("Start")
    phone.shows("did you mean", "dialog")


def test_a_tap_that_a_stalled_host_has_not_answered_is_safe_to_repeat(den, guests_phone):
    phone = guests_phone
    phone.scores(501, 501)
    with den.daemon.frozen():
        phone.press("Miss")
        phone.shows("may still count", ".problem")
        phone.press("Miss")
    phone.shows("did nothing", ".problem")
    assert den.darts() == "MISS"
