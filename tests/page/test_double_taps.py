"""A second tap of a finger, just after the page has answered the first."""

import pytest
from playwright.sync_api import expect

from boardd.protocol.commands import COMMANDS

QUICK, SLOW, DELIBERATE = 0.15, 0.3, 0.45


@pytest.fixture
def sent(phone):
    """Return a function that lists the types of the commands sent since it was last called."""
    phone.page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        window.sent = [];
        WebSocket.prototype.send = function (text) {
            sent.push(JSON.parse(text).type);
            send.call(this, text);
        };
    }""")
    queries = [name for name, command in COMMANDS.items() if command.is_query]
    return lambda: [each for each in phone.page.evaluate("sent.splice(0)") if each not in queries]


def overlap(one, other):
    """Return a point that is in both boxes."""
    point = []
    for start, size in (("x", "width"), ("y", "height")):
        low = max(box[start] for box in (one, other))
        high = min(box[start] + box[size] for box in (one, other))
        assert low < high, "the second control does not open under the first"
        point.append((low + high) / 2)
    return point


def shared_point(phone, first, second):
    """Return where the button `second` opens under the button `first`, and close its sheet."""
    phone.button(first).scroll_into_view_if_needed()
    above = phone.button(first).bounding_box()
    phone.press(first)
    expect(phone.button(second)).to_be_visible()
    below = phone.button(second).bounding_box()
    phone.press("Close")
    return overlap(above, below)


def test_a_double_tap_reaches_no_sheet_or_view_that_it_opens(den, phone, sent):
    den.start()
    den.throw("T20 T19 T18 S1")
    phone.scores(330, 500)
    for gap, opener, first, second in (
        (QUICK, "Darts", "Correct dart 2, T19", "Miss"),
        (SLOW, "Menu", "New game", "Start"),
    ):
        phone.press(opener)
        point = shared_point(phone, first, second)
        phone.press(opener)
        phone.button(first).scroll_into_view_if_needed()
        phone.touch(point)
        expect(phone.button(second)).to_be_visible()
        phone.touch(point, after=gap)
        assert sent() == []
        # The same tap, after a moment to look, is meant.
        with phone.changing():
            phone.touch(point, after=DELIBERATE)
        assert len(sent()) == 1
        expect(phone.page.get_by_role("dialog")).to_have_count(0)

    # Another view is another page, which must know of the first tap too.
    phone.press("Menu", "Records")
    expect(phone.button("Back to play")).to_be_visible()
    box = phone.button("Back to play").bounding_box()
    phone.press("Back to play")
    expect(phone.button("Menu")).to_be_visible()
    point = overlap(box, phone.button("Menu").bounding_box())
    phone.page.go_back()
    expect(phone.button("Back to play")).to_be_visible()
    phone.touch(point)
    expect(phone.button("Menu")).to_be_visible()
    phone.touch(point, after=SLOW)
    expect(phone.page.get_by_role("dialog")).to_have_count(0)


def test_a_burst_enters_one_turn_and_nothing_for_the_opponent(den, phone, sent):
    den.start(start=301)
    phone.scores(301, 301)
    treble = phone.point_of("T20")
    for gap, left in ((None, 241), (QUICK, 181), (QUICK, 121), (SLOW, 121), (SLOW, 121)):
        phone.touch(treble, after=gap)
        phone.scores(left, 301)
        treble = phone.point_of("T20")
    assert sent() == ["dart"] * 3

    undo = phone.middle_of("Undo")
    for gap, left in ((None, 181), (QUICK, 241)):
        phone.touch(undo, after=gap)
        phone.scores(left, 301)

    # The answers are late, so the phone cannot know that the second of these ends the turn.
    with den.daemon.frozen():
        for gap in (None, QUICK, QUICK):
            phone.touch(phone.point_of("T20"), after=gap)
    phone.shows("so that tap did nothing")
    assert den.darts() == "T20 T20 T20"

    den.throw("S1")
    phone.scores(121, 300)
    sent()
    following = phone.middle_of("Next")
    with phone.changing():
        phone.touch(following)
    phone.touch(following, after=SLOW)
    assert sent() == ["next"]

    # The treble's key is a single again once it has been tapped.
    phone.press("123, keypad", "Treble")
    key = phone.middle_of("T20")
    phone.touch(key)
    phone.scores(61, 300)
    phone.touch(key, after=QUICK)
    assert sent() == ["dart"]
    for gap, left in ((None, 41), (QUICK, 21)):
        phone.touch(phone.middle_of("20"), after=gap)
        phone.scores(left, 300)

    # A new button has made the board smaller, so the same place is another bed.
    phone.press("Undo", "Undo", "123, keypad")
    phone.scores(61, 300)
    sent()
    single = phone.point_of("SO1")
    phone.touch(single)
    den.do("release")
    expect(phone.button("Take the board back")).to_be_visible()
    phone.touch(single, after=SLOW)
    assert sent() == ["dart"]


def test_a_double_tap_confirms_no_bed_starts_no_rematch_and_costs_one_down(den, phone, sent):
    den.start(start=43)
    phone.press("Confirm: Confirmation Mode")
    magnifier = phone.page.get_by_role("dialog", name="Confirm the dart")
    for bed, gap in (("SI20", QUICK), ("SI3", SLOW), ("D11", SLOW)):
        point = phone.point_of(bed)
        phone.touch(point)
        expect(magnifier).to_be_visible()
        phone.touch((point[0] + 9, point[1] - 9), after=gap)
        assert sent() == []
        expect(magnifier).to_be_visible()
        phone.page.keyboard.press("Escape")
        expect(magnifier).to_have_count(0)

    phone.press("Confirm: Confirmation Mode")
    den.throw("S20 S20")
    phone.scores(3, 43)
    point = phone.point_of("SO3")
    phone.touch(point)
    expect(phone.button("Rematch")).to_be_visible()
    phone.touch(point, after=SLOW)
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    assert sent() == ["dart"]

    den.start("football", first=0)
    den.throw("SO5")
    phone.shows("40", ".scores")
    miss = phone.middle_of("Miss")
    with phone.changing():
        phone.touch(miss)
    phone.touch(miss, after=SLOW)
    assert sent() == ["dart"]
