"""Declares the commands for playing, with their arguments and help."""

import sys
from pathlib import Path
from typing import BinaryIO

import click

from boardd.cli.options import finds_a_board, game_argument


@click.command()
@click.argument("name", required=False)
def games(name: str | None) -> None:
    """List the games, or one's options."""
    from boardd.cli.listing import list_games

    list_games(name)


@click.command()
@game_argument
@finds_a_board
def play(
    words: tuple[str, ...], config_file: Path | None, url: str | None, board: str | None
) -> None:
    """Start a game, or join the one in play, and type darts and commands.

    \b
        boardd play cricket Ann Bo overkill=200
        boardd play x01 Ann+Cy Bo+Di start=701 out=double
        boardd play medley Ann Bo games=701,cricket,choice cork starts=loser
        echo "t20 s20 miss" | boardd play
    """
    from boardd.cli.play.play import run_play
    from boardd.cli.remote import Remote

    sys.exit(0 if run_play(Remote.find(config_file, url, board), list(words)) else 1)


@click.command()
@finds_a_board
def watch(config_file: Path | None, url: str | None, board: str | None) -> None:
    """Show a live scoreboard."""
    import asyncio
    from contextlib import suppress

    from boardd.cli.play.watch import watch_board
    from boardd.cli.remote import Remote

    remote = Remote.find(config_file, url, board)
    with suppress(KeyboardInterrupt):
        asyncio.run(watch_board(remote))


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each command.")
def replay(file: BinaryIO, as_json: bool) -> None:
    """Play a file of commands, one a line, with no daemon. `-` is standard input."""
    from boardd.cli.play.replay import replay_as_json, replay_for_reading

    if as_json:
        replay_as_json(file, sys.stdout.buffer)
    elif not replay_for_reading(file):
        sys.exit(1)


COMMANDS = (games, play, watch, replay)
