"""A journal with years of play in it, made by repeating a stretch of real games."""

import json
import sqlite3
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from statistics import median
from typing import get_args

from boardd.engine.scoring.checkout import Gate
from tests.bench.costs import restart
from tests.bench.interfaces import Browser, timed
from tests.bench.scripts import ENDLESS, script_of
from tests.bench.tables import row, table
from tests.bench.workbench import folder_on_disk, workbench
from tests.rigs.broker import Mosquitto
from tests.rigs.client import Client
from tests.rigs.daemon import Daemon, boardd, process_figure
from tests.rigs.waiting import until

DARTS = 1_000_000
# Each copy is another board's, so that no number in it has to change.
COPY = """
    INSERT INTO entries SELECT :board, first_seq, last_seq, state_seq, game, command_id, entry,
        events, delivered FROM entries WHERE board = 'past';
    INSERT INTO games SELECT :board, id, result, last_seq, recorded FROM games WHERE board = 'past';
    INSERT INTO records SELECT id || :board, :board, game_id, revision, finished, 0, record, 0,
        place + :shift FROM records WHERE board = 'past';
    INSERT INTO seats SELECT :board, game_id, number, player FROM seats WHERE board = 'past';
    INSERT INTO matches SELECT id + :shift, :board, game_id, game, time, summary FROM matches
        WHERE board = 'past';
    INSERT INTO plays SELECT match + :shift, player, game, side, rank, best_turn, figures, rated
        FROM plays WHERE match <= :matches
"""


def fill_journal(home: Path, commands, darts):
    """Leave a journal of about so many darts in `home`, all by the players of `commands`."""
    with Mosquitto(home) as broker:
        daemon = Daemon(home, {"url": broker.url}, {"past": {"driver": "manual"}}).start()
        client = Client(broker.port)
        board = client.board("past")
        board.connected()
        for sent, command in enumerate(commands, 1):
            board.publish(json.dumps(command))
            if sent % 100 == 0 or sent == len(commands):  # Mosquitto drops what it cannot pass on
                until(lambda sent=sent: len(board.all("reply")) == sent, "the replies")
        assert all(reply["ok"] for reply in board.all("reply"))
        daemon.stop()
        client.close()
    assert boardd(home, "stats", "-c", daemon.config).returncode == 0  # files the last games
    played = sum(command["type"] == "dart" for command in commands)
    with closing(sqlite3.connect(daemon.database)) as database, database:
        (matches,) = database.execute("SELECT max(id) FROM matches").fetchone()
        for copy in range(1, -(-darts // played)):
            values = {"board": f"past-{copy}", "shift": copy * matches, "matches": matches}
            for statement in COPY.split(";"):
                database.execute(statement, values)


def export(daemon, name):
    """Return the seconds that an export takes, and its peak memory."""
    began = time.perf_counter()
    process = daemon.running("export", name)
    # The peak from getrusage would include this process's own, from before the exec.
    peak = 0
    while process.poll() is None:
        with suppress(TypeError):  # it has just ended
            peak = process_figure(process, "status", "VmHWM")
        time.sleep(0.02)
    assert process.returncode == 0
    return f"{time.perf_counter() - began:.1f}; {peak // 1024}"


def measures_of(bench):
    browser, daemon = Browser(bench.daemon), bench.daemon
    games = [c for game in ("x01", "cricket") for c in script_of(game, 2, 200)]
    bench.race(games)
    figures = {
        f"{label}, ms": median(timed(browser.get, path) for _ in range(15))
        for label, path in (
            ("A player's page", "player?name=Ann"),
            ("The leaderboard", "players"),
            ("History", "history?name=Ann"),
        )
    }
    # The daemon keeps advice, but for each rule apart.
    figures["Advice, the first time, ms"] = median(
        timed(browser.get, f"advice?name=Ann&out={out}") for out in get_args(Gate)
    )
    figures["`boardd stats Ann`, ms"] = median(
        timed(boardd, daemon.home, "stats", "Ann", "-c", daemon.config) for _ in range(5)
    )
    for name in ("darts.csv", "games.jsonl"):
        figures[f"`boardd export {name}`, s; MiB"] = export(daemon, name)
    figures["The journal, MB"] = daemon.database.stat().st_size // 10**6
    return figures


def medley_exports():
    with folder_on_disk() as home:
        fill_journal(home, script_of("medley", 2, 6000), DARTS)
        daemon = Daemon(home, {}, {})
        table(f"{DARTS:,} darts in medleys", "s; MiB")
        for name in ("darts.csv", "games.jsonl"):
            row(f"`boardd export {name}`", export(daemon, name))


def history():
    with ExitStack() as stack:
        home = stack.enter_context(folder_on_disk())
        games = [c for game in ("x01", "cricket") for c in script_of(game, 2, 3000)]
        fill_journal(home, games, DARTS)
        benches = [stack.enter_context(workbench(home=each)) for each in (None, home)]
        for bench in benches:
            bench.display.command(ENDLESS)
        # The two take turns, as a machine's speed drifts.
        hits = [[bench.throw("S1") for bench in benches] for _ in range(300)]
        starts = [[restart(bench) for bench in benches] for _ in range(9)]
        table("History", "None", f"{DARTS:,} darts")
        row("Hit to state, ms", *map(median, zip(*hits, strict=True)))
        row("Start to state, ms", *map(median, zip(*starts, strict=True)))
        columns = list(map(measures_of, benches))
    for label in columns[0]:
        row(label, *(column[label] for column in columns))
