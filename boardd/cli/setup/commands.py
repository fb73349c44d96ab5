"""Declares the commands for setting a board up, with their arguments and help."""

import sys
from pathlib import Path
from typing import BinaryIO

import click

from boardd.cli.options import board_option, config_option, game_argument


@click.command()
@config_option
@click.option("--all", "everything", is_flag=True, help="List unknown Bluetooth devices too.")
def scan(config_file: Path | None, everything: bool) -> None:
    """List the boards in reach, each with its configuration."""
    from boardd.cli.setup.scan import run_scan
    from boardd.config.config import Config
    from boardd.config.merging import known_boards

    if config_file and not config_file.exists():
        run_scan(Config(), config_file, everything)
    else:
        run_scan(config := known_boards(Config.load(config_file)), config.file, everything)


@click.command()
@config_option
@board_option
@click.option("--afresh", is_flag=True, help="Start again, instead of going on.")
def calibrate(config_file: Path | None, board: str | None, afresh: bool) -> None:
    """Learn a board's codes, by asking you to tap each bed."""
    from boardd.cli.setup.calibrate import run_calibration
    from boardd.config.config import Config

    sys.exit(0 if run_calibration(Config.load(config_file), board, afresh) else 1)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@game_argument
@config_option
@board_option
def record(file: Path, words: tuple[str, ...], config_file: Path | None, board: str | None) -> None:
    """Save a board's raw traffic with its timing, for a bug report."""
    from boardd.cli.setup.capture import run_record
    from boardd.config.config import Config

    run_record(Config.load(config_file), board, file, list(words))


@click.command()
@click.argument("file", type=click.File("rb"))
@game_argument
def playback(file: BinaryIO, words: tuple[str, ...]) -> None:
    """Put a recording through its driver, and say what becomes of each signal."""
    from boardd.cli.setup.capture import run_playback

    run_playback(file, list(words))


@click.command()
@click.argument("name", required=False)
def drivers(name: str | None) -> None:
    """List the board families, or one's settings."""
    from boardd.cli.listing import list_drivers

    list_drivers(name)


COMMANDS = (scan, calibrate, record, playback, drivers)
