"""The subcommands for competitions."""

from pathlib import Path
from typing import Any, BinaryIO

import click

from boardd.cli.options import config_option


@click.group()
def competition() -> None:
    """List, show, create and export competitions. The daemon must be running."""


@competition.command("list")
@config_option
def list_all(config_file: Path | None) -> None:
    """List the venue's competitions."""
    from boardd.cli.competition.client import CompetitionsClient
    from boardd.cli.competition.showing import print_list

    print_list(CompetitionsClient(config_file).states())


@competition.command()
@click.argument("name", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print its state, as JSON.")
@config_option
def show(name: str | None, as_json: bool, config_file: Path | None) -> None:
    """Show a competition's tables and matches. NAME, or its id, is needed if there are several."""
    from boardd.cli.competition.client import CompetitionsClient
    from boardd.cli.competition.showing import print_competition

    state = CompetitionsClient(config_file).find(name)
    if as_json:
        print(state.model_dump_json())
    else:
        print_competition(state)


@competition.command()
@click.argument("name")
@click.argument("format")
@click.argument("words", nargs=-1, required=True, metavar="GAME [PLAYER]... [OPTION=VALUE]...")
@click.option("--players", "file", type=click.File("rb"), help="A list of them; - is stdin.")
@click.option("--pairing", metavar="singles|pairs|blind-draw", help="Ann+Bo implies pairs.")
@click.option("--seeding", metavar="rating|listed|random", help="By default, by rating.")
@click.option("--board", "-b", "boards", multiple=True, help="Play on this one; by default on any.")
@click.option("--groups", type=int, help="How many groups.")
@click.option("--heat-size", type=int, help="The most entrants in a heat.")
@click.option("--advance", type=int, help="How many go through from each group or heat.")
@click.option("--rounds-per-week", type=int, help="Make a round robin a league.")
@click.option("--home-and-away", is_flag=True, help="Everyone in a table meets twice.")
@config_option
def create(
    words: tuple[str, ...], file: BinaryIO | None, config_file: Path | None, **settings: Any
) -> None:
    """Make the draw, and start calling matches.

    FORMAT is round-robin, single-elimination, double-elimination, groups or heats. The rest is as
    for `boardd play`.

    \b
        boardd competition create "Friday Cup" double-elimination x01 Ann Bo Cy Di legs=2
        boardd competition create Doubles groups cricket --pairing blind-draw --players names.txt
    """
    from boardd.cli.competition.client import CompetitionsClient
    from boardd.cli.competition.showing import print_draw
    from boardd.cli.competition.typed_setup import read_setup

    setup = read_setup(list(words), file, settings)
    print_draw(CompetitionsClient(config_file).create(setup))


@competition.command()
@click.argument("name", required=False)
@click.option(
    "--table",
    type=click.Choice(["matches", "tables", "places"]),
    default="matches",
    help="By default, the matches.",
)
@click.option("--output", "-o", type=click.Path(path_type=Path), help="A new file to write.")
@config_option
def export(name: str | None, table: str, output: Path | None, config_file: Path | None) -> None:
    """Write a competition's matches, tables or final places as CSV."""
    from boardd.cli.competition.client import CompetitionsClient
    from boardd.protocol.errors import BoarddError
    from boardd.system.files import why_not

    client = CompetitionsClient(config_file)
    content = client.csv(client.find(name), table)
    if not output:
        print(content.decode("utf-8-sig"), end="")
        return
    try:
        with output.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise BoarddError(f"cannot write {output}: {why_not(error)}") from None


COMMANDS = (competition,)
