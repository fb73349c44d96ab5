"""Competitions on the owner's phone, a player's phone and a TV."""

from pathlib import Path
from typing import get_args

import pytest
from playwright.sync_api import expect

from boardd.protocol.competition import Format
from tests.page.competition_scenes import NAMES, tv_pages, view_of
from tests.page.scenes import Stage
from tests.rigs.browser import TV

MARKUP = "<b>Di</b>"
SMALLEST_NAME_PX = 25


def make(owner, kind, names, *choices, **numbers):
    owner.press("Menu", "Competitions", "New competition", kind, *choices)
    owner.page.get_by_label("Name", exact=True).fill("Cup")
    for name, value in numbers.items():
        owner.page.locator(f"input[name={name}]").fill(str(value))
    owner.page.get_by_label("Names").fill(names)
    owner.press("Draw and start")


def open_match(screen, number):
    screen.page.locator(f".matches [data-match='{number}']").click()


def test_the_owner_makes_a_competition_and_starts_its_match_from_the_remote(den, phone, tv):
    make(phone, "Double knock-out", "Ann 1, Bo\nCy")
    phone.shows("Line 1 has", "footer")
    expect(phone.page.get_by_label("Names")).to_have_value("Ann 1, Bo\nCy")
    phone.page.get_by_label("Names").fill(f"Ann, {MARKUP}")
    phone.press("Draw and start")
    phone.shows(MARKUP, "[aria-label='On now']")
    phone.press("Back to play")
    phone.shows(MARKUP, ".up-next")
    tv.shows(MARKUP, ".up-next")
    expect(tv.page.locator(".invitation")).to_be_visible()
    phone.press("Start")
    phone.scores(301, 301)


@pytest.mark.slow
def test_a_knock_out_is_made_played_corrected_and_deleted(den, phone, screen):
    _, play, watch = den.daemon.every_link()
    bracket = screen(watch + "&view=bracket", TV)
    bracket.shows("No competition is on")
    make(phone, "Knock-out", f"1. Ann\n2. Bo\n3. Cy\n4. {MARKUP}\n5. ann", "As listed")
    phone.shows("Two players are called 'ann'", "footer")
    phone.press("Remove ann")
    phone.page.locator(".new-competition summary", has_text="Change").click()
    phone.page.locator("input[name=start]").fill("40")
    phone.press("Draw and start")
    bracket.shows(f"Ann v {MARKUP}", "[aria-label='On now']")
    bracket.shows("Bo v Cy", "[aria-label=Next]")

    player = screen(play + "&view=competitions")
    player.page.get_by_role("button", name="Cup").click()
    player.page.get_by_label("Find my match").select_option(label=MARKUP)
    player.shows("Go to den, and press its button", ".my-match")
    open_match(player, 1)
    expect(player.button("Open den")).to_be_visible()
    expect(player.button("Postpone it")).to_have_count(0)
    player.press("Open den")
    player.shows(MARKUP, ".up-next")
    player.press("Start")
    player.scores(40, 40)
    player.throw("D20")
    bracket.shows("Ann", "[data-match='3']")

    open_match(phone, 2)
    phone.press("Cy")
    open_match(phone, 3)
    for name, legs in ("Ann", "0"), ("Cy", "1"):
        phone.page.get_by_label(f"Legs won by {name}").fill(legs)
    phone.press("Enter this result")
    bracket.shows("Cy won", ".advice")
    open_match(phone, 2)
    phone.press("Bo")
    phone.shows("That would undo", ".refusal")
    bracket.shows("Cy won", ".advice")
    phone.press("Go ahead, and undo 1 later match")
    bracket.shows("Ann v Bo", ".fixtures")

    phone.press("More")
    with phone.page.expect_download() as saved:
        phone.press("Download the results as CSV")
    assert MARKUP in Path(saved.value.path()).read_text()
    phone.press("Delete it", "Yes, delete it")
    phone.shows("No competition is on")
    bracket.shows("No competition is on")


@pytest.mark.slow
def test_a_league_of_pairs_is_run_from_one_daemon_and_seen_on_another(
    den, phone, screen, launch_another, client
):
    other = launch_another({"shed": {"driver": "manual"}})
    client.board("shed").connected()
    pairs = "Ann & Bo\nCy + Di\nEd and Flo\nGus / Hal"
    make(phone, "Round robin", pairs, "Pairs", "Medley", "As listed", "den", rounds_per_week=1)
    tv = screen(den.daemon.links()[1], TV)
    tv.shows("Ann & Bo", ".up-next")
    tv.shows("button", ".prompt")
    far = screen(other.links()[0] + "&view=wall", TV)
    far.press("Competitions")
    far.shows("League, week 1 of 3 · Medley", ".facts")

    open_match(phone, 1)
    phone.press("shed")
    far.shows("Called to shed", ".fixtures")
    phone.press("Entrants")
    phone.page.get_by_role("button", name="Cy & Di").click()
    phone.press("Withdraw")
    far.shows("Cy & Di", ".is-withdrawn")
    phone.press("Now", "Open week 2")
    far.shows("week 2 of 3", ".facts")
    phone.press("More", "End it now", "Yes, end it now")
    expect(far.page.locator("[aria-label='On now']")).to_have_count(0)
    den.daemon.kill()
    far.shows("is out of reach", ".caution")


@pytest.mark.slow
def test_a_heat_of_bots_is_given_its_places_and_a_long_league_lists_every_round(den, phone):
    make(phone, "Heats", "Ann, Bo", "GG Darts", heat_size=3)
    phone.shows("Final", "[aria-label='On now']")
    phone.press("All competitions", "New competition")
    for _ in range(3):
        phone.page.get_by_label("Add a bot").select_option("9")
    phone.press("Draw and start")
    open_match(phone, 1)
    for name, place in ("Bot 9", "3"), ("Bot 9 (2)", "2"), ("Bot 9 (3)", "1"):
        phone.page.get_by_label(f"Place of {name}", exact=True).fill(place)
    phone.press("Enter this result")
    phone.shows("Bot 9 (3) won", "[role=status]")

    phone.press("All competitions", "New competition", "Round robin", "X01")
    phone.page.get_by_label("Names").fill("\n".join(NAMES[10:30]))
    phone.press("Draw and start", "Matches")
    phone.page.get_by_label("Round", exact=True).select_option(label="Round 19")
    expect(phone.page.locator(".match")).to_have_count(10)


@pytest.mark.slow
def test_a_result_that_a_board_changes_too_late_is_the_owners_to_settle(launch, client, screen):
    daemon = launch({name: {"driver": "manual"} for name in ("den", "shed")})
    den, shed = client.board("den"), client.board("shed")
    owner = screen(daemon.links()[0] + "&board=den")
    make(owner, "Double knock-out", "Ann, Bo", "More games", "Count-Up", "den")
    den.latest("state", lambda state: state.get("up_next"))
    den.do("next")
    den.do("concede", player="Bo", what="match")
    open_match(owner, 2)
    owner.press("shed")
    shed.latest("state", lambda state: state.get("up_next"))
    shed.do("next")
    owner.shows("On shed", "[aria-label='On now']")
    den.do("undo")
    owner.page.locator("[aria-label='Waiting for the organizer'] .match").click()
    owner.shows("has reopened this match", "dialog")
    owner.press("Keep the result")
    expect(owner.page.locator("[aria-label='Waiting for the organizer']")).to_have_count(0)
    owner.shows("On shed", "[aria-label='On now']")


@pytest.mark.slow
def test_a_tv_shows_every_entrant_legibly_in_every_format(den, browser, cleanup):
    tv = Stage(browser, den.daemon, "tv", "&view=bracket")
    cleanup.callback(tv.page.context.close)
    names = tv.page.locator(".bracket bdi, .ranking bdi")
    for kind in get_args(Format):
        for size in (5, 1, 1), (33, 8, 0), (64, 32, 0.6):
            view, shown = view_of(kind, *size), set()
            view["problems"] = {"den": "den is out of reach"}
            for _ in tv_pages(tv, view):
                assert not tv.flaws(), (kind, size)
                sizes = names.evaluate_all("all => all.map((e) => getComputedStyle(e).fontSize)")
                assert min(float(each.removesuffix("px")) for each in sizes) >= SMALLEST_NAME_PX
                shown.update(names.all_text_contents())
            assert shown >= {entrant["name"] for entrant in view["state"]["entrants"]}, (kind, size)
    assert not tv.complaints
