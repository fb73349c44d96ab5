"""Makes `ratings.sqlite3.xz`, a journal of boardd 0.1.0 with rated and unrated games of X01.

Run it as `make.py` is run.
"""

import lzma
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.rigs.broker import Mosquitto
from tests.rigs.client import Client
from tests.rigs.daemon import Daemon, boardd

GAMES = [
    (["Ann"], {"start": 301}, "T20 T20 T20 T20 T20 S1"),
    (["Ann"], {"start": 40}, "S1 S1 S1 S17 S20"),
    (["Ann"], {"start": 50, "out": "double", "bull": "split"}, "S10 MISS D20"),
    ([{"name": "Bo", "handicap": 261}, "Ann"], {"start": 301}, "D20"),
]

with tempfile.TemporaryDirectory() as folder, Mosquitto(home := Path(folder)) as broker:
    daemon = Daemon(home, {"url": broker.url}, {"den": {"driver": "manual"}}).start()
    client = Client(broker.port)
    try:
        (den := client.board("den")).connected()
        for players, options, darts in GAMES:
            den.start("x01", players, **options)
            den.throw(darts)
            den.state(phase="finished")
        print(boardd(home, "stats", "Ann", "-c", daemon.config).stdout)
    finally:
        daemon.stop()
        client.close()
    with closing(sqlite3.connect(daemon.database)) as database:
        database.execute("VACUUM")
    journal = lzma.compress(daemon.database.read_bytes())
    (Path(__file__).parent / "ratings.sqlite3.xz").write_bytes(journal)
