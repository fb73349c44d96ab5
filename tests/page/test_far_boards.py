"""One daemon's links at another daemon's board."""

import json

import pytest
from playwright.sync_api import expect

from tests.daemon.test_roles import SHORT, sender
from tests.rigs.site import Site
from tests.rigs.waiting import until

VENUE = "/api/setup/links/venue"


@pytest.fixture
def shed(den, launch_another, client):
    """Its daemon has no page of its own."""
    board = client.board("shed")
    board.daemon = launch_another({"shed": {"driver": "manual"}}, web={"enabled": False})
    board.connected()
    return board


def test_a_players_limits_hold_at_a_far_board_and_doubt_is_never_a_refusal(den, shed, client):
    site = Site(den.daemon)
    owner, player, watcher = (
        sender(site, t, "shed") for t in (site.control, site.play, site.watch)
    )
    until(lambda: watcher("events") == "ok")
    assert [player("start", **SHORT), owner("start", **SHORT)] == ["forbidden", "ok"]
    assert site.ask(VENUE, site.play, {"serves_venue": True}).status == 403
    assert site.ask(VENUE, site.control, {"serves_venue": True}).status == 200
    assert [watcher("dart", segment="S1"), player("dart", segment="S1")] == ["forbidden", "ok"]
    assert player("dart", segment="S1", if_seq=1) == "stale"
    assert {each("release") for each in (owner, player)} == {"forbidden"}
    assert player("join", player={"name": "Cy", "board": "den"}) == "forbidden"
    assert sender(site, site.play, "nowhere")("next") == "invalid"

    with shed.daemon.frozen():
        dart = {"type": "dart", "segment": "S2"}
        error = json.loads(site.ask("/api/boards/shed/command", site.play, dart).body)["error"]
    assert error["code"] == "unconfirmed"
    assert shed.scores(37, 40)
    assert player("dart", segment="S2", id=error["retry_id"]) == "duplicate"
    shed.daemon.kill()
    until(lambda: watcher("events") == "busy")
    assert player("dart", segment="S2") == "busy"
    assert player("dart", segment="S2", id=error["retry_id"]) == "unconfirmed"
    published = json.dumps(shed.all("visit") + shed.all("view"))
    assert "S2" in published
    assert not any(token in published for token in (site.control, site.play, site.watch))


@pytest.mark.slow
def test_a_tap_on_the_wall_opens_a_far_board_and_outages_are_named(den, shed, broker, screen):
    control, play, _ = den.daemon.every_link()
    shed.start("cricket", ["Di"])
    shed.throw("T20")
    shed.start()
    phone = screen(play + "&view=wall")
    phone.press("Open shed")
    phone.shows("Your link only watches this board", ".watch-only")
    shed.throw("T20")
    phone.scores(441, 501)

    screen(control + "&view=setup&section=links").press("Every board in the venue")
    expect(phone.button("Next")).to_be_enabled()
    phone.throw("T19")
    assert shed.scores(384, 501)
    phone.press("Menu")
    expect(phone.button("Put this game away")).to_be_visible()
    expect(phone.button("Free the board for its app")).to_have_count(0)
    phone.press("Unfinished games")
    phone.page.locator(".resume", has_text="Di").click()
    phone.shows("Cricket", "header")

    shed.daemon.kill()
    phone.shows("The board shed is offline", ".fault")
    phone.page.reload()
    phone.shows("shed cannot be reached")
    broker.stop()
    phone.shows("broker is out of reach")
    broker.start()
    shed.daemon.start_again()
    phone.shows("Cricket", "header")
    expect(phone.page.locator(".fault")).to_have_count(0)
