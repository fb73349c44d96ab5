"""boardd, with a `time.monotonic` so fast that a test can throw at a person's pace in no time.

The event loop's timers, and so all timeouts, keep to real time.
"""

import os
import time

# It takes its clock as it is imported, and its keepalive must agree with the broker's.
import paho.mqtt.client  # noqa: F401

from boardd.cli import main
from boardd.engine.menu.board_menu import BoardMenu
from boardd.engine.referee.referee import Referee

SPEED = int(os.environ.get("CLOCK_SPEED", "25"))


def in_real_seconds(seconds_to):
    def real_seconds_to(self, now):
        seconds = seconds_to(self, now)
        return seconds and seconds / SPEED

    return real_seconds_to


def speed_up(clock=None):
    monotonic = time.monotonic
    time.monotonic = clock or (lambda: monotonic() * SPEED)
    Referee.seconds_to_ready = in_real_seconds(Referee.seconds_to_ready)
    BoardMenu.seconds_to_change = in_real_seconds(BoardMenu.seconds_to_change)


if __name__ == "__main__":
    speed_up()
    main()
