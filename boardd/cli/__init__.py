"""The `boardd` command. Each subcommand imports what it needs when it runs: a Pi loads slowly."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import click

from boardd.protocol.errors import BoarddError, ConfigError

# EX_CONFIG of sysexits.h. The systemd unit does not restart after it.
EXIT_BAD_CONFIGURATION = 78

config_option = click.option(
    "--config",
    "-c",
    "config_file",
    type=click.Path(path_type=Path),
    envvar="BOARDD_CONFIG",
    help="By default ~/.config/boardd/boardd.toml, or else /etc/boardd/boardd.toml.",
)
board_option = click.option("--board", "-b", help="Needed only when there are several.")
game_argument = click.argument("words", nargs=-1, metavar="[GAME PLAYER... [OPTION=VALUE]...]")


def finds_a_board(command: Callable[..., None]) -> Callable[..., None]:
    url = click.option("--url", help="The broker, instead of the configuration's.")
    return config_option(url(board_option(command)))


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except BoarddError as error:
            click.echo(f"boardd: {error}", err=True)
            context.exit(EXIT_BAD_CONFIGURATION if isinstance(error, ConfigError) else 1)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="boardd")
def main() -> None:
    """Read an electronic dartboard, keep the game, and publish it over MQTT."""


@main.command()
@config_option
def run(config_file: Path | None) -> None:
    """Run the daemon."""
    from boardd.config import Config
    from boardd.daemon import serve
    from boardd.service import start_logging

    start_logging()
    serve(Config.load(config_file))


@main.command()
@click.option("--game", help="Play only this game. By default they take turns.")
@click.option("--port", type=click.IntRange(1, 65535), help="By default 1883, if it is free.")
@click.option("--interval", type=click.FloatRange(0, 60), default=0.8, help="Seconds per dart.")
@click.option("--once", is_flag=True, help="Stop after one game.")
def demo(game: str | None, port: int | None, interval: float, once: bool) -> None:
    """Run the daemon on a simulated board, and watch it here or in a browser."""
    from boardd.cli.demo import run_demo

    run_demo(game, port, interval, once)


@main.command()
@config_option
@click.option(
    "--revoke",
    type=click.Choice(["all", "control", "watch"]),
    is_flag=False,
    flag_value="all",
    help="Replace the links, or one of them.",
)
def pair(config_file: Path | None, revoke: str | None) -> None:
    """Print the page's links, and a QR code for a phone."""
    from boardd.cli.pair import run_pair
    from boardd.config import Config

    run_pair(Config.load(config_file), revoke)


@main.command()
@config_option
def doctor(config_file: Path | None) -> None:
    """Check all that the daemon needs, and say how to fix what is wrong."""
    from boardd.cli.doctor import run_doctor

    sys.exit(0 if run_doctor(config_file) else 1)


@main.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@config_option
def backup(file: Path | None, config_file: Path | None) -> None:
    """Copy the journal to a file, or into a folder. Play can go on meanwhile."""
    from datetime import datetime

    from boardd.config import Config
    from boardd.journal.backup import back_up

    if not file or file.is_dir():
        file = (file or Path()) / f"boardd-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite3"
    back_up(Config.load(config_file).data_dir, file)
    print(f"The journal is copied to {file}.")


@main.command()
@click.argument("file", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@config_option
def restore(file: Path, config_file: Path | None) -> None:
    """Put a backup in the journal's place. Stop the daemon first."""
    from boardd.config import Config
    from boardd.journal.backup import restore

    aside = restore(Config.load(config_file).data_dir, file)
    print("Restored." + (f" The journal that was there is in {aside}." if aside else ""))


@main.command()
@click.argument("name", required=False)
def drivers(name: str | None) -> None:
    """List the board families, or one's settings."""
    from boardd.cli.listing import list_drivers

    list_drivers(name)


@main.command()
@click.argument("name", required=False)
def games(name: str | None) -> None:
    """List the games, or one's options."""
    from boardd.cli.listing import list_games

    list_games(name)


@main.command()
@config_option
@click.option("--all", "everything", is_flag=True, help="List unknown Bluetooth devices too.")
def scan(config_file: Path | None, everything: bool) -> None:
    """List the boards in reach, each with its configuration."""
    from boardd.cli.scan import run_scan
    from boardd.config import Config

    if config_file and not config_file.exists():
        run_scan(Config(), config_file, everything)
    else:
        run_scan(config := Config.load(config_file), config.file, everything)


@main.command()
@config_option
@board_option
@click.option("--afresh", is_flag=True, help="Start again, instead of going on.")
def calibrate(config_file: Path | None, board: str | None, afresh: bool) -> None:
    """Learn a board's codes, by asking you to tap each bed."""
    from boardd.cli.calibrate import run_calibration
    from boardd.config import Config

    sys.exit(0 if run_calibration(Config.load(config_file), board, afresh) else 1)


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@game_argument
@config_option
@board_option
def record(file: Path, words: tuple[str, ...], config_file: Path | None, board: str | None) -> None:
    """Save a board's raw traffic with its timing, for a bug report."""
    from boardd.cli.record import run_record
    from boardd.config import Config

    run_record(Config.load(config_file), board, file, list(words))


@main.command()
@click.argument("file", type=click.File("rb"))
@game_argument
def playback(file: BinaryIO, words: tuple[str, ...]) -> None:
    """Put a recording through its driver, and say what becomes of each signal."""
    from boardd.cli.record import run_playback

    run_playback(file, list(words))


@main.command()
@game_argument
@finds_a_board
def play(
    words: tuple[str, ...], config_file: Path | None, url: str | None, board: str | None
) -> None:
    """Start a game, or join the one in play, and type darts and commands.

    \b
        boardd play cricket Ann Bo overkill=200
        boardd play x01 Ann+Cy Bo+Di start=701 out=double
        echo "t20 s20 miss" | boardd play
    """
    from boardd.cli.play import run_play
    from boardd.cli.remote import Remote

    sys.exit(0 if run_play(Remote.find(config_file, url, board), list(words)) else 1)


@main.command()
@finds_a_board
def watch(config_file: Path | None, url: str | None, board: str | None) -> None:
    """Show a live scoreboard."""
    import asyncio
    from contextlib import suppress

    from boardd.cli.remote import Remote
    from boardd.cli.watch import watch_board

    remote = Remote.find(config_file, url, board)
    with suppress(KeyboardInterrupt):
        asyncio.run(watch_board(remote))


@main.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each command.")
def replay(file: BinaryIO, as_json: bool) -> None:
    """Play a file of commands, one a line, with no daemon. `-` is standard input."""
    from boardd.cli.replay import replay_as_json, replay_for_reading

    if as_json:
        replay_as_json(file, sys.stdout.buffer)
    elif not replay_for_reading(file):
        sys.exit(1)


@main.command()
@click.argument("name", required=False)
@click.option("--markdown", is_flag=True, help="Print the reference manual instead.")
def schema(name: str | None, markdown: bool) -> None:
    """Print all the JSON Schemas by name, or one, such as `state`."""
    from boardd.cli.listing import print_schemas

    print_schemas(name, markdown)
