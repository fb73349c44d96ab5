import re

import pytest
from playwright.sync_api import expect

from boardd.plugins import GAMES
from tests.rigs.browser import TV
from tests.rigs.cable_clock import launcher, perform
from tests.rigs.daemon import NO_FILTERS
from tests.rigs.play import DOUBLES, Play
from tests.rigs.waiting import until

MARKUP = "<img src=x onerror=alert(1)>"


def test_it_says_when_the_daemon_is_gone_and_comes_back_with_it(den, tv, phone):
    den.start()
    phone.throw("T20")
    den.daemon.kill()
    tv.shows("No connection", ".fault")
    den.daemon.start()
    for each in (tv, phone):
        expect(each.page.locator(".fault")).to_have_count(0)
    phone.throw("SO1")
    tv.scores(440, 501)


def test_a_lost_board_and_a_stuck_dart_are_shown(launch, client, cable, screen):
    table = {"driver": "lines", "port": cable.path, **NO_FILTERS, "repeat_ms": 3000}
    tv = screen(launch({"den": table}).links()[1], TV)
    tv.shows("Board not connected", ".fault")
    cable.plug()
    client.board("den").connected()
    until(lambda: cable.say("T5") or "Dart stuck in the treble 5" in tv.page.inner_text("body"))


@pytest.mark.slow
def test_a_name_is_text_in_every_game_and_nothing_spills_over(den, tv, phone):
    for game, rules in GAMES.items():
        for sides in {2, rules.max_sides}:
            den.start(game, [MARKUP, *(f"{n} {'W' * 60}" for n in range(sides - 1))])
            den.throw("SO20")
            for each in (tv, phone):
                expect(each.page.locator(f"[data-game='{game}'] .name")).to_have_count(sides)
                each.shows(MARKUP, ".name")
                assert not each.page.locator("img").count()
                spill = "e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
                assert each.page.locator("body").evaluate(spill) == [0, 0], game


def test_under_the_freeze_rule_the_caller_and_advice_go_by_the_players_own_score(den, phone):
    den.start(players=DOUBLES, start=101, freeze=True)
    # A call is not kept for a page that connects later.
    phone.scores(202, 202)
    den.throw("S1 S1 S1 S2 S2 S2")
    den.do("next")
    phone.shows("Cy, you require 101", "[aria-live]")
    den.throw("S20")
    phone.scores(179, 196)
    phone.press("Menu", "Advice for Cy")
    expect(phone.page).to_have_url(re.compile(r"score=81\b"))


def test_a_name_is_shown_as_it_was_typed(den, phone):
    names = ["Mary-Jo", "pat", "de_wit", "al"]
    teams = [player | {"name": name} for player, name in zip(DOUBLES, names, strict=True)]
    den.start(players=teams, freeze=True)
    expect(phone.page.locator(".figures")).to_contain_text(
        ["Mary-Jo 501de_wit 501", "pat 501al 501"]
    )
    den.start(players=names)
    phone.scores(501, 501, 501, 501)
    phone.press("Menu", "New game")
    expect(phone.page.locator("label span", has_text="'s handicap")).to_have_text(
        [f"{name}'s handicap" for name in names]
    )


def test_a_name_in_a_plugins_detail_or_choices_is_shown_as_it_was_typed(tv):
    script = """async (state) => {
        const { html, render } = await import("./view.js");
        const { Panel } = await import("./pictures/plain.js");
        const { choicesOf } = await import("./remote/fields.js");
        const holder = document.createElement("div");
        render(html`<${Panel} state=${state} />`, holder);
        const choices = choicesOf("victim", { enum: ["pat", "no_one"] }, state);
        return [holder.querySelector(".note").textContent, choices.map(([, text]) => text)];
    }"""
    detail = {"last_hit": ["pat", "no_one"], "owed": {"Mary-Jo": -3}}
    state = Play("count-up", ["Mary-Jo", "pat"]).state | {"detail": detail}
    assert tv.page.evaluate(script, state) == [
        "Last hit: pat, No one · Owed: Mary-Jo -3",
        ["pat", "No one"],
    ]


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion_stops_every_animation(den, screen, motion, moves):
    tv = screen(den.daemon.links()[1], TV, reduced_motion=motion)
    den.start(start=10)
    tv.scores(10, 10)
    with tv.flashes("Bust", ".moment"):
        den.throw("T20")
    assert bool(tv.page.evaluate("flash.animations")) == moves


def test_a_revoked_screen_is_locked_out(launch, screen):
    daemon = launch(web={"hosts": ["darts.example"]})
    tv = screen(daemon.links()[1], TV)
    tv.shows("Ready to play")
    assert "token" not in tv.page.url
    assert not tv.page.get_by_role("button", name="New game").count()
    _, watch = daemon.links("--revoke", "watch")
    tv.shows("This link no longer works")
    tv.page.goto(watch)
    tv.shows("Ready to play")


def test_with_several_boards_one_is_chosen(launch, client, screen):
    phone = screen(launch({name: {"driver": "manual"} for name in ("a", "Café 2?")}).links()[0])
    client.board("Café 2?").connected()
    client.board("Café 2?").start("cricket")
    phone.press("Café 2?")
    phone.shows("Cricket")


def test_between_legs_the_sides_are_placed_and_not_out(den, tv):
    den.start(start=40, legs=2)
    den.throw("D20")
    expect(tv.page.locator(".name")).to_have_text(
        ["Ann 1st 1 leg", "Bo 2nd 0 legs"], use_inner_text=True
    )


def test_a_full_disk_is_shown_and_its_dart_is_not(den, tv):
    den.start()
    with den.daemon.full_disk():
        den.publish('{"type": "dart", "segment": "T20"}')
        tv.shows("Darts are not being saved", ".fault")
        tv.scores(501, 501)
    tv.scores(441, 501)


def test_the_wall_has_every_daemons_boards(den, launch_another, client, screen):
    other = launch_another({"shed": {"driver": "manual"}})
    wall = screen(den.daemon.links()[1] + "&view=wall", TV)
    client.board("shed").connected()
    client.board("shed").start("cricket", [MARKUP, "Di"])
    client.mqtt.publish("boardd/junk/state", '{"sides": 7}', retain=True)
    den.start()
    den.throw("T20")
    wall.shows("441", "[aria-label=den]")
    wall.shows(MARKUP, "[aria-label=shed]")
    other.kill()
    wall.shows("Offline", "[aria-label=shed]")
    expect(wall.page.locator(".tile")).to_have_count(2)


def test_the_tv_says_when_to_throw_and_what_the_referee_did(wired, cable, screen):
    den = wired(launcher(), takeout_seconds=5, settle_seconds=1)
    tv = screen(den.daemon.links()[1], TV)
    den.start(bull="split")
    tv.shows("Ann", ".is-ready .prompt b")
    perform(cable, "S20 +2 S5 +3 S20 +0.6 BUTTON")
    tv.shows("That 20 was a pull.", ".remark")
    tv.scores(476, 501)
    tv.shows("Bo", ".is-ready.is-throwing .prompt b")
    den.throw("S1 S2 S3")
    tv.shows("Pull the darts, then Ann", ".is-waiting .prompt")
    cable.say("S2")
    tv.shows("2 ignored: darts were being pulled.", ".remark")
    tv.shows("Ann", ".is-ready .prompt b")
    tv.shows("Ann", ".is-up")
    cable.unplug()
    tv.shows("Pull the darts", ".is-waiting .prompt")
