"""Setting boards up and looking after a daemon, at the usual size and at ten times it."""

import json
import signal
import time
from contextlib import ExitStack
from statistics import median

from boardd.drivers.calibration.calibration import BEDS
from boardd.setup.recording_format import Moment, line_of
from tests.bench.history import fill_journal
from tests.bench.interfaces import timed
from tests.bench.owner import Owner
from tests.bench.scripts import script_of
from tests.bench.tables import side_by_side
from tests.bench.workbench import folder_on_disk
from tests.rigs import machine
from tests.rigs.broker import Mosquitto
from tests.rigs.browser import chromium
from tests.rigs.conversation import Conversation
from tests.rigs.daemon import NO_FILTERS, Daemon
from tests.rigs.serial_board import SerialBoard
from tests.rigs.waiting import PATIENCE_SECONDS

HISTORY_DARTS = 20_000
RECORDED_SIGNALS = 300
SETUP = "/api/setup"
BOARD = f"{SETUP}/boards/board-0"


def until_said(conversation, text):
    """This looks more often than a test would, as the wait is what is timed."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while text not in conversation.said:
        assert time.monotonic() < deadline, conversation.said
        time.sleep(0.0005)


def calibrating(owner, cable):
    began = time.perf_counter()
    lesson = Conversation(owner.daemon.home, "calibrate", "--board", "board-0")
    until_said(lesson, "Tap the double 20")
    figures = {"`boardd calibrate`, to its first request": 1000 * (time.perf_counter() - began)}

    def tap(step):
        cable.say(f"code{step}")
        until_said(lesson, f"[{step + 1}/")

    half = len(BEDS) // 2
    figures["A tap to the next request"] = median(timed(tap, n) for n in range(1, half))
    lesson.end(signal.SIGINT)
    with owner.open_page_socket(f"{BOARD}/calibration") as page:

        def until_shown(text):
            while text not in page.recv(PATIENCE_SECONDS):
                pass

        def tap_on_the_page(step):
            cable.say(f"code{step}")
            until_shown(f"code{step}")

        until_shown("Tap the")
        taps = (timed(tap_on_the_page, n) for n in range(half, len(BEDS)))
        return figures | {"The same, on the page's socket": median(taps)}


def recording(owner, cable, signals):
    words = [each.get("segment", "BUTTON") for each in script_of("x01", 2, signals)]
    home, began = owner.daemon.home, time.perf_counter()
    recorder = Conversation(home, "record", "live.jsonl", "--board", "board-0")
    until_said(recorder, "  connected")
    figures = {"`boardd record`, until it listens": 1000 * (time.perf_counter() - began)}

    def send(number):
        cable.say(f"code{number}.")
        until_said(recorder, f"'code{number}.'")

    figures["A signal to its line"] = median(timed(send, n) for n in range(signals))
    recorder.end(signal.SIGINT)
    heading = json.loads((home / "live.jsonl").read_text().partition("\n")[0])
    heading["settings"].pop("takeout_seconds")
    moments = [Moment(t=3 * n, data=f"{word}\n".encode()) for n, word in enumerate(words)]
    lines = [json.dumps(heading).encode() + b"\n", *map(line_of, moments)]
    (home / "evening.jsonl").write_bytes(b"".join(lines))
    game = "x01", "Ann", "Bo", "legs=99"
    return figures | {"`boardd playback`": owner.time_command("playback", "evening.jsonl", *game)}


def restoring(owner):
    daemon, file = owner.daemon, owner.daemon.home / "copy.sqlite3"
    figures = {
        "`boardd backup`": owner.time_command("backup", file),
        "HTTP: a backup": owner.time_request(f"{SETUP}/backup", tries=1),
    }
    began = time.perf_counter()
    ticket = json.loads(owner.request(f"{SETUP}/restore/upload", file.read_bytes()))["ticket"]
    figures["HTTP: uploading it, and its check"] = 1000 * (time.perf_counter() - began)

    def confirm():
        stays = daemon.log.count("on the broker")
        owner.request(f"{SETUP}/restore/confirm", {"ticket": ticket})
        daemon.logged("on the broker", times=stays + 1)

    figures["HTTP: restoring it, until play goes on"] = timed(confirm)
    daemon.stop()
    return figures | {"`boardd restore`": owner.time_command("restore", file)}


def measures_at(size, browser):
    with ExitStack() as stack:
        home = stack.enter_context(folder_on_disk())
        fill_journal(home, script_of("x01", 2, 1000), size * HISTORY_DARTS)
        broker = stack.enter_context(Mosquitto(home))
        cables = [SerialBoard(home / f"tty{n}").plug() for n in range(size)]
        boards = {
            f"board-{n}": {"driver": "lines", "port": cable.path, **NO_FILTERS}
            for n, cable in enumerate(cables)
        }
        daemon = Daemon(home, {"url": broker.url}, boards, machine.LAUNCHER).start()
        stack.callback(daemon.kill)
        daemon.logged("board-0: connected")
        owner = Owner(daemon)
        return {
            "`boardd scan`": owner.time_command("scan"),
            "HTTP: the first search": owner.time_request(
                f"{SETUP}/search", {"transport": "Serial"}, 1
            ),
            "`boardd doctor`": owner.time_command("doctor", exit_codes=(0, 1)),
            "HTTP: the doctor": owner.time_request(f"{SETUP}/doctor", tries=1),
            **{
                f"HTTP: set-up's {page}": owner.time_request(f"{SETUP}/{page}")
                for page in ("boards", "families", "links", "backups")
            },
            "HTTP: a board's settings": owner.time_request(f"{BOARD}/settings"),
            "Set-up in Chromium, first load": owner.time_page(browser, "view=setup", "board-0"),
            **recording(owner, cables[0], size * RECORDED_SIGNALS),
            **calibrating(owner, cables[0]),
            **restoring(owner),
        }


def upkeep():
    with chromium() as browser:
        columns = [measures_at(size, browser) for size in (1, 10)]
    side_by_side(("Setting up and upkeep, ms", "Usual", "Ten times"), columns)
