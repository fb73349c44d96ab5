"""The memory of a daemon and its own Mosquitto, as a board is used more and more."""

import re
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from boardd.plugins import GAMES
from tests.bench.display import Display
from tests.bench.interfaces import Browser
from tests.bench.pages import scoreboard
from tests.bench.scripts import script_of
from tests.bench.tables import row, table
from tests.bench.workbench import folder_on_disk
from tests.rigs.daemon import NO_FILTERS, Daemon
from tests.rigs.own_broker import broker_of, memory_mib
from tests.rigs.serial_board import SerialBoard
from tests.rigs.unit import memory_settings
from tests.rigs.waiting import free_port

SIGNALS_A_GAME = 150
MAPPING = re.compile(r"^\w+-\w+ \S+ \S+ \S+ \d+ +(/.*)\n(?:.*\n)+?Rss: +(\d+)", re.MULTILINE)


def resident_files(pid):
    kilobytes = Counter()
    for file, size in MAPPING.findall(Path(f"/proc/{pid}/smaps").read_text()):
        kilobytes[file] += int(size)
    return kilobytes


def report(label, daemon):
    processes = daemon.process.pid, broker_of(daemon)
    sizes = [*map(memory_mib, processes)]
    shared = (resident_files(processes[0]) & resident_files(processes[1])).total() / 1024
    row(label, *(f"{size:.1f}" for size in (*sizes, sum(sizes), shared)))


def use_a_board(**environment):
    with ExitStack() as stack:
        home, port = stack.enter_context(folder_on_disk()), free_port()
        cable = SerialBoard(home / "cable").plug()
        board = {"driver": "lines", "port": cable.path, **NO_FILTERS}
        daemon = Daemon(home, {"embedded_port": port}, {"den": board}, **environment).start()
        stack.callback(daemon.stop)
        daemon.logged("den: connected")
        daemon.logged("on the broker")
        browser, display = Browser(daemon), Display(port, "den")

        def play(game):
            for command in script_of(game, 2, SIGNALS_A_GAME):
                if word := command.get("segment"):
                    display.time(lambda word=word: cable.say(word), pause=0)
                else:
                    display.command(command)

        report("Started", daemon)
        play("x01")
        with scoreboard(daemon.web_port):
            play("cricket")
            browser.get("player?name=Ann")
            report("X01 and Cricket, with the page", daemon)
        for game in GAMES:
            if GAMES[game].max_sides > 1:
                play(game)
        report("Every game for two", daemon)


def memory():
    for label, environment in (("As a service", memory_settings()), ("From a terminal", {})):
        table(f"{label}, MiB", "The daemon", "Mosquitto", "In all", "Of that, counted twice")
        use_a_board(**environment)
