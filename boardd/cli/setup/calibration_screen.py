"""What `boardd calibrate` shows."""

from typing import Self

from rich.console import Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from boardd.cli.play.scoreboard import console
from boardd.cli.setup.board_picture import board_picture
from boardd.setup.calibrator import Calibrator

KEYS = "b  back\ns  skip\nn  the last code was noise\nq  stop, and go on later"


class CalibrationScreen:
    def __init__(self, calibrator: Calibrator) -> None:
        self._calibrator = calibrator
        self._live = Live(console=console, auto_refresh=False, transient=True)

    def __enter__(self) -> Self:
        if console.is_terminal:
            self._live.start()
        else:
            print("Keys:", ", ".join(" ".join(line.split()) for line in KEYS.splitlines()))
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def show(self) -> None:
        calibrator, calibration = self._calibrator, self._calibrator.calibration
        done, total = len(calibration.progress.answers), len(calibration.steps)
        request, news = calibrator.request, calibrator.news
        if not console.is_terminal:
            print(f"{news}\n" * bool(news) + f"[{done + 1}/{total}] {request}", flush=True)
            return
        beside = Group(
            Text(f"\n{request}\n", "bold"),
            ProgressBar(total, done, width=30),
            Text(f"\n{done} of {total}\n\n{news}\n"),
            Text(KEYS, "dim"),
        )
        screen = Table.grid(padding=(0, 3))
        screen.add_column(no_wrap=True)
        screen.add_column(width=34)
        screen.add_row(board_picture(calibrator.marked, calibration.learnt()), beside)
        self._live.update(screen, refresh=True)
