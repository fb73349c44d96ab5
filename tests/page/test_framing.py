"""The scoreboard in another site's frame, and the strip for OBS."""

import threading
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from boardd.plugins import GAMES
from tests.page.scenes import line_ups
from tests.rigs.browser import TV
from tests.rigs.waiting import until

# This is what spills out of the window or out of its plate, or has no room to be read.
STRIP_FLAWS = """() => [...document.querySelectorAll(".plate, .plate > *")].filter((part) => {
    const box = part.getBoundingClientRect();
    const plate = part.closest(".plate").getBoundingClientRect();
    const isSqueezed = part.scrollWidth > part.clientWidth && box.width < 70;
    const isOutside = box.left < 0 || box.right > innerWidth || box.top < 0.8 * innerHeight;
    return isSqueezed || isOutside || box.right > plate.right;
}).map((part) => part.textContent)"""


class Dashboard(BaseHTTPRequestHandler):
    def do_GET(self):
        [address] = parse_qs(urlsplit(self.path).query).get("frame", [""])
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(f'<iframe src="{escape(address)}" width=960 height=540>'.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def dashboard():
    """Another origin of the same site, so that its frames get the storage of the page itself."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Dashboard) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_listed_site_frames_the_scoreboard_which_only_watches(den, screen, dashboard):
    control, _ = den.daemon.links()
    owner = screen(f"{control}&view=setup&section=dashboards")
    address = owner.page.get_by_label("The scoreboard's address").input_value()
    home = address.partition("#")[0]
    tab, refusals = owner.page.context.new_page(), []
    tab.on("console", lambda note: "frame-ancestors" in note.text and refusals.append(note))
    frame = tab.frame_locator("iframe")

    def show(link, site=dashboard):
        tab.goto(f"{site}/?{urlencode({'frame': link})}")

    def is_refused(site=dashboard):
        refusals.clear()
        show(address, site)
        # Playwright hears of the console only during one of its own calls.
        until(lambda: tab.evaluate("true") and refusals, "the browser to refuse the frame")
        expect(frame.locator(".tv")).to_have_count(0)

    is_refused()
    field = owner.page.get_by_label("The dashboard's address")
    field.fill("*")
    owner.press("Allow")
    owner.shows("one site's name", "[role=alert]")
    field.fill(f"{dashboard}/lovelace/0")
    owner.press("Allow")
    owner.shows(dashboard, ".site")
    is_refused(dashboard.replace("127.0.0.1", "localhost"))

    show(address)
    expect(frame.locator(".welcome")).to_be_visible()
    expect(frame.locator(".invitation")).to_have_count(0)
    den.start()
    den.throw("T20")
    expect(frame.locator(".score")).to_have_text(["441", "501"])

    # The last of these has only the owner's token that this browser keeps.
    for link in (f"{control}&view=remote", f"{control}&view=setup", f"{home}#view=remote"):
        show(link)
        expect(frame.locator(".tv .score")).to_have_text(["441", "501"])
        expect(frame.locator("button")).to_have_text(["Venue", "Caller"])
        # The daemon would refuse a command from it.
        reply = tab.frames[1].evaluate("""async () => {
            const socket = (await import("./access.js")).openSocket("api/boards/den/socket");
            socket.onopen = () => socket.send('{"type": "undo"}');
            return new Promise((done) => socket.onmessage = ({ data }) =>
                (JSON.parse(data).replies || []).forEach(done));
        }""")
        assert reply["error"]["code"] == "forbidden"
    assert control.rpartition("=")[2] in tab.frames[1].evaluate("localStorage.tokens")

    owner.press(f"Remove {dashboard}")
    owner.shows("No site may")
    is_refused()


@pytest.mark.slow
def test_a_frame_uses_the_link_in_its_address_and_no_other(launch, screen, dashboard):
    # With `hosts`, watching needs a token.
    daemon = launch(web={"hosts": ["darts.example"], "framed_by": [dashboard]})
    home = f"http://127.0.0.1:{daemon.web_port}/"
    control, watch = (f"{home}#{link.partition('#')[2]}" for link in daemon.links())
    owner = screen(control)
    expect(owner.button("New game")).to_be_visible()
    for link, shown in (
        (home, "This frame needs a working watch link"),
        (watch, "Ready to play"),
        (control, "Ready to play"),
        (f"{watch}&view=wall", "Back to play"),
        (f"{watch.replace('/#', '/strip#')}&board=shed", "names no board"),
    ):
        owner.page.goto(f"{dashboard}/?{urlencode({'frame': link})}")
        expect(owner.page.frame_locator("iframe").locator("body")).to_contain_text(shown)


@pytest.mark.slow
def test_the_strip_shows_every_game_and_nothing_else(launch, client, screen):
    daemon, den = launch(web={"hosts": ["darts.example"]}), client.board("den")
    den.connected()
    control, _ = daemon.links()
    home = f"http://127.0.0.1:{daemon.web_port}/"
    obs = screen(f"{home}#{control.partition('#')[2]}&view=setup&section=dashboards", TV)
    address = obs.page.get_by_label("The strip's address").input_value()
    obs.page.evaluate("localStorage.clear()")
    obs.page.goto(f"{home}strip")
    obs.shows("needs a working watch link")
    obs.page.goto("about:blank")
    blank = obs.page.screenshot(omit_background=True)
    obs.page.goto(address.replace("https://darts.example/", home))

    den.start(players=["<b>Ann", "Bo"], start=101, legs=2)
    den.throw("T20 S1")
    turn, sides = obs.page.get_by_label("This turn"), obs.page.get_by_role("listitem")
    expect(turn.locator("> *")).to_have_text(["101", "<b>Ann", "T20", "1", "61"])
    expect(sides).to_have_text(["<b>Ann0 legs40", "Bo0 legs101"])
    den.throw("T20")
    expect(turn.locator("> *")).to_have_text(
        ["101", "<b>Ann", "T20", "1", "T20", "Bust", "Next", "Bo"]
    )
    den.throw("S1 S1 S1 T20 S1 D20")
    den.do("next")
    expect(sides).to_have_text(["<b>Ann1 leg101", "Bo0 legs101"])
    expect(obs.page.locator(".is-up .name")).to_have_text("Bo")
    den.do("concede", player="Bo", what="match")
    expect(turn).to_contain_text("<b>Annwins")

    for game in GAMES:
        *_, players = line_ups(game).values()
        den.start(game, players, **{"x01": {"legs": 3, "sets": 2, "start": 1001}}.get(game, {}))
        den.throw("S5")
        state = den.state(game=game)
        expect(sides.locator(".name")).to_have_text([side["name"] for side in state["sides"]])
        expect(turn).not_to_contain_text("wins")
        assert obs.page.evaluate(STRIP_FLAWS) == [], game

    den.do("abort")
    expect(obs.page.locator("body > *")).to_have_count(0)
    assert obs.page.screenshot(omit_background=True) == blank
    den.start()
    obs.scores(501, 501)
    daemon.kill()
    expect(obs.page.locator("body > *")).to_have_count(0)
