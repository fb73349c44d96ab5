"""From a board to the player, and what sound costs a dart."""

import os
import select
import shutil
import threading
import time
from contextlib import contextmanager
from statistics import median, quantiles

from boardd.sound.effects import wav_of
from tests.bench.scripts import ENDLESS, script_of
from tests.bench.tables import compare, row, table
from tests.bench.workbench import PYTHON, folder_on_disk, workbench
from tests.faults.slow_disk import SlowDisk
from tests.rigs.daemon import process_figure
from tests.rigs.sound import samples_of

HITS = 100
SLOW_MS = 100
# Far faster than people throw, but speech has begun by then, so each dart has a call to cut short.
PAUSE_SECONDS = 0.15
SETTINGS = {"sound.speaker": "on", "sound.device": "null", "sound.volume": 100}
EFFECTS = {"S1": "single", "SB": "bull", "MISS": "miss"}


class Tap(threading.Thread):
    """Notes when a sound is handed to the real aplay, through a `tee` in front of it.

    ALSA's file plugin cannot time this, as it holds a whole buffer back.
    """

    def __init__(self, home):
        super().__init__(daemon=True)
        os.mkfifo(pipe := home / "tap")
        (home / "aplay").write_text(f'#!/bin/sh\ntee "{pipe}" | {shutil.which("aplay")} "$@"\n')
        (home / "aplay").chmod(0o755)
        self._pipe = os.open(pipe, os.O_RDWR)
        self._wanted, self._came, self._came_at = None, threading.Event(), None
        self.start()

    def run(self):
        latest = b""
        while select.select([self._pipe], [], []):
            latest = latest[-100:] + os.read(self._pipe, 65536)
            if self._wanted and self._wanted in latest:
                self._wanted, self._came_at = None, time.perf_counter()
                self._came.set()

    def time(self, effect, cause):
        self._came.clear()
        self._wanted, began = samples_of(wav_of(effect))[:100], time.perf_counter()
        cause()
        assert self._came.wait(10), f"no {effect} was played"
        return 1000 * (self._came_at - began)


@contextmanager
def heard_workbench(home, python=PYTHON):
    tap = Tap(home)
    python = "env", f"PATH={home}:{os.environ['PATH']}", *python
    with workbench(home=home, python=python, **SETTINGS) as bench:
        bench.display.command(ENDLESS)
        time.sleep(3)
        yield bench, tap


def sound():
    table("Hit to its effect at aplay, ms", "p50", "p99", "Longest")
    with folder_on_disk() as home:
        disk = SlowDisk(home, SLOW_MS)
        settings = disk.environment | {"LD_PRELOAD": disk.library}
        python = "env", *(f"{key}={value}" for key, value in settings.items()), *PYTHON
        with heard_workbench(home, python) as (bench, tap):
            _effects("While the last call is being spoken", bench, tap)
            with disk.slow():
                _effects(f"Likewise, with each sync {SLOW_MS} ms longer", bench, tap)
    _on_against_off()


def _effects(label, bench, tap):
    times = []
    for word in ([*EFFECTS] * HITS)[:HITS]:
        times.append(tap.time(EFFECTS[word], lambda word=word: bench.throw(word)))
        time.sleep(2 * PAUSE_SECONDS)
    row(label, median(times), quantiles(times, n=100)[98], max(times))


def _on_against_off():
    """Two daemons in turns, as this machine's speed drifts."""
    table("Hit to state, ms", "p50", "Silent p50", "Ratio", "p99", "Silent p99")
    darts = [each["segment"] for each in script_of("x01", 2, 2 * HITS) if "segment" in each]
    with folder_on_disk() as home, heard_workbench(home) as (heard, _), workbench() as silent:
        silent.display.command(ENDLESS)
        times = {heard: [], silent: []}
        for word in darts[:HITS]:
            for bench in times:
                times[bench].append(bench.throw(word))
                time.sleep(PAUSE_SECONDS)
        compare("X01, with the speaker on", *times.values())
        sizes = [process_figure(each.daemon.process, "status", "VmRSS") / 1024 for each in times]
    print(f"\nThe daemon takes {sizes[0]:.1f} MiB with the speaker on, and {sizes[1]:.1f} without.")
