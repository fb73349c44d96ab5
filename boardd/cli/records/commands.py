"""The subcommands for the records."""

import sys
from pathlib import Path
from typing import Any

import click

from boardd.cli.options import config_option


@click.command()
@click.argument("player", required=False)
@click.option(
    "--out",
    type=click.Choice(["straight", "double", "master"]),
    default="double",
    help="The out rule that the advice is for.",
)
@click.option(
    "--bull",
    type=click.Choice(["fat", "split"]),
    default="fat",
    help="The bull that the advice is for.",
)
@click.option("--json", "as_json", is_flag=True, help="Print all of it, as JSON.")
@config_option
def stats(player: str | None, out: Any, bull: str, as_json: bool, config_file: Path | None) -> None:
    """Show the leaderboard, or a player's record and advice."""
    from boardd.cli.records.stats import show_stats
    from boardd.config.config import Config
    from boardd.engine.scoring.checkout import Scoring

    show_stats(Config.load(config_file), player, Scoring("straight", out, bull == "fat"), as_json)


@click.command()
@click.argument("change", type=click.Choice(["rename", "merge", "delete", "rate"]))
@click.argument("name")
@click.argument("to", required=False)
@config_option
def player(change: str, name: str, to: str | None, config_file: Path | None) -> None:
    """Rename, merge or delete a player, or give them a rating.

    \b
    rename Ann Annie
    merge Annie Ann   Annie's games become Ann's
    delete Ann
    rate Ann 9        from 1 to 18, until Ann has earned one; `none` takes it away
    """
    from boardd.cli.records.opening import with_records
    from boardd.config.config import Config
    from boardd.records.people import PlayerChange, change_player

    if change == "rate" and not to:
        raise click.UsageError(f"give {name} a rating from 1 to 18, or `none`")
    more = {"rating": None if to == "none" else to} if change == "rate" else {"to": to}
    asked = PlayerChange.read({"type": change, "name": name, **more})
    with_records(Config.load(config_file), lambda store: change_player(store, asked))
    print("Done.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True), required=False)
@click.option(
    "--format",
    "kind",
    type=click.Choice(["csv", "jsonl"]),
    help="By default, as the file's name says.",
)
@click.option("--player", help="Only this player's games.")
@config_option
def export(
    file: Path | None, kind: str | None, player: str | None, config_file: Path | None
) -> None:
    """Write every dart as CSV, or every game's record as JSON Lines."""
    from boardd.cli.records.export import run_export
    from boardd.config.config import Config

    path = None if file == Path("-") else file
    sys.exit(0 if run_export(Config.load(config_file), path, kind, player) else 1)


COMMANDS = (stats, player, export)
