"""Run as a program, this is boardd with a `time.monotonic` that its serial cable keeps in step.

The referee and the menu go by the gaps between signals, which a busy machine would stretch or
squeeze. So the line `+2` on the cable says that the next signal comes exactly 2 s from now. The
clock then waits for that signal if it is late, and jumps ahead if it is early.
"""

import math
import re
import sys
import time
from pathlib import Path

# After a signal, a fast clock slows to a real one once it has gained this much, so that the menu
# stays open while a test looks at it.
MOST_GAINED_SECONDS = 12


def launcher(speed=1):
    """Return the arguments for `launch`."""
    return {"program": (sys.executable, __file__), "CLOCK_SPEED": str(speed)}


def perform(cable, happenings, speed=1):
    """Send signals to such a daemon at a person's pace. `+2` is a gap of 2 s."""
    # A gap goes out with the signal before it, so that no delay can come between them.
    for words, gap in re.findall(r"([^+]*)(?:\+(\S+)|$)", happenings):
        cable.say(f"{words} +{gap}" if gap else words)
        time.sleep(float(gap or 0) / speed)


class CableClock:
    def __init__(self, speed):
        self._speed, self._real = speed, time.monotonic
        self._set(self._real())

    def _set(self, now, due=math.inf):
        # Other threads read the clock, so all three change at once.
        self._setting = now, self._real(), due

    def __call__(self):
        then, real_then, due = self._setting
        passed = self._real() - real_then
        return min(then + passed * self._speed, then + passed + MOST_GAINED_SECONDS, due)

    def signals_in(self, data):
        """Yield each line that is not a gap, with the clock set to its time."""
        for line in data.splitlines(keepends=True):
            now, due = self(), self._setting[2]
            if re.fullmatch(rb"\+[\d.]+\s+", line):
                self._set(now, now + float(line))
            else:
                self._set(now if due == math.inf else due)
                yield line


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[1] / "faults")
    import fast_clock

    from boardd.drivers.link import Link

    clock, receive = CableClock(fast_clock.SPEED), Link.receive
    Link.receive = lambda link, data: [receive(link, line) for line in clock.signals_in(data)]
    fast_clock.speed_up(clock)
    fast_clock.main()
