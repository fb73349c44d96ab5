"""The `boardd` command. Each subcommand imports its work when it runs, as a Pi loads slowly."""

import atexit
import gc
from typing import Any

import click

from boardd.cli.admin import commands as admin_commands
from boardd.cli.competition import commands as competition_commands
from boardd.cli.play import commands as play_commands
from boardd.cli.records import commands as records_commands
from boardd.cli.safe_stream import escape_overrides_in_output, write_utf8
from boardd.cli.setup import commands as setup_commands
from boardd.protocol.errors import BoarddError, ConfigError

# EX_CONFIG of sysexits.h. The systemd unit does not restart after it.
EXIT_BAD_CONFIGURATION = 78
# These run the daemon, which must not pause for long or hold on to garbage.
DAEMON_COMMANDS = ("run", "demo")
OBJECTS_BETWEEN_COLLECTIONS = 20_000


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except BoarddError as error:
            click.echo(f"boardd: {error}", err=True)
            context.exit(EXIT_BAD_CONFIGURATION if isinstance(error, ConfigError) else 1)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="boardd")
@click.pass_context
def main(context: click.Context) -> None:
    """Read an electronic dartboard, keep the game, and publish it over MQTT."""
    write_utf8()
    escape_overrides_in_output()
    if context.invoked_subcommand not in DAEMON_COMMANDS:
        _collect_garbage_seldom()


def _collect_garbage_seldom() -> None:
    """Searching the modules for garbage, as they load and at exit, takes a fifth of a command."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


for group in (
    admin_commands,
    setup_commands,
    play_commands,
    records_commands,
    competition_commands,
):
    for command in group.COMMANDS:
        main.add_command(command)
