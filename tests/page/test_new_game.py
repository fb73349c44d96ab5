"""The New game form, on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.rigs.browser import PHONE


@pytest.fixture
def phone(den, screen):
    return screen(den.daemon.links()[0], PHONE | {"viewport": {"width": 390, "height": 664}})


def add(phone, *names):
    for name in names:
        phone.page.get_by_label("Name", exact=True).fill(name)
        phone.press("Add")


def option(phone, name):
    return phone.page.locator(f"input[name={name}]")


def test_the_form_is_kept_and_says_all_that_it_will_start(den, phone):
    page, sheet = phone.page, phone.page.get_by_role("dialog")
    summary = page.locator("footer .summary")
    phone.press("New game")
    add(phone, "Ann", "Bo", "ann", "7")
    phone.press("Remove ann", "Move 7 up", "Move Ann down", "German e-dart")
    expect(summary).to_contain_text("Legs: 2")
    phone.press("501 double out", "7")
    expect(summary).to_contain_text("Legs: 1")
    expect(page.locator(".player b")).to_have_text(["7", "Ann", "Bo"])
    phone.press("Move 7 down")
    option(phone, "legs").fill("3")
    page.get_by_text("More options").click()
    option(phone, "sets").fill("2")
    page.get_by_label("Bo's handicap").fill("50")
    phone.press("Move Bo up", "Cricket", "X01")
    page.get_by_label("Name", exact=True).fill("Cy")

    for leave in (lambda: phone.touch((195, 5)), page.go_back, page.reload):
        phone.is_in_dialogs(1)
        leave()
        expect(sheet).to_have_count(0)
        phone.is_in_dialogs(0)
        phone.press("New game")
        expect(summary).to_contain_text("Out: Double")
    expect(summary).to_be_in_viewport(ratio=1)

    phone.press("301")
    for shown in ("Start: 301", "Out: Straight", "Legs: 3", "Sets: 2", "First: 7", "Handicaps"):
        expect(summary).to_contain_text(shown)
    summary.click()
    for control in (phone.button("Double"), option(phone, "legs")):
        expect(control).to_be_in_viewport(ratio=1)
        assert control.bounding_box()["y"] + 44 <= page.locator("footer").bounding_box()["y"]
    phone.press("Start")
    state = den.scores(301, 251, 301, 301)
    assert [side["name"] for side in state["sides"]] == ["Ann", "Bo", "7", "Cy"]
    assert state["turn"]["player"] == "7"
    assert [state["options"][key] for key in ("out", "legs", "sets")] == ["straight", 3, 2]


def test_a_refusal_stands_beside_its_field_and_no_name_stops_the_remote(den, phone):
    page = phone.page

    def is_refused_at(selector, words):
        phone.press("Start")
        expect(page.locator(selector)).to_contain_text(words)
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
        expect(page.locator("dialog [role=alert]:not(:empty)")).to_have_count(1)

    phone.press("New game")
    add(phone, "Ann + Cy", "Bo", "bo")
    is_refused_at(".player.side-2 + [role=alert]", "two players")
    phone.press("Remove bo")
    more = page.get_by_text("More options")
    more.click()
    for field, selector in (
        (option(phone, "sets"), "label:has([name=sets]) [role=alert]"),
        (page.get_by_label("Bo's handicap"), 'label:has-text("Bo\'s handicap") [role=alert]'),
    ):
        field.fill("two")
        more.click()
        is_refused_at(selector, "whole number")
        field.fill("")

    # The daemon cannot read half an emoji, so its refusal has no id.
    page.get_by_label("Name", exact=True).evaluate(
        """(input) => {
            input.value = "🎯".slice(0, 1);
            input.dispatchEvent(new Event("input"));
        }"""
    )
    phone.press("Start")
    expect(page.locator("dialog [role=alert]:not(:empty)")).to_be_visible()
    add(phone, "D" * 40 + " + " + "🎯" * 30)
    phone.press("Start")
    assert den.scores(301, 301, 301)["sides"][2]["name"] == "D" * 40 + " & " + "🎯" * 21
