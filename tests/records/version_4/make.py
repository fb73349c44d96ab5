"""Makes the journal in this folder, and notes what boardd 0.1.0 answered about it.

Run it with the Python of a checkout of commit 6e3c99b, and with that checkout as PYTHONPATH.
"""

import json
import lzma
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from urllib.parse import quote
from urllib.request import Request, urlopen

from tests.rigs.broker import Mosquitto
from tests.rigs.client import Client
from tests.rigs.daemon import NO_FILTERS, ROOT, Daemon, boardd
from tests.rigs.random_play import any_command, legal_command
from tests.rigs.serial_board import SerialBoard

HERE = Path(__file__).parent
PLUGIN = {"PYTHONPATH": str(ROOT / "tests/rigs/plugin")}
GAMES = {
    "x01": {"start": 121, "legs": 2},
    "cricket": {},
    "fight": {"lives": 5},
    "count-up": {"round_limit": 3},
    "around-the-clock": {"round_limit": 4},
    "shanghai": {"round_limit": 3},
    "halve-it": {},
    "gg": {"wall": 60},
    "football": {},
    "popdarts": {"to": 7},
}


def play_at_random(board, random, steps):
    for _ in range(steps):
        state = board.latest("state")
        if state["phase"] == "finished":
            return
        darts = max((dart["n"] for dart in state["turn"]["darts"]), default=3)
        is_repair = random.random() < 0.1
        command = any_command(state, darts, random) if is_repair else legal_command(state, random)
        board.send(command.pop("type"), **command)


def play(den, shed, cable, cli):
    random, scenes = Random(4), {}

    def scene(name, board, darts, *start, **options):
        board.start(*start, **options)
        board.throw(darts)
        scenes[name] = board.latest("state")["game_id"]

    for game, options in GAMES.items():
        for players, steps in ((["Ann", "Bo"], 2000), (["Cy", "Anne"], 5)):
            den.start(game, players, **options)
            play_at_random(den, random, steps)
    for game in ("gg", "popdarts"):
        den.start(game, ["Bo", "Zed"], input="entered", **GAMES[game])
        play_at_random(den, random, 2000)
    team = [{"name": name, "team": "Anne & Zed"} for name in ("Anne", "Zed")]
    den.start("x01", [*team, {"name": "Bo", "handicap": 20}], start=101)
    play_at_random(den, random, 2000)
    for darts in ("S1 S1 S1", "T20 T20 T20"):
        den.start("count-up", ["Zed", {"name": "Zed's bot", "bot": 9}], round_limit=2)
        den.throw(darts)
        den.state(round=2, phase="throwing")
    den.throw("S5 S5 S5")
    den.state(phase="finished")
    den.do("start", game="x01", players=["Ann"], options={"start": 20}, recorded=False)
    den.throw("S20")
    scene("repaired", den, "S1 S2 S3 S4 S5 S6 S7", "x01", ["Ann", "Bo"], start=100)
    den.do("remove", dart=2)
    den.do("correct", dart=4, segment="S14")
    for command in ("undo", "undo", "redo", "redo", "abort", "resume"):
        den.do(command)
    den.do("insert", dart=1, segment="S9")
    den.throw("T20 S20")
    den.state(phase="finished")
    scene("alone", den, "T20", "x01", ["Zed"], start=60)
    scene("plugin", den, "S1 S2 S3 SB", "first-bull", ["Ann", "Cy"])
    scene("tie_break", den, "T20 S19 MISS S20 MISS MISS", "cricket", ["Ann", "Bo"], round_limit=1)
    scene("fight", den, "T2 T2 T2", "fight", ["Ann", "Bo"], numbers=[1, 2])

    shed.start("x01", ["Cy", "Bo"], start=100)
    # A hit is ignored while the darts are pulled, and the button takes back a later one.
    for signals in ("S20 S1 S5 S9", "S3 BUTTON"):
        cable.say(signals)
        time.sleep(3.5)
    shed.events("ignored", 2)
    play_at_random(shed, random, 2000)

    cli("player", "merge", "Anne", "Ann")
    cli("player", "rename", "Bo", "Robert")
    cli("player", "delete", "Zed")
    scene("new_bo", den, "T20 T20 T20", "x01", ["Bo", "Robert"], start=180)
    scene("level", den, "S1 S1 S1 S1 S1 S1", "x01", ["Ann", "Cy"], start=101)
    return scenes


def answers(daemon, states):
    token = daemon.links()[0].rpartition("=")[2]

    def get(path):
        url = f"http://127.0.0.1:{daemon.web_port}/api/{path}"
        return json.load(urlopen(Request(url, headers={"Authorization": f"Bearer {token}"})))

    players = get("players")
    for state in states:
        game = f"replay?board={state['board']}&game_id={state['game_id']}"
        state["replay"] = [[side["score"] for side in s["sides"]] for s in get(game)["states"]]
    return {
        "games": states,
        "players": players,
        "careers": [get(f"player?name={quote(each['name'])}") for each in players],
        "history": get("history"),
    }


with tempfile.TemporaryDirectory() as folder, Mosquitto(home := Path(folder)) as broker:
    cable = SerialBoard(home / "tty").plug()
    boards = {
        "den": {"driver": "manual", "bot_seconds": 0.01},
        "shed": {"driver": "lines", "port": cable.path, **NO_FILTERS, "takeout_seconds": 0.4},
    }
    daemon, client = Daemon(home, {"url": broker.url}, boards, **PLUGIN), Client(broker.port)
    daemon.start()
    try:
        for name in boards:
            client.board(name).connected()

        def cli(*arguments):
            result = boardd(home, *arguments, "-c", daemon.config, **PLUGIN)
            assert not result.returncode, result.stderr
            return result.stdout

        scenes = play(client.board("den"), client.board("shed"), cable, cli)
        cli("stats")
        last = {
            (name, state["game_id"]): {"board": name, "game_id": state["game_id"], "state": state}
            for name in boards
            for state in client.board(name).all("state")
            if state["game_id"]
        }
        found = answers(daemon, list(last.values())) | {"scenes": scenes}
        found |= {kind: cli("export", "--format", kind) for kind in ("csv", "jsonl")}
    finally:
        daemon.stop()
        client.close()
    with closing(sqlite3.connect(daemon.database)) as database:
        database.execute("VACUUM")
    (HERE / "boardd.sqlite3.xz").write_bytes(lzma.compress(daemon.database.read_bytes()))
    (HERE / "answers.json.xz").write_bytes(lzma.compress(json.dumps(found).encode()))
