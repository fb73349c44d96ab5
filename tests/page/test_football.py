"""Football as a stranger meets it: what the screens say, light and take."""

from playwright.sync_api import expect

from boardd.protocol.geometry import aim_point
from boardd.protocol.segments import SEGMENTS
from tests.rigs.browser import TV

BEDS = {bed: aim_point(bed) for bed in SEGMENTS if bed.ring not in ("single", "miss")}
# The outer bull is a ring, so its own centre is not in it.
BEDS["SB"] = 0, 15
COVERED = """(board, beds) => Object.fromEntries(
    [...board.querySelectorAll(".zone[data-label]")].map((zone) => [
        zone.dataset.label,
        Object.keys(beds).filter((bed) =>
            zone.querySelector("path").isPointInFill(new DOMPoint(beds[bed][0], -beds[bed][1]))),
    ]))"""


def lit(screen):
    """Return the beds that the drawing of each zone covers."""
    covered = screen.page.locator("svg.board").evaluate(COVERED, BEDS)
    return {label: set(beds) for label, beds in covered.items()}


def whole(*numbers):
    return {f"{ring}{number}" for number in numbers for ring in ("SI", "T", "SO", "D")}


def ball_is_on(screen, line):
    expect(screen.page.get_by_role("img", name=f"The ball is on {line}")).to_be_visible()


def test_a_whole_game_on_a_board_and_its_button_explains_itself(wired, cable, screen):
    den = wired()
    phone, tv = screen(den.daemon.links()[0]), screen(den.daemon.links()[1], TV)
    phone.start("Football", "Ann", "Bo")

    def play(signals, recap, prompt):
        cable.say(signals)
        tv.shows(recap, ".recap")
        tv.shows(prompt, ".prompt")

    tv.shows("Ann, throw one dart at the bull", ".prompt")
    phone.shows("Toss", ".situation")
    place_of_5 = phone.point_of("S5")
    play("T5 D1", "the toss goes to Ann", "Pull the darts, then Ann, hit 5 or 12")
    tv.shows("1st down 80 yards to go", ".situation")
    assert lit(tv) == {
        "First down": whole(5, 12),
        "Touchdown": {"DB"},
        "Interception": {"SB", "T14", "T9", "T20", "T1", "T18", "T4", "T13", "T6"},
    }

    play("BUTTON S5 S20", "Ann's 20 gained 10 yards", "1st down, 50 yards to go")
    phone.shows("Kick 50 yards for 3 points: hit double or treble 3", ".actions")
    phone.press("Field goal")
    tv.shows("Field goal 50-yard kick", ".situation")
    assert lit(tv) == {"3 points": {"D3", "T3"}}

    play("S3", "Ann missed the 50-yard field goal", "Pull the darts, then Bo, 1st down, 50 yards")
    assert lit(tv)["First down"] == whole(5, 12)
    tv.shows("1st down", ".situation")
    expect(tv.page.locator(".turn")).not_to_contain_text("No good")

    play("BUTTON BUTTON BUTTON S3", "Bo's 3 is not on the field", "last down")
    phone.shows("Give up the ball", ".actions")
    assert phone.point_of("S5") == place_of_5
    phone.press("Punt")
    tv.shows("Bo, punt: hit 3 for 50 yards", ".prompt")
    assert lit(tv) == {
        "50 yards": whole(3),
        "40 yards": whole(19, 17),
        "30 yards": whole(7, 2),
        "20 yards": whole(16, 15),
    }
    play("S3", "Bo punted 50 yards", "Ann, 1st down, 100 yards to go")
    ball_is_on(tv, "Ann's goal line")
    assert lit(tv)["Safety"] == whole(11)

    play("BUTTON DB", "is a touchdown", "hit 3, 19 or 17 for the extra point")
    tv.shows("Extra point 30-yard kick", ".situation")
    assert lit(tv) == {"1 point": whole(3, 19, 17)}
    play("BUTTON S19", "Ann made the extra point", "Bo, 1st down")
    tv.scores(7, 0)

    play(" ".join(["DB S3"] * 14), "it is half time", "Bo, 1st down, 80 yards to go: hit 5 or 12")
    play(" ".join(["DB S3"] * 18), "that is full time", "Ann won")
    tv.scores(119, 112)


def test_a_scorekeeper_taps_the_field_by_the_numbers_painted_on_it(phone):
    phone.start("Football", "Ann", "Bo", preset="Own board")

    def tap(*names, recap):
        phone.press(*names)
        phone.shows(recap, ".recap")

    def tap_painted(number, place):
        box = phone.page.locator(".turf .yard", has_text=number).nth(place).bounding_box()
        phone.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    tap("Bull", recap="Ann's dart is in the bull")
    tap("Bo", recap="the toss goes to Bo")
    tap("Interception", "Ann's 10", recap="intercepted, so the ball goes to Ann")
    ball_is_on(phone, "Ann's 10")

    # Ann attacks to the left, where the state's yards run against the painted ones.
    tap_painted("30", 1)
    phone.shows("Ann's dart gained 20 yards", ".recap")
    ball_is_on(phone, "Ann's 30")
    expect(phone.button("Ann's 20")).to_be_disabled()
    tap_painted("30", 0)
    phone.shows("Ann's dart gained 40 yards", ".recap")
    phone.shows("1st down 30 yards to go", ".situation")

    for left in ("3 downs", "2 downs", "1 down"):
        tap("Miss", recap=left)
    tap("Punt", recap="chose to punt")
    expect(phone.button("40 yd")).to_contain_text("Touchback")
    tap("30 yd", recap="Ann punted 30 yards")
    tap("Bo's end zone", recap="is a safety")
    tap("Fumble", recap="Ann fumbled")
    tap("Miss", recap="outside the bull")
    tap("Ann", recap="the ball goes to Ann")
    tap("Bo's end zone", recap="is a touchdown")
    tap("Good", recap="Ann made the extra point")
    phone.scores(9, 0)
