"""`boardd demo` runs the real daemon on a simulated board, and shows it through the broker."""

import asyncio
import itertools
import logging
import socket
import sys
from contextlib import ExitStack, suppress

from boardd.cli.admin.demo_folder import demo_folder
from boardd.cli.admin.pair import link
from boardd.cli.listing import look_up
from boardd.cli.play.watch import watch_board
from boardd.cli.remote import Remote
from boardd.config.config import WEB_PORT, Config
from boardd.config.own_port import reserve_port
from boardd.daemon import serve
from boardd.drivers.transports.broker import LOOPBACK
from boardd.engine.menu.catalogue import place_among_common
from boardd.plugins import GAMES, STARTABLE
from boardd.protocol.models import Json
from boardd.system.tokens import load_tokens

BOARD = "demo"
PLAYERS = ("Red", "Blue")
DARTS_OF_PAUSE_AFTER_A_GAME = 6


def run_demo(game: str | None, port: int | None, interval: float, once: bool) -> None:
    if game:
        look_up("game", game, STARTABLE)
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    # Loaded now, since output is diverted while a plugin loads.
    working_games = list(GAMES.map_working(lambda name, _: name))
    simulator = {"driver": "simulator", "interval_seconds": interval, "players": PLAYERS}
    listen = f"{LOOPBACK}:{_free_port(WEB_PORT)}"
    with ExitStack() as stack:
        data_dir = stack.enter_context(demo_folder(listen))
        port = port or stack.enter_context(reserve_port(data_dir))
        config = Config.model_validate(
            {
                "data_dir": str(data_dir),
                "mqtt": {"embedded_port": port},
                "web": {"listen": listen},
                "boards": {BOARD: simulator},
            }
        )
        remote = Remote(config.mqtt, BOARD)
        games = [game] if game else sorted(working_games, key=place_among_common)
        pause = DARTS_OF_PAUSE_AFTER_A_GAME * interval
        page = link(config.web, load_tokens(config.data_dir).control)
        serve(config, lambda: _play_games(remote, page, games, pause, once))


async def _play_games(
    remote: Remote, page: str, games: list[str], pause: float, once: bool
) -> None:
    broker = remote.connector.broker
    program = sys.argv[0] if sys.argv[0].endswith("boardd") else "boardd"
    print(
        f"A simulated board is playing on {broker}. Ctrl-C stops it.\n"
        f"Watch it in a browser, or start a game there and tap your own darts.\n"
        f"It throws for any player called {' or '.join(PLAYERS)}.\n\n"
        f"    {page}\n\n"
        "Or follow it from another terminal, with any MQTT client:\n\n"
        f"    mosquitto_sub -h {broker.host} -p {broker.port} -t 'boardd/#' -v\n"
        f"    {program} watch --url {broker}\n",
        flush=True,
    )
    states: asyncio.Queue[Json] = asyncio.Queue()
    watching = asyncio.create_task(watch_board(remote, states.put_nowait))
    try:
        await states.get()
        for game in itertools.cycle(games):
            start = {"type": "start", "game": game, "players": PLAYERS}
            state = await remote.send_or_raise(start)
            began, ours = state["seq"], state["game_id"]
            while state["phase"] != "finished" or state["seq"] <= began:
                state = await states.get()
            if once:
                return
            await asyncio.sleep(pause)
            # Once a person has started a game, the demo starts no more.
            while state["game_id"] != ours or not states.empty():
                state = await states.get()
    finally:
        watching.cancel()
        with suppress(asyncio.CancelledError):
            await watching


def _free_port(preferred: int) -> int:
    try:
        server = socket.create_server((LOOPBACK, preferred))
    except OSError:
        server = socket.create_server((LOOPBACK, 0))
    with server:
        return int(server.getsockname()[1])
