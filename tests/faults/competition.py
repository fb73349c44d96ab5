"""Bots play a double elimination while daemons and the broker are killed.

The long run: `python -m tests.faults.competition [bots=32] [daemons=8] [seed]`.
"""

import json
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, closing
from itertools import pairwise
from pathlib import Path
from random import Random, randrange
from typing import NamedTuple

from boardd.journal.database import connect
from tests.rigs.broker import Mosquitto
from tests.rigs.client import Client
from tests.rigs.competitions import COMPETITIONS, Desk
from tests.rigs.daemon import Daemon
from tests.rigs.sharing import shared_records, until_in_step
from tests.rigs.waiting import is_listening, until

BOT_SECONDS = 0.1
LONGEST_OUTAGE_SECONDS = 1.5


class Game(NamedTuple):
    """A game that a board's journal holds, and has not deleted."""

    call: int
    players: list[str]
    ranks: list[int]
    began: float
    ended: float
    was_moved: bool


def games_of(daemon):
    with connect(daemon.database) as database:
        games = database.execute(
            "SELECT id, result FROM games WHERE id NOT IN (SELECT game_id FROM discarded)"
        )
        for game_id, result in games.fetchall():
            query = "SELECT command_id, events FROM entries WHERE game = ? ORDER BY last_seq"
            rows = database.execute(query, (game_id,)).fetchall()
            events = [json.loads(line) for _, lines in rows for line in lines.split("\n")]
            assert result, f"game {game_id} in {daemon.home} is unfinished"
            ids = [json.loads(key) for key, _ in rows if key and "given-back" not in key]
            assert len(ids) == 1, f"game {game_id} in {daemon.home} is of the calls {ids}"
            sides = json.loads(result)["sides"]
            yield Game(
                call=int(ids[0].rpartition("/")[2].partition("-")[0]),
                players=[side["name"] for side in sides],
                ranks=[side["rank"] for side in sides],
                began=events[0]["time"],
                ended=next(event["time"] for event in events if event["type"] == "finished"),
                was_moved=any(event["type"] == "resumed" for event in events),
            )


class Night:
    def __init__(self, home, cleanup, bots, daemons, seed, start=701):
        self.random, self.counts = Random(seed), Counter()
        self.broker = cleanup.enter_context(Mosquitto(home))
        self.witness = cleanup.enter_context(closing(Client(self.broker.port)))
        self.daemons = {}
        for name in (f"oche-{number + 1}" for number in range(daemons)):
            (home / name).mkdir()
            boards = {name: {"driver": "manual", "bot_seconds": BOT_SECONDS}}
            self.daemons[name] = Daemon(home / name, {"url": self.broker.url}, boards).start()
            cleanup.callback(self.daemons[name].kill)
        self.organizer = self.daemons["oche-1"]
        self.desk = Desk(self.organizer)
        self.desk.until(COMPETITIONS, lambda listed: len(listed["boards"]) == daemons)
        players = [{"name": f"Bot {n + 1}", "bot": self.random.randint(6, 16)} for n in range(bots)]
        self.desk.create(players, "double-elimination", options={"start": start})

    @property
    def state(self):
        return self.desk.view()["state"]

    def play(self, faults):
        """Each fault comes during another match, for as long as there are matches and faults."""
        for fault in faults:
            state = self._until_progress(self.state["finished_count"] + 1)
            if state["phase"] == "finished":
                return
            time.sleep(self.random.uniform(0, 5 * BOT_SECONDS))
            fault(self)
        while (state := self.state)["phase"] != "finished":
            self._until_progress(state["finished_count"] + 1)

    def kill(self, daemons, broker=False, meanwhile=lambda: None):
        for daemon in daemons:
            daemon.kill()
        if broker:
            self.broker.stop()
        self.counts["kills of a daemon"] += len(daemons)
        self.counts["kills of the organizer's daemon"] += self.organizer in daemons
        self.counts["kills of the broker"] += broker
        meanwhile()
        down = [*daemons, *[self.broker] * broker]
        for each in self.random.sample(down, len(down)):
            time.sleep(self.random.uniform(0, LONGEST_OUTAGE_SECONDS / len(down)))
            each.start()
        until(lambda: all(is_listening(each.web_port) for each in self.daemons.values()))

    def others(self, most):
        others = [each for each in self.daemons.values() if each is not self.organizer]
        return self.random.sample(others, self.random.randint(1, min(most, len(others))))

    def audit(self):
        state, daemons = self.state, list(self.daemons.values())
        played = [match for match in state["matches"] if match["status"] != "unneeded"]
        assert {match["decided_by"] for match in played} == {"play"}
        assert len(played) - 2 * len(state["entrants"]) in (-2, -1)
        for desk in map(Desk, daemons):
            desk.id = self.desk.id
            desk.view(lambda view: view["state"] == state)
        until(lambda: self._count_games() == len(played), "the copies of moved matches to go")
        games = [game for daemon in daemons for game in games_of(daemon)]
        self._check_each_was_played_once(state, played, games)
        self._check_nobody_was_on_two_boards(games)
        until_in_step(daemons)
        first, *others = map(shared_records, daemons)
        assert all(records == first for records in others)
        recorded = [[side["name"] for side in each["sides"]] for each in first["records"].values()]
        assert sorted(recorded) == sorted(game.players for game in games)
        for daemon in daemons:
            assert "Traceback" not in daemon.log, daemon.log
        self.counts["matches"] = len(played)
        self.counts["matches that went on at another board"] = sum(g.was_moved for g in games)
        self.counts["records on each daemon"] = len(recorded)

    def _until_progress(self, finished):
        def has_progressed(view):
            time.sleep(BOT_SECONDS)
            state = view["state"]
            return state["phase"] == "finished" or state["finished_count"] >= finished

        return self.desk.view(has_progressed)["state"]

    def _count_games(self):
        query = "SELECT count(*) FROM games WHERE id NOT IN (SELECT game_id FROM discarded)"
        count = 0
        for daemon in self.daemons.values():
            with connect(daemon.database) as database:
                count += database.execute(query).fetchone()[0]
        return count

    def _check_each_was_played_once(self, state, played, games):
        names = [entrant["name"] for entrant in state["entrants"]]
        assert sorted((game.call, game.players, game.ranks) for game in games) == sorted(
            (
                match["call"],
                [names[side["entrant"]] for side in match["sides"]],
                [side["rank"] for side in match["sides"]],
            )
            for match in played
        )

    def _check_nobody_was_on_two_boards(self, games):
        """This goes by the boards' journals, and by every state that the broker was sent."""
        times = defaultdict(list)
        for game in games:
            for player in game.players:
                times[player].append((game.began, game.ended))
        for player, spans in times.items():
            assert all(one[1] <= other[0] for one, other in pairwise(sorted(spans))), player
        states = self.witness.board(f"_competitions/{self.desk.id}").all("state")
        assert states
        for state in states:
            on_now = [match for match in state["matches"] if match["number"] in state["on_now"]]
            taken = [side["entrant"] for match in on_now for side in match["sides"]]
            taken += [match["board"] for match in on_now]
            assert len(taken) == len(set(taken)), state
        self.counts["states of the competition checked"] = len(states)


def boards_killed(night):
    night.kill(night.others(3))


def organizer_killed(night):
    night.kill([night.organizer])


def broker_killed(night):
    night.kill([], broker=True)


def power_cut(night):
    night.kill([night.organizer, *night.others(7)], broker=True)


def match_moved_from_a_dead_board(night):
    def far_matches(state):
        playing = (match for match in state["matches"] if match["status"] == "playing")
        return [match for match in playing if night.daemons[match["board"]] is not night.organizer]

    if matches := far_matches(night.state):
        match = night.random.choice(matches)

        def move():
            # Its result may have come just before the kill.
            reply = night.desk.send("move", match=match["number"])
            assert reply["ok"] or "already over" in reply["error"]["message"], reply

        night.kill([night.daemons[match["board"]]], meanwhile=move)


FAULTS = (boards_killed, organizer_killed, broker_killed, power_cut, match_moved_from_a_dead_board)


def endless_faults(random):
    while True:
        yield from random.sample(FAULTS, len(FAULTS))


def main(bots=32, daemons=8, seed=None):
    seed = randrange(1_000_000) if seed is None else seed
    print(f"seed {seed}", flush=True)
    began = time.monotonic()
    with ExitStack() as cleanup:
        home = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="boardd-")))
        night = Night(home, cleanup, bots, daemons, seed)
        try:
            night.play(endless_faults(night.random))
            night.audit()
        finally:
            for what, number in sorted(night.counts.items()):
                print(f"{number:>9,} {what}")
    print(f"passed after {time.monotonic() - began:.0f} s, with seed {seed}")


if __name__ == "__main__":
    # So that `timeout` too leaves no daemon behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    main(*(int(word.rpartition("=")[2]) for word in sys.argv[1:]))
