import pytest
from playwright.sync_api import expect

from tests.rigs.browser import TV
from tests.rigs.daemon import NO_FILTERS, ROOT
from tests.rigs.waiting import until

LENS = ".lens .board"


def test_a_tap_on_the_board_has_its_position(den, phone):
    den.start()
    phone.throw("T20")
    [dart] = den.events("dart", 1)
    assert (dart["x"], dart["y"]) == pytest.approx((0, 114), abs=2)


def test_confirmation_mode(den, phone):
    den.start()
    phone.press("Confirm: Confirmation Mode")
    overlay = phone.page.get_by_role("dialog", name="Confirm the dart")
    phone.page.mouse.click(*phone.point_of("T20"))
    expect(overlay).to_be_visible()
    scale = "svg => svg.getScreenCTM().a"
    large, small = (phone.page.locator(s).evaluate(scale) for s in (LENS, ".pad > .board"))
    assert large / small == pytest.approx(1.5, abs=0.01)
    bed_at = "([x, y]) => document.elementFromPoint(x, y)?.closest('dialog *')?.dataset.segment"
    beds = ["D5", "SI5", "T20", "D1", "SB", "DB", "SI12", "SI18", "SI3"]
    shown = [phone.page.evaluate(bed_at, phone.point_of(bed, LENS)) for bed in beds]
    assert shown == [*beds[:6], None, None, None]
    phone.page.mouse.click(3, 3)
    expect(overlay).to_have_count(0)
    for meant in ("T1", "SB"):
        phone.page.mouse.click(*phone.point_of("T20"))
        expect(overlay).to_be_visible()
        with phone.changing():
            phone.page.mouse.click(*phone.point_of(meant, LENS))
    phone.throw("MISS")
    assert den.darts() == "T1 SB MISS"


def test_any_earlier_dart_can_be_put_right(den, phone):
    den.start()
    den.throw("S1 S2 S3 S4")
    phone.scores(495, 497)
    phone.press("Darts", "Correct dart 2, 2", "Treble", "T20")
    phone.scores(437, 497)
    phone.press("Correct dart 4, 4", "Nobody threw it")
    phone.scores(437, 501)
    phone.press("Undo")
    phone.scores(437, 497)
    phone.press("Redo")
    phone.scores(437, 501)


def test_an_ignored_hit_can_be_counted(launch, client, cable, screen):
    table = {"driver": "lines", "port": cable.plug().path, **NO_FILTERS, "takeout_seconds": 60}
    phone, den = screen(launch({"den": table}).links()[0]), client.board("den")
    den.connected()
    den.start()
    phone.scores(501, 501)
    cable.say("S1 S2 S3 T19")
    phone.page.get_by_role("button", name="Count T19").click()
    phone.scores(495, 444)


def test_two_phones_that_tap_the_same_stale_button_act_once(den, phone, screen):
    other = screen(den.daemon.links()[0])
    den.start(players=["Ann", "Bo", "Cy"])
    for each in (phone, other):
        each.shows("Ann", ".prompt")
    with den.daemon.frozen():
        phone.press("Next")
        other.press("Next")
    stale = "so that tap did nothing"
    until(lambda: any(stale in each.page.inner_text("body") for each in (phone, other)))
    assert den.state(phase="throwing")["turn"]["player"] == "Bo"


def test_darts_tapped_faster_than_the_answers_all_count(den, phone):
    den.start()
    phone.press("123, keypad")
    with den.daemon.frozen():
        phone.press("20", "20", "Double", "D5")
    phone.scores(451, 501)


def test_a_keyboard_plays(den, screen):
    laptop = screen(den.daemon.links()[0], TV)
    den.start()
    laptop.scores(501, 501)
    laptop.page.keyboard.type("t20\nbull\nm")
    laptop.shows("Pull the darts")
    laptop.page.keyboard.type("uu")
    laptop.scores(441, 501)


def test_resume_is_one_tap(den, phone):
    den.start()
    den.throw("T20")
    phone.scores(441, 501)
    phone.press("Menu", "Put this game away")
    phone.shows("No game")
    phone.page.get_by_role("button", name="Resume").click()
    phone.scores(441, 501)


def test_a_plugin_game_gets_a_form_and_a_view(launch, screen):
    daemon = launch(PYTHONPATH=str(ROOT / "tests/rigs/plugin"))
    phone = screen(daemon.links()[0])
    phone.start("First Bull", "Ann", "Bo")
    phone.throw("SO1 DB")
    phone.scores(2, 0)
    phone.shows("Winner Ann")


def test_a_refused_start_says_why_and_keeps_the_form(phone):
    phone.press("New game", "Football")
    phone.page.get_by_label("Name", exact=True).fill("Ann")
    phone.press("Start")
    phone.shows("football is for 2 sides", "dialog")


def test_two_phones_that_confirm_the_same_dart_score_it_once(den, phone, screen):
    other = screen(den.daemon.links()[0])
    den.start()
    for each in (phone, other):
        each.press("Confirm: Confirmation Mode")
        each.page.mouse.click(*each.point_of("T20"))
        expect(each.page.get_by_role("dialog")).to_be_visible()
    phone.press("Confirm treble 20")
    other.scores(441, 501)
    other.press("Confirm treble 20")
    other.shows("so that tap did nothing")
    assert den.darts() == "T20"


def test_a_repair_does_not_outlast_the_connection(den, phone):
    den.start()
    den.throw("S2")
    phone.scores(499, 501)
    phone.press("Correct dart 1, 2", "On the drawn board")
    den.daemon.kill()
    expect(phone.page.get_by_role("dialog")).to_have_count(0)


def test_the_form_starts_from_the_last_game_and_a_preset_keeps_what_was_typed(den, phone):
    den.start(players=["C++", {"name": "Ann", "team": "Red Lion"}], out="double", legs=3)
    phone.shows("0 legs")
    phone.press("Menu", "New game", "701 master out", "Start")
    state = den.scores(701, 701)
    assert [side["name"] for side in state["sides"]] == ["C++", "Red Lion"]
    assert (state["options"]["legs"], state["options"]["out"]) == (3, "master")


def test_the_form_keeps_a_team_that_is_named_after_one_of_its_players(den, phone):
    den.start(players=[{"name": "Ann", "team": "Ann"}, {"name": "Cy", "team": "Ann"}, "Bo"])
    phone.scores(501, 501)
    phone.press("Menu", "New game", "301", "Start")
    sides = den.scores(301, 301)["sides"]
    assert [side["players"] for side in sides] == [["Ann", "Cy"], ["Bo"]]


def test_next_on_two_phones_after_one_turn_skips_nobody(wired, screen):
    den = wired(takeout_seconds=5)
    first, second = (screen(den.daemon.links()[0]) for _ in range(2))
    den.start()
    den.throw("S1 S2 S3")
    first.scores(495, 501)
    first.press("Next")
    second.shows("Bo", ".is-throwing .prompt")
    second.press("Next")
    second.shows("Bo is up already", ".remark")
    assert den.darts() == "S1 S2 S3"


def test_the_magnifier_shows_what_the_board_shows(den, phone):
    den.start("fight", numbers=[20, 1])
    phone.press("Confirm: Confirmation Mode")
    phone.page.mouse.click(*phone.point_of("T20"))
    owners = phone.page.locator(f"{LENS} .owned circle")
    expect(owners).to_have_count(2)
    fills = "all => all.map((each) => getComputedStyle(each).fill)"
    assert len(set(owners.evaluate_all(fills))) == 2
    marks = (phone.page.locator(f"{board} .marks") for board in (LENS, ".pad > .board"))
    assert len({each.inner_html() for each in marks}) == 1


def test_help_shows_on_a_touch_screen(den, phone):
    den.start("gg")
    den.throw("SI20 T20 SO20 SI20 T20 SO20")
    actions = {action["name"]: action for action in den.state(phase="deciding")["actions"]}
    for name, action in actions.items():
        line = phone.button(name.title()).get_by_text(action["help"])
        expect(line).to_be_in_viewport(ratio=1)
        line.click(trial=True)
    phone.press("Use")
    power_up = actions["use"]["parameters"]["properties"]["power_up"]
    expect(phone.button("Round ½").get_by_text(power_up["help"]["round_half"])).to_be_visible()

    phone.press("Close", "Measure")
    phone.page.get_by_label("Inches").fill("a foot")
    phone.press("Measure")
    expect(phone.page.locator("label", has_text="Inches").get_by_role("alert")).to_be_visible()
