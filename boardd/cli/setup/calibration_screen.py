"""What `boardd calibrate` shows."""

from typing import Self

from rich.console import Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from boardd.cli.play.scoreboard import console
from boardd.cli.setup.board_picture import board_picture
from boardd.drivers.calibration.calibration import AGAIN, BEDS, EXTRAS, Calibration
from boardd.protocol.segments import NUMBERS, Segment

KEYS = "b  back\ns  skip\nn  the last code was noise\nq  stop, and go on later"
OTHER_STEPS = {
    AGAIN: "the same bed again",
    "BUTTON": "the next-player button",
    "UNDO": "the undo button",
    "MISS": "the miss sensor or button",
}


def describe(step: str) -> str:
    if step in OTHER_STEPS:
        return OTHER_STEPS[step]
    bed = Segment(step)
    ring = bed.ring.replace("_", " ")
    return f"the {ring} {bed.number}" if bed.number in NUMBERS else f"the {ring}"


class CalibrationScreen:
    def __init__(self, calibration: Calibration) -> None:
        self._calibration = calibration
        self._live = Live(console=console, auto_refresh=False, transient=True)

    def __enter__(self) -> Self:
        if console.is_terminal:
            self._live.start()
        else:
            print("Keys:", ", ".join(" ".join(line.split()) for line in KEYS.splitlines()))
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def show(self, reason_to_wait: str | None, news: str) -> None:
        calibration = self._calibration
        step, done, total = (
            calibration.asked,
            len(calibration.progress.answers),
            len(calibration.steps),
        )
        request = f"Tap {describe(str(step))}" + (", or skip it" if step in EXTRAS else "")
        request = f"Wait: {reason_to_wait}" if reason_to_wait else request
        if not console.is_terminal:
            print(f"{news}\n" * bool(news) + f"[{done + 1}/{total}] {request}", flush=True)
            return
        beside = Group(
            Text(f"\n{request}\n", "bold"),
            ProgressBar(total, done, width=30),
            Text(f"\n{done} of {total}\n\n{news}\n"),
            Text(KEYS, "dim"),
        )
        marked = None if reason_to_wait else BEDS[0] if step == AGAIN else step
        screen = Table.grid(padding=(0, 3))
        screen.add_column(no_wrap=True)
        screen.add_column(width=34)
        screen.add_row(board_picture(marked, calibration.learnt()), beside)
        self._live.update(screen, refresh=True)
