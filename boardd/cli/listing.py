"""Prints the output of `boardd drivers`, `boardd games` and `boardd schema`."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from rich.table import Column, Table

from boardd import reference
from boardd.asyncapi import asyncapi_document
from boardd.cli.play.scoreboard import console
from boardd.config.play_settings import table_model
from boardd.plugins import DRIVERS, STARTABLE, summary_of
from boardd.protocol.errors import BoarddError, unknown
from boardd.protocol.models import keyword

T = TypeVar("T")


def list_drivers(name: str | None) -> None:
    if not name:
        _list_plugins(DRIVERS, "`boardd drivers NAME` shows a driver's settings.")
        return
    driver = look_up("driver", name, DRIVERS)
    console.print(summary_of(driver))
    _print_table(reference.COLUMNS, reference.rows_of(table_model(driver.settings_model)))


def list_games(name: str | None) -> None:
    if not name:
        _list_plugins(STARTABLE, "`boardd games NAME` shows a game's options.")
        return
    game = look_up("game", name, STARTABLE)
    console.print(summary_of(game))
    _print_table(reference.COLUMNS, reference.rows_of(game.options_model))
    if game.actions:
        _print_table(
            ("Action", "Meaning"), [(each.name, summary_of(each)) for each in game.actions]
        )


def print_schemas(name: str | None, markdown: bool, asyncapi: bool) -> None:
    if bool(name) + markdown + asyncapi > 1:
        raise BoarddError("give only one of a name, --markdown and --asyncapi")
    if asyncapi:
        print(json.dumps(asyncapi_document(), indent=2))
        return
    if markdown:
        print(reference.manual(STARTABLE, DRIVERS), end="")
        return
    schemas = reference.schemas(STARTABLE, DRIVERS)
    print(json.dumps(look_up("schema", name, schemas) if name else schemas, indent=2))


def look_up(kind: str, name: str, known: Mapping[str, T]) -> T:
    for candidate in known:
        if keyword(candidate) == keyword(name):
            return known[candidate]
    raise BoarddError(unknown(kind, name, known))


def _list_plugins(plugins: Mapping[str, type], more: str) -> None:
    width = max(map(len, plugins), default=0)
    for name in plugins:
        try:
            summary = summary_of(plugins[name])
        except BoarddError as error:
            summary = str(error)
        print(f"{name:<{width}}  {summary}")
    print(f"\n{more}")


def _print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(Column(headings[0], no_wrap=True), *headings[1:], box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    console.print()
    console.print(table)
