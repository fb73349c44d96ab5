"""A dead bed is named wherever the owner looks, until it fires."""

import sqlite3
from contextlib import closing

from tests.rigs.daemon import boardd

# These surround the treble 20.
AROUND_IT = " ".join(["SI20 SO20 T1 SO20 T5 SI20"] * 25)
ADVICE = "T20 has gone silent"


def silent(board, *beds):
    board.latest("status", lambda status: tuple(status["health"].get("silent", ())) == beds)


def doctor(daemon):
    return " ".join(boardd(daemon.home, "doctor", "-c", daemon.config).stdout.split())


def test_it_is_named_through_restarts_until_it_fires(wired, cable):
    den = wired()
    daemon = den.daemon
    den.start("count-up", ["Ann"])
    # Neither half is enough by itself.
    cable.say(" ".join(AROUND_IT.split()[:60]))
    den.latest("event", lambda _: len(den.all("hit")) == 60)
    daemon.stop()
    daemon.start_again()
    daemon.logged("den: connected", times=2)
    cable.say(" ".join(AROUND_IT.split()[60:]))
    silent(den, "T20")
    daemon.logged(ADVICE)

    # The journal writes in order, so the warning is on disk once this is answered.
    den.start()
    daemon.kill()
    assert ADVICE in doctor(daemon)
    daemon.start_again()
    daemon.logged(ADVICE, times=2)
    den.throw("T20")
    daemon.stop()
    daemon.start_again()
    daemon.logged("den: connected", times=4)
    assert ADVICE in doctor(daemon), "a typed dart says nothing of the bed"
    cable.say("T20")
    silent(den)

    daemon.stop()
    with closing(sqlite3.connect(daemon.database)) as database, database:
        database.execute("""UPDATE bed_history SET history = '{"totals": [1], "silent": ["T1"]}'""")
    daemon.start_again()
    daemon.logged("den: connected", times=5)
    cable.say("S1")
    den.latest("hit", lambda hit: hit["segment"] == "S1")
    silent(den)
    assert daemon.stop() == 0
    assert "Traceback" not in daemon.log
