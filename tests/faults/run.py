"""An evening with faults, in an order and at moments that follow from a seed."""

import signal
import time
from random import Random

from tests.faults.evening import Evening
from tests.faults.faults import FAULTS, nothing_else
from tests.faults.slow_disk import SlowDisk
from tests.rigs.clock import WallClock

TYPED_SHARE = 0.15
LONGEST_BURST = 12
# About as long as a few darts take to be saved and shown.
MEAN_PAUSE_SECONDS = 0.004


class Run(Evening):
    def __init__(self, home, cleanup, seed):
        self.random = Random(f"faults {seed}")
        self.clock, self.disk = WallClock(home), SlowDisk(home)
        environment = self.clock.environment | self.disk.environment
        environment["LD_PRELOAD"] = f"{self.disk.library} {environment['LD_PRELOAD']}"
        super().__init__(home, cleanup, seed, TYPED_SHARE, **environment)

    def round(self, kills, compound):
        """Each fault once, and so many kills. Those in `compound` get one of the kills."""
        plan = [(fault, fault in compound) for fault in FAULTS]
        plan += [(nothing_else, True)] * (kills - len(compound))
        self.random.shuffle(plan)
        for fault, is_fatal in plan:
            self.play(bursts=self.random.randint(1, 6))
            self._suffer(fault, is_fatal)

    def play(self, bursts):
        for _ in range(bursts):
            self.throw(self.random.randint(1, LONGEST_BURST))
            self.settle()

    def throw_and_pause(self):
        self.throw(LONGEST_BURST)
        time.sleep(self.random.expovariate(1 / MEAN_PAUSE_SECONDS))

    def _suffer(self, fault, is_fatal):
        with fault(self):
            assert self.daemon.process.poll() is None, f"it died by itself:\n{self.daemon.log}"
            if is_fatal:
                # Not yet waited for, as a full disk is undone through the process's id.
                self.daemon.process.send_signal(signal.SIGKILL)
        if fault is not nothing_else:
            self.counts[fault.__name__.replace("_", " ") + ", with a kill" * is_fatal] += 1
        if is_fatal:
            self.counts["kills"] += 1
            self.restart()
        else:
            self.await_daemon()
            self.settle()
