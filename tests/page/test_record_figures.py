"""A veteran, a newcomer and a long name go through every view of the records."""

import json
import re
from random import Random

from playwright.sync_api import expect

from boardd.protocol.geometry import segment_at, throw_at
from boardd.protocol.segments import DB
from tests.rigs.waiting import until

LONG = "Maximiliana Wolfeschlegelsteinhausenbergerdorff von Hohenzollern"
SIZES = ((390, 664), (844, 390), (1920, 1080))


def assert_fits(screen, *buttons):
    page = screen.page
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        until(lambda w=width: page.evaluate("document.documentElement.scrollWidth") == w)
        page.evaluate("scrollTo(0, 1e6)")
        for name in buttons:
            expect(screen.button(name)).to_be_in_viewport(ratio=1)
        page.evaluate("scrollTo(0, 0)")
    page.set_viewport_size({"width": 390, "height": 664})


def value_of(bed):
    ring, _, number = bed.lower().partition(" ")
    return 50 if ring == "bullseye" else {"double": 2, "treble": 3}.get(ring, 1) * int(number)


def test_every_view_explains_itself_and_has_a_way_back(den, screen):
    phone = screen(f"{den.daemon.links()[0]}&view=records", {})
    page = phone.page
    phone.shows("No game has been finished yet")

    random = Random(1)
    den.start("count-up", ["Ann"], round_limit=40)
    for _ in range(120):
        den.publish(json.dumps({"type": "dart", "segment": segment_at(*throw_at(DB, 45, random))}))
    den.state(phase="finished")
    for players, options, darts in (
        (["Ann", LONG], {"start": 301}, "T20 T20 T20 S1 S1 S1 T20 T20 S1"),
        (["Ann"], {"start": 50, "out": "double"}, "S10 D20"),
        (["Newcomer"], {"start": 40}, "D20"),
    ):
        den.start("x01", players, **options)
        den.throw(darts)
    url = f"http://127.0.0.1:{den.daemon.web_port}/api/players"
    until(lambda: len(page.request.get(url).json()) == 3, "the filing")
    page.reload()
    phone.shows("Only these games count: X01 from 301")
    phone.shows("Not rated: from 50, double out")
    assert_fits(phone, "Back to play")
    assert phone.button(LONG).bounding_box()["width"] > 200

    phone.press("Ann")
    phone.shows("Your spread is")
    assert_fits(phone, "All players", "Back to play")
    x01 = page.locator(".card", has=page.get_by_role("heading", name="X01"))
    expect(page.locator("dl").first).to_contain_text("Rating18FlightSARating PPR150.5")
    expect(x01).to_contain_text("Career PPR131.62")
    expect(page.get_by_text("PPR", exact=True)).to_have_count(0)
    expect(x01.locator("tbody tr")).to_have_text(["Straight out1 of 1100%", "Double out1 of 1100%"])
    for score in (5, 13, 50, 169):
        page.get_by_label("To finish from").fill(str(score))
        until(
            lambda s=score: sum(map(value_of, page.locator(".route b").all_inner_texts())) == s,
            f"a route from {score}",
        )
        expect(page.locator(".route b").last).to_have_text(re.compile("Double|Bullseye"))
    phone.shows("No three darts finish this")

    page.get_by_role("button", name=f"{LONG} 298").click()
    phone.shows("step 1 of 9")
    assert_fits(phone, "Close", "Forward")
    phone.press("Close", "All players", "Newcomer")
    phone.shows("No rating yet. To get one")
    phone.shows("Throw 100 darts in Count-Up")
    expect(page.get_by_role("alert").filter(has_text=re.compile("."))).to_have_count(0)
    phone.press("All players", LONG)
    phone.shows("Head to head")
    assert_fits(phone, "All players", "Back to play")
    phone.press("Back to play")
    expect(phone.button("Menu")).to_be_visible()
