"""An evening of short games in the guest, in which the power fails again and again."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from boardd.protocol.status import Health
from tests.faults.evening import Evening
from tests.outside.power.card import IGNORES_FLUSHES, KEEPS_EVERY_WRITE, KEEPS_ONLY_FLUSHED
from tests.outside.power.inspection import inspect
from tests.outside.power.machine import Machine
from tests.rigs.client import Client

TYPED_SHARE = 0.15
LONGEST_BURST = 6
# About as long as the emulator takes to save and show a few darts.
MEAN_PAUSE_SECONDS = 0.04
JOURNAL = "/mnt/data/boardd.sqlite3"
MATCHES = "/mnt/data/matches/"
BACKUPS = "/mnt/data/backups/"
SOUND = Health().model_dump(mode="json")


class Cuts(Evening):
    setups = (
        ("x01", {"start": 61, "out": "straight", "round_limit": 3}),
        ("cricket", {"round_limit": 2}),
        ("count-up", {"round_limit": 1}),
    )
    daemon_class = Machine
    send_again_seconds = 0.4

    def __init__(self, home, cleanup, seed, guest):
        self.random = Random(f"cuts {seed}")
        self.records = {}  # all that were published, by game
        self._home = home
        self._start_up_seconds = 1
        # A copy of the card is inspected while the guest starts again.
        self._inspector = cleanup.enter_context(ThreadPoolExecutor(1))
        self._inspection = self._inspector.submit(lambda: None)
        super().__init__(home, cleanup, seed, TYPED_SHARE, guest=guest)
        self._listener = Client(self.broker.port)
        cleanup.callback(self._listener.close)

    def suffer(self, moment, most_cuts):
        """Play up to the moment, cut the power, and go on with whatever was never shown."""
        if self.random.random() < 0.25:
            # Events and records are held back for a while after a start.
            self.await_events()
        self._play(self.random.randint(1, 3))
        moment(self)
        self._cut(moment.__name__)
        while self.counts["cuts"] < most_cuts and self.random.random() < 0.2:
            self.daemon.start()
            self.daemon.await_mount()
            time.sleep(self.random.uniform(0, self._start_up_seconds))
            self._cut("during_start_up")
        self.restart()

    def await_daemon(self):
        self.daemon.await_mount()
        began = time.monotonic()
        super().await_daemon()
        self._start_up_seconds = time.monotonic() - began

    def during_play(self):
        self.throw(LONGEST_BURST)
        self._pause()

    def around_a_win(self):
        self.throw(1)
        while self.moves[-1].seq not in self.script.finished_at:
            self.settle()
            self.throw(1)
        self._pause(3)

    def while_a_match_is_copied(self):
        self._play_until(self._change_to(MATCHES))
        self._pause(0.5)

    def during_a_checkpoint(self):
        self._play_until(self._change_to(JOURNAL))
        self._pause(0.5)

    def during_a_backup(self):
        self.wait(self._change_to(BACKUPS), "a backup")
        self._pause(5)

    def audit(self):
        super().audit()
        self._inspection.result()
        self._check_reports()

    def prove_that_a_loss_is_noticed(self):
        self.daemon.kill()
        self.daemon.card.cache = IGNORES_FLUSHES
        self.restart()
        self._play(3)
        with pytest.raises(AssertionError, match=r"^lost: ") as caught:
            self.restart()
        return caught.value

    def _play(self, bursts):
        for _ in range(bursts):
            self.throw(self.random.randint(1, LONGEST_BURST))
            self.settle()

    def _change_to(self, path):
        """Gives a test of whether that file, or one in that folder, is written from now on."""
        known = len(self.daemon.changes)
        return lambda: any(each.startswith(path) for each in self.daemon.changes[known:])

    def _play_until(self, condition):
        while True:
            self.throw(LONGEST_BURST)
            self.wait(lambda: condition() or self.witness.seq == self.moves[-1].seq, "darts")
            if condition():
                return

    def _pause(self, scale=1):
        time.sleep(scale * self.random.expovariate(1 / MEAN_PAUSE_SECONDS))

    def _cut(self, moment):
        self.daemon.kill()
        # What was still in the cable is gone too.
        self.cable.unplug()
        self.cable.plug()
        self.counts["cuts"] += 1
        self.counts["cuts with a write cache"] += self.daemon.card.cache == KEEPS_ONLY_FLUSHED
        self.counts[f"cuts {moment.replace('_', ' ')}"] += 1
        self._check_reports()
        self._inspect_the_card()
        self.daemon.card.cache = self.random.choice([KEEPS_ONLY_FLUSHED] * 3 + [KEEPS_EVERY_WRITE])

    def _check_reports(self):
        """A power cut damages nothing, so the daemon has nothing to complain of."""
        for status in self._listener.board("den").all("status"):
            assert status["health"] == SOUND, status
        complaints = [line for line in self.daemon.lines if "INFO" not in line]
        assert not complaints, "".join(complaints)

    def _inspect_the_card(self):
        self.wait(lambda: True, "what was shown")
        for record in self._listener.board("den").all("record"):
            assert self.records.setdefault(record["game_id"], record) == record, record["id"]
        self._listener.messages.clear()
        self.counts["records published"] = len(self.records)
        ended = [game for seq, game in self.script.finished_at.items() if seq <= self.witness.seq]
        self.counts["games finished"] = len(ended)
        self._inspection.result()
        image = self.daemon.card.copy(Path(tempfile.mkdtemp(dir=self._home)))
        self._inspection = self._inspector.submit(inspect, image, ended, dict(self.records))


# The weight of each moment.
MOMENTS = {
    Cuts.during_play: 7,
    Cuts.around_a_win: 6,
    Cuts.while_a_match_is_copied: 3,
    Cuts.during_a_backup: 3,
    Cuts.during_a_checkpoint: 2,
}
