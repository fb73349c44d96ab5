"""What every game's screens share: words, zones and room for everything."""

import tempfile
from itertools import product
from pathlib import Path

import pytest
from playwright.sync_api import expect

from boardd.plugins import GAMES
from boardd.protocol.geometry import aim_point
from boardd.protocol.segments import MISS, SEGMENTS
from tests.page.scenes import DEVICES, Stage, matches_of, medley_scenes, scenes_of, walls
from tests.rigs.broker import Mosquitto
from tests.rigs.browser import TV, Screen
from tests.rigs.client import Client
from tests.rigs.daemon import Daemon
from tests.rigs.play import Play
from tests.rigs.site import Site

BEDS = [bed for bed in SEGMENTS if bed.ring != "single" and bed != MISS]
ZONES = [
    {"effect": "gain", "label": "First down", "segments": ["SI3", "T3", "S19"]},
    {"effect": "gain", "label": "Field goal", "segments": ["SB"], "side": 1},
    {"effect": "harm", "label": "Fumble", "segments": ["D3", "DB", "SO7"]},
]
PHONES = ("phone", "sideways")
SMALLEST_BOARD, SMALLEST_BUTTON = 220, 43
LONG_SENTENCE = "Ann, " + "throw at the wide part of the nineteen, " * 3 + "please."


@pytest.fixture(scope="module")
def daemon():
    with tempfile.TemporaryDirectory() as home, Mosquitto(Path(home)) as broker:
        daemon = Daemon(Path(home), {"url": broker.url}, {"den": {"driver": "manual"}}).start()
        client = Client(broker.port)
        client.board("den").connected()
        client.close()
        yield daemon
        daemon.kill()


@pytest.fixture(scope="module")
def stages(browser, daemon):
    stages = {device: Stage(browser, daemon, device) for device in DEVICES}
    yield stages
    assert not [complaint for stage in stages.values() for complaint in stage.complaints]


@pytest.fixture(scope="module")
def scenes():
    """Long names are the hard case. `make screenshots` has the others too."""
    sizes = ("two long", "most long")
    return {title: state for game in GAMES for title, state in scenes_of(game, sizes).items()}


def flaws_in(stage, show, scenes):
    flaws = {}
    for title, scene in scenes.items():
        show(scene)
        flaws[title] = stage.flaws()
    return {title: found for title, found in flaws.items() if found}


def painted(stage, selector):
    """Return the beds whose middles are covered by those paths."""
    script = """(paths, points) => points.map(([x, y]) =>
        paths.some((path) => path.isPointInFill(new DOMPoint(x, -y))))"""
    covered = stage.page.locator(selector).evaluate_all(script, [aim_point(bed) for bed in BEDS])
    return {bed for bed, is_covered in zip(BEDS, covered, strict=True) if is_covered}


@pytest.mark.parametrize("device", DEVICES)
def test_no_text_is_cut_off_or_overlaps_in_any_game_or_phase(stages, scenes, device):
    stage = stages[device]
    assert flaws_in(stage, lambda state: stage.show(state=state), scenes) == {}


@pytest.mark.parametrize("device", DEVICES)
def test_a_medleys_legs_corks_and_choice_have_room(stages, device):
    stage, scenes = stages[device], medley_scenes(("two", "two long", "most"))
    assert flaws_in(stage, lambda state: stage.show(state=state), scenes) == {}
    if device in PHONES:
        stage.show(state=scenes["medley two choice"])
        stage.button("Play Fight").click(trial=True)
        assert stage.button("Play Fight").bounding_box()["height"] >= SMALLEST_BUTTON


@pytest.mark.parametrize("device", DEVICES)
def test_a_drills_best_and_result_have_room(stages, device):
    stage, scenes = stages[device], {}
    for game, darts, options in (
        ("121", "D20", {"random": True, "attempts": 1, "lowest": 40, "highest": 40}),
        ("count-up", "T20 T20 T20", {"round_limit": 1}),
    ):
        play = Play(game, ["Bartholomew Featherstonehaugh"], **options)
        play.session.best_to_beat = 66.67
        scenes |= {game: play.state, f"{game} over": play.throw(darts).state}
    assert flaws_in(stage, lambda state: stage.show(state=state), scenes) == {}


def test_the_scripts_come_to_what_random_play_does_not(scenes):
    assert scenes["football two long overtime"]["detail"]["quarter"] == 5
    assert scenes["football two long punt"]["detail"]["play"] == "punt"
    assert scenes["popdarts two long round over"]["phase"] == "takeout"


def slips_in(stage, states, entry="board"):
    """Yield whatever would make a thumb miss, as one match goes through those states."""
    first_seen = {}
    for state in states:
        if state["phase"] == "finished":
            continue
        stage.show(state=state)
        for name, box in stage.places().items():
            if first_seen.setdefault(name, box) != box:
                yield f"{name} moves from {first_seen[name]} to {box}"
            if box[3] < (SMALLEST_BOARD if name == "board" else SMALLEST_BUTTON):
                yield f"{name} is {box[3]} high"
        if stage.page.locator("main").evaluate("main => main.scrollHeight > main.clientHeight"):
            yield "the page is too long, so its bar covers something"
    assert "Undo" in first_seen
    assert entry in first_seen or states[0]["options"]["input"] == "entered"


@pytest.mark.parametrize("device", PHONES)
def test_all_that_is_tapped_keeps_its_place_within_a_game_and_is_big_enough(stages, device):
    slips = {
        f"{title}: {slip}"
        for game, size in product(GAMES, ("two long", "four long", "most long"))
        for title, (states, scripts) in matches_of(game, size).items()
        for slip in slips_in(stages[device], [*states, *scripts.values()])
    }
    assert sorted(slips) == []


@pytest.mark.parametrize("device", PHONES)
def test_an_ignored_hit_is_offered_without_moving_anything(stages, device):
    stage, state = stages[device], Play("x01").throw("T20").state
    stage.show(state=state)
    before = stage.places()
    ignored = {"type": "ignored", "seq": 9, "segment": "T19", "reason": "startup"}
    stage.show(state=state, events=[ignored])
    expect(stage.page.get_by_role("button", name="Count T19")).to_be_visible()
    assert (stage.places(), stage.flaws()) == (before, [])
    stage.show(state=state, events=[{"type": "turn", "side": 0}])
    expect(stage.page.get_by_role("heading", name="501")).to_be_visible()


@pytest.mark.parametrize("device", PHONES)
def test_the_keypad_has_room_beside_the_actions(stages, scenes, device):
    stage = stages[device]
    stage.show(state=scenes["football two long last down"])
    stage.press("123, keypad")
    try:
        expect(stage.button("Treble")).to_be_visible()
        assert stage.flaws() == []
        assert list(slips_in(stage, [scenes["football two long last down"]], "Treble")) == []
    finally:
        stage.press("123, keypad")


def test_each_kind_of_flaw_would_be_found(stages):
    tv = stages["tv"]
    tv.show(state=Play("x01").state)
    for style, flaw in {
        "margin-top: -30rem": "cut: 501",
        "margin-left: -30rem; width: 60rem": "overlap",
        "font-size: 5px": "5.0px: 501",
        "display: flex; gap: 1px": "flex gap",
    }.items():
        score = tv.page.locator(".score").first
        score.evaluate("(score, style) => score.style.cssText = style", style)
        found = tv.flaws()
        score.evaluate("score => score.style.cssText = ''")
        assert flaw in " ".join(found)


def test_the_wall_has_room_for_every_side_and_labels_handicaps(browser, daemon, scenes):
    wall = Stage(browser, daemon, "tv", "&view=wall")
    assert flaws_in(wall, wall.show_wall, walls(list(scenes.values()))) == {}
    state = scenes["x01 most long takeout"]
    wall.show_wall([state])
    expect(wall.page.locator(".standing")).to_have_count(len(state["sides"]))
    wall.shows("Handicap 12", ".standing")
    wall.shows(state["prompt"], ".prompt")
    wall.shows(state["recap"], ".recap")
    assert not wall.complaints


@pytest.mark.parametrize("device", DEVICES)
def test_a_handicap_is_labelled(stages, scenes, device):
    for title in ("x01 two", "x01 most", "cricket two", "cricket most"):
        stages[device].show(state=scenes[f"{title} long throwing"])
        expect(stages[device].page.get_by_text("Handicap 12")).to_be_visible()


@pytest.mark.parametrize("device", DEVICES)
def test_nothing_moves_whatever_the_game_says(stages, device):
    stage, places = stages[device], []
    state = Play("cricket").throw("T20").state | {"ready": True}
    stored = {key: value for key, value in state.items() if key not in ("prompt", "recap", "zones")}
    wordy = state | {"prompt": LONG_SENTENCE, "recap": LONG_SENTENCE[5:95], "zones": ZONES}
    for each in (stored, state, wordy):
        stage.show(state=each)
        places.append(
            [stage.page.locator(part).first.bounding_box() for part in (".board", ".slot")]
        )
    assert places[0] == places[1] == places[2]
    stage.shows(wordy["prompt"], ".prompt")
    stage.shows(wordy["recap"], ".recap")
    assert stage.flaws() == []


def test_zones_are_drawn_bed_by_bed_and_told_apart_without_colour(stages):
    tv = stages["tv"]
    tv.show(state=Play("cricket").throw("S1 S1 S1").state | {"zones": ZONES})
    assert painted(tv, "[data-label='First down'] path") == {"SI3", "T3", "SI19", "SO19"}
    assert painted(tv, "[data-label='Field goal'] path") == {"SB"}
    assert painted(tv, ".is-harm path") == {"D3", "DB", "SO7"}
    fills = tv.page.locator(".zone path").evaluate_all(
        "all => all.map(e => getComputedStyle(e).fill)"
    )
    assert ["stripes" in fill for fill in fills] == [False, False, True]
    key = ["F First down", "FG Field goal", "Fumble"]
    expect(tv.page.locator(".key .meaning")).to_have_text(key)
    expect(tv.page.locator(".zone text")).to_have_text(["F", "F", "FG"])


def test_a_target_lights_only_its_own_beds(stages):
    tv = stages["tv"]
    targets = [{"segment": bed, "purpose": "score"} for bed in ("D20", "S3")]
    tv.show(state=Play("count-up").state | {"targets": targets})
    assert painted(tv, ".marks path") == {"D20", "SI3", "SO3"}


def test_a_winner_is_never_shown_with_another_sides_darts(stages):
    tv = stages["tv"]
    tv.show(state=Play("count-up", round_limit=1).throw("T20 T20 T20 S1 S2 S3").state)
    tv.shows("Winner Ann", ".turn")
    expect(tv.page.locator(".slot, .total")).to_have_count(0)
    tv.show(state=Play("count-up", round_limit=1).throw("S1 S2 S3 T20 T19 T18").state)
    tv.shows("Winner Bo", ".turn")
    expect(tv.page.locator(".slot")).to_have_text(["T20", "T19", "T18"])


def old_browser(browser, link, unparsable):
    """It lacks what Chromium 68 lacks and polyfills.js supplies, and cannot parse those files."""
    screen = Screen(browser, "about:blank", **TV)
    screen.page.add_init_script("delete Array.prototype.flatMap; delete Object.fromEntries")
    screen.page.route(
        unparsable, lambda route: route.fulfill(body="?", content_type="text/javascript")
    )
    screen.page.goto(link)
    return screen


def test_an_old_tv_needs_no_code_of_the_remote_or_the_records(browser, daemon):
    tv = old_browser(browser, daemon.links()[0], "**/{remote,records}/*.js")
    tv.shows("This browser can show only the scoreboard")
    tv.press("Show the scoreboard")
    tv.shows("Ready to play")
    assert tv.page.evaluate("Object.fromEntries([1].flatMap(n => [['a', [n]]]))") == {"a": [1]}
    assert not tv.complaints


def test_a_browser_that_is_older_still_is_told_so(browser, daemon):
    old_browser(browser, daemon.links()[1], "**/view.js").shows("This browser is too old")


def test_the_policy_names_the_socket_for_an_old_tv_and_takes_nothing_else_from_a_request(daemon):
    site = Site(daemon)
    own = f"127.0.0.1:{site.port}"
    for host, sources in ((own, f"'self' ws://{own} wss://{own}"), ("a; script-src *", "'self'")):
        policy = site.ask("/", Host=host).headers["Content-Security-Policy"]
        assert policy.partition("connect-src ")[2] == sources
