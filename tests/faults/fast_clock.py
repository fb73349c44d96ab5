"""boardd, with a `time.monotonic` so fast that a test can throw at a person's pace in no time.

The event loop's timers, and so all timeouts, keep to real time.
"""

import time

# It takes its clock as it is imported, and its keepalive must agree with the broker's.
import paho.mqtt.client  # noqa: F401

from boardd.cli import main
from boardd.engine.referee.referee import Referee

SPEED = 25


def speed_up():
    monotonic, seconds_to_ready = time.monotonic, Referee.seconds_to_ready

    def real_seconds_to_ready(referee, now):
        seconds = seconds_to_ready(referee, now)
        return seconds and seconds / SPEED

    time.monotonic = lambda: monotonic() * SPEED
    Referee.seconds_to_ready = real_seconds_to_ready


if __name__ == "__main__":
    speed_up()
    main()
