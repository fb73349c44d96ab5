"""GG alone has more than eight sides, and everything that reads a game has to cope."""

import json

from tests.rigs.daemon import boardd
from tests.rigs.waiting import until

NAMES = [f"Player{letter}" for letter in "ABCDEFGHIJKLMNOP"]


def test_sixteen_sides_are_played_at_the_terminal_and_reach_the_records(den, home):
    def cli(*arguments, **more):
        result = boardd(home, *arguments, "-c", den.daemon.config, **more)
        assert not result.returncode, result.stderr
        return result.stdout

    turns = 'measure 20 1/2"\nlock\n' * 15
    shown = cli("play", "gg", *NAMES, "input=entered", "wall=20", stdin=turns)
    assert all(name in shown for name in NAMES)
    assert den.state(phase="finished")["winner"] == 15
    record = json.loads(until(lambda: cli("export", "--format", "jsonl"), "the record"))
    assert [side["rank"] for side in record["sides"]] == list(range(16, 0, -1))
    assert [side["score"] for side in record["sides"]] == [20.5] * 15 + [0]
