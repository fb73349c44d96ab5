"""The `boardd` command. Each subcommand imports its work when it runs, as a Pi loads slowly."""

from typing import Any

import click

from boardd.cli.admin import commands as admin_commands
from boardd.cli.competition import commands as competition_commands
from boardd.cli.play import commands as play_commands
from boardd.cli.records import commands as records_commands
from boardd.cli.safe_stream import escape_overrides_in_output
from boardd.cli.setup import commands as setup_commands
from boardd.protocol.errors import BoarddError, ConfigError

# EX_CONFIG of sysexits.h. The systemd unit does not restart after it.
EXIT_BAD_CONFIGURATION = 78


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
    escape_overrides_in_output()


for group in (
    admin_commands,
    setup_commands,
    play_commands,
    records_commands,
    competition_commands,
):
    for command in group.COMMANDS:
        main.add_command(command)
