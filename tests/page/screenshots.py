"""`make screenshots`: every game on a TV and a phone, into the folder given."""

import sys
import tempfile
from pathlib import Path
from random import Random

from boardd.drivers.families.simulator import next_signal
from boardd.protocol.signals import Hit
from boardd.protocol.state import State
from tests.rigs.broker import Mosquitto
from tests.rigs.browser import PHONE, TV, Screen, chromium
from tests.rigs.client import Client
from tests.rigs.daemon import Daemon

PLAYERS = ("Ann", "Bo", "Cy", "Di", "Émile", "Fen", "Gus", "Hana")
# The game, its sides, the signals to play, and its options.
SCENES = {
    "x01": ("x01", 2, 45, {"out": "double", "legs": 3, "bull": "split"}),
    "x01-eight": ("x01", 8, 35, {}),
    "cricket": ("cricket", 3, 29, {}),
    "cricket-six": ("cricket", 6, 70, {}),
    "fight": ("fight", 4, 29, {}),
    "gg": ("gg", 3, 79, {"wall": 101}),
    "football": ("football", 2, 26, {}),
    "football-entered": ("football", 2, 0, {"input": "entered", "first": 0}),
    "popdarts": ("popdarts", 2, 12, {"format": "apl"}),
    "popdarts-entered": ("popdarts", 2, 0, {"input": "entered"}),
    "gg-entered": ("gg", 2, 0, {"input": "entered"}),
    "fight-eight": ("fight", 8, 30, {}),
    "gg-six": ("gg", 6, 99, {}),
    "halve-it": ("halve-it", 3, 18, {}),
    "won": ("x01", 2, 200, {"start": 101}),
}
BOARDS = ("Lounge", "Bar", "Snug", "Cellar", "Garden", "Loft")
# What follows the link, and what shows that it is drawn. The first plays the games for all.
VIEWS = {
    "records": ("&view=records", "table"),
    "player": ("&view=records&player=Ann", ".route"),
    "wall": ("&view=wall", "text=Cellar"),
}


def play(board, game, sides, signals, options, seed=5):
    board.do("start", game=game, players=PLAYERS[:sides], options=options, seed=3)
    random = Random(seed)
    for _ in range(signals):
        signal = next_signal(State.model_validate(board.latest("state")), 22, random)
        if isinstance(signal, Hit):
            board.do("dart", segment=signal.segment, x=signal.x, y=signal.y)
        elif signal:
            board.do("next")


def play_an_evening(client):
    for seed in range(12):
        game = "x01" if seed % 3 else "cricket"
        play(client.board(BOARDS[0]), game, 2 + seed % 2, 200, {}, seed)
    for name, scene in zip(BOARDS, ("x01", "cricket", "fight", "gg", "football"), strict=False):
        play(client.board(name), *SCENES[scene])


def main(folder, *scenes):
    with tempfile.TemporaryDirectory() as home, Mosquitto(Path(home)) as broker, chromium() as web:
        boards = {name: {"driver": "manual"} for name in BOARDS}
        daemon = Daemon(Path(home), {"url": broker.url}, boards).start()
        try:
            client = Client(broker.port)
            board = client.board(BOARDS[0])
            board.connected()
            control, watch = (f"{link}&board={BOARDS[0]}" for link in daemon.links())
            for name in scenes or [*SCENES, *VIEWS]:
                address, awaited = VIEWS.get(name, ("", ".picture"))
                if name in SCENES:
                    play(board, *SCENES[name])
                elif name == "records":
                    play_an_evening(client)
                phone = PHONE | {"device_scale_factor": 2}
                for kind, link, device in (("tv", watch, TV), ("phone", control, phone)):
                    screen = Screen(web, link + address, **device)
                    screen.page.wait_for_selector(awaited)
                    path = f"{folder}/{name}-{kind}.png"
                    screen.page.screenshot(
                        path=path, animations="disabled", full_page=bool(address)
                    )
                    assert not screen.complaints, screen.complaints
                    screen.page.context.close()
        finally:
            daemon.kill()


if __name__ == "__main__":
    main(*sys.argv[1:])
