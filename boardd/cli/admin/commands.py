"""Running the daemon, and looking after it."""

import sys
from pathlib import Path

import click

from boardd.cli.options import config_option


@click.command()
@config_option
def run(config_file: Path | None) -> None:
    """Run the daemon."""
    from boardd.config.config import Config
    from boardd.daemon import serve
    from boardd.system.service import start_logging

    start_logging()
    serve(Config.load(config_file))


@click.command()
@click.option("--game", help="Play only this game. By default they take turns.")
@click.option("--port", type=click.IntRange(1, 65535), help="By default 1883, if it is free.")
@click.option("--interval", type=click.FloatRange(0, 60), default=0.8, help="Seconds per dart.")
@click.option("--once", is_flag=True, help="Stop after one game.")
def demo(game: str | None, port: int | None, interval: float, once: bool) -> None:
    """Run the daemon on a simulated board, and watch it here or in a browser."""
    from boardd.cli.admin.demo import run_demo

    run_demo(game, port, interval, once)


@click.command()
@config_option
@click.option(
    "--revoke",
    type=click.Choice(["all", "control", "play", "watch"]),
    is_flag=False,
    flag_value="all",
    help="Replace the links, or one of them.",
)
@click.option(
    "--screen", metavar="NAME", help="Choose a screen on this machine, and print only its link."
)
def pair(config_file: Path | None, revoke: str | None, screen: str | None) -> None:
    """Print the page's links, and a QR code for a phone."""
    from boardd.cli.admin.pair import print_screen_link, run_pair
    from boardd.config.config import Config

    if screen and revoke:
        raise click.UsageError("give --screen or --revoke, but not both")
    if screen:
        print_screen_link(Config.load(config_file), screen)
    else:
        run_pair(Config.load(config_file), revoke)


@click.command()
@click.option("--dismiss", is_flag=True, help="Clear the notice of what damage has cost.")
@config_option
def doctor(dismiss: bool, config_file: Path | None) -> None:
    """Check all that the daemon needs, and say how to fix what is wrong."""
    from boardd.cli.admin.doctor import run_doctor

    sys.exit(0 if run_doctor(config_file, dismiss) else 1)


@click.command()
@click.argument("place", metavar="[FILE]", type=click.Path(), default=".")
@config_option
def backup(place: str, config_file: Path | None) -> None:
    """Copy the journal to a file, or into a folder. Play can go on meanwhile."""
    from boardd.cli.records.opening import repair_and_tell
    from boardd.config.config import Config
    from boardd.storage.backups import dated_name, write_backup

    if (file := Path(place)).is_dir() or place.endswith("/"):
        file /= dated_name()
    repair_and_tell(config := Config.load(config_file), check_whole=True)
    write_backup(config.data_dir, file)
    print(f"The journal is copied to {file}.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@config_option
def restore(file: Path, config_file: Path | None) -> None:
    """Put a backup in the journal's place. Stop the daemon first."""
    from boardd.config.config import Config
    from boardd.storage.restore import restore

    staged, aside = restore(Config.load(config_file), file)
    print("Restored." + (f" The journal that was there is in {aside}." if aside else ""))
    if staged.settings_fault:
        print(f"The boards' settings stay, as the backup's cannot be used: {staged.settings_fault}")


@click.command()
@click.argument("name", required=False)
@click.option("--markdown", is_flag=True, help="Print the reference manual instead.")
@click.option("--asyncapi", is_flag=True, help="Print the MQTT topics as AsyncAPI instead.")
def schema(name: str | None, markdown: bool, asyncapi: bool) -> None:
    """Print all the JSON Schemas by name, or one, such as `state`."""
    from boardd.cli.listing import print_schemas

    print_schemas(name, markdown, asyncapi)


COMMANDS = (run, demo, pair, doctor, backup, restore, schema)
