"""What several subcommands take."""

from collections.abc import Callable
from pathlib import Path

import click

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
