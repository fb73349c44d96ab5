"""Debian's Chromium, as a TV and as a phone."""

import os
import shutil
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from boardd.protocol.geometry import aim_point
from boardd.protocol.segments import Segment
from tests.rigs.waiting import PATIENCE_SECONDS, until

TV = {"viewport": {"width": 1920, "height": 1080}}
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}

# The page drops a click that comes hard on the last one, as a script's clicks do. So that no test
# has to wait, a click of the mouse has no time at all. Touches keep their true spacing.
UNHURRIED_MOUSE = """addEventListener("mousedown", (event) => {
    if (event.sourceCapabilities.firesTouchEvents) return;
    Object.defineProperty(event, "timeStamp", { value: NaN });
}, true)"""
WATCH_FOR = """([text, within]) => {
    window.flash = null;
    new MutationObserver((_, observer) => {
        const shown = document.querySelector(within)?.textContent.replace(/\\s+/g, " ");
        if (!shown?.includes(text)) return;
        window.flash = { animations: document.getAnimations().length };
        observer.disconnect();
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""

expect.set_options(timeout=1000 * PATIENCE_SECONDS)


@contextmanager
def chromium():
    # The whole browser would open a window for each screen, at four times the cost.
    program = shutil.which("chromium-headless-shell")
    assert program, "Chromium is not installed; `make test` installs it"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, chromium_sandbox=os.geteuid() != 0
        )
        yield browser
        browser.close()


class Screen:
    """A person's view of the page: by roles, labels and places on the board."""

    def __init__(self, browser, link, **device):
        # Drawing an endless animation without a GPU would take most of a core.
        device.setdefault("reduced_motion", "reduce")
        self.page = browser.new_context(**device).new_page()
        self.complaints = []
        self.page.on("pageerror", lambda error: self.complaints.append(error))
        self.page.on("console", self._on_console)
        self.page.add_init_script(UNHURRIED_MOUSE)
        self.touched_at = 0
        self.page.goto(link)

    def _on_console(self, note):
        if "Policy" in note.text or note.text.startswith("The picture of"):
            self.complaints.append(note.text)

    def button(self, name):
        # This is judged anew at each try, as a sheet may be opening or closing.
        within = self.page.locator("dialog, body:not(:has(dialog))")
        return within.get_by_role("button", name=name, exact=True).last

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def middle_of(self, name):
        button = self.button(name)
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, point, after=None):
        """Tap with a finger, `after` seconds after the last touch, or else after a pause.

        The touch carries its own time, so the page sees that gap however busy the machine is.
        """
        now = max(time.time(), self.touched_at + 1)
        self.touched_at = now if after is None else self.touched_at + after
        devtools = self.page.context.new_cdp_session(self.page)
        finger = dict(zip("xy", point, strict=True))
        for kind, fingers, held in (("touchStart", [finger], 0), ("touchEnd", [], 0.05)):
            event = {"type": kind, "touchPoints": fingers, "timestamp": self.touched_at + held}
            devtools.send("Input.dispatchTouchEvent", event)
        devtools.detach()

    def choose_game(self, title):
        self.press("More games")
        self.page.get_by_role("group", name="Game").get_by_text(title, exact=True).click()

    def start(self, game, *players, preset=None, **options):
        self.press("New game")
        expect(self.page.get_by_role("dialog")).to_be_visible()
        self.choose_game(game)
        if preset:
            presets = self.page.get_by_role("group", name="Preset")
            presets.get_by_role("button", name=preset, exact=True).click()
        for name in players:
            self.page.get_by_label("Name", exact=True).fill(name)
            self.press("Add")
        self.page.get_by_text("More options").click()
        for name, value in options.items():
            self.page.locator(f"input[name={name}]").fill(str(value))
        self.press("Start")
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def point_of(self, bed, board=".pad > .board"):
        x, y = (0, 230) if bed == "MISS" else aim_point(Segment(bed))
        script = """(svg, [x, y]) => {
            const point = new DOMPoint(x, -y).matrixTransform(svg.getScreenCTM());
            return [point.x, point.y];
        }"""
        return self.page.locator(board).evaluate(script, [x, y])

    @contextmanager
    def changing(self):
        """Wait until what is done in the block has changed the game on this screen."""
        scores = self.page.locator(".scores")
        before = scores.inner_html()
        yield
        until(lambda: scores.inner_html() != before, "the page to change")

    def throw(self, darts):
        """Beds are tapped on the drawn board."""
        for bed in darts.split():
            with self.changing():
                if bed == "NEXT":
                    self.press("Next")
                else:
                    self.page.mouse.click(*self.point_of(bed))

    def shows(self, text, within="body"):
        expect(self.page.locator(within).first).to_contain_text(text)

    @contextmanager
    def flashes(self, text, within="body"):
        """Wait until the block has made the text appear, for however short a time."""
        self.page.evaluate(WATCH_FOR, [text, within])
        yield
        until(lambda: self.page.evaluate("flash"), f"{text!r} to appear in {within}")

    def is_in_dialogs(self, depth):
        """Wait until the browser's history has caught up, so that its Back button can be used."""
        until(lambda: self.page.evaluate("history.state?.depth ?? 0") == depth, "the history")

    def connected(self):
        """Wait for the first state. A page hears of no call or event from before it."""
        self.page.wait_for_selector(".tv, .remote", state="attached")
        return self

    def scores(self, *scores):
        expect(self.page.locator(".score")).to_have_text([str(score) for score in scores])
