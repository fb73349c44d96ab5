"""Lays the configuration file's boards over the stored ones. The file wins, key by key."""

import logging
from collections.abc import Mapping
from typing import Any

from boardd.config.board_setup import set_up_board
from boardd.config.config import LONE_BOARD, Config
from boardd.config.play_settings import PlaySettings
from boardd.config.stored import Stored, Table, read_stored, table_named
from boardd.config.table_keys import (
    DEVICE_KEYS,
    fields_of,
    flattened,
    is_file_only,
    nested,
    overlaps,
)
from boardd.plugins import DRIVERS
from boardd.protocol.errors import BoarddError, closest
from boardd.protocol.models import identifier, keyword, name_key

log = logging.getLogger(__name__)


def known_boards(config: Config) -> Config:
    """Return the configuration with its data folder's settings. Their faults are only logged."""
    merged = merge(config, *load_stored(config))
    for fault in merged.stored_faults:
        log.warning("%s", fault)
    return merged


def load_stored(config: Config) -> tuple[Stored, list[str]]:
    """Return the stored settings, or none with the reason why they cannot be read."""
    try:
        stored = read_stored(config.data_dir)
    except BoarddError as error:
        return Stored(), [f"{error}; the boards and settings that the page kept are left out"]
    if stored.found and any(map(family_of, config.boards_in_file.values())):
        stored = stored.with_table(stored.found, {}).model_copy(update={"found": None})
    return stored, []


def shares_records(config: Config, stored: Stored) -> bool:
    return stored.shares_records if config.sharing.enabled is None else config.sharing.enabled


def merge(config: Config, stored: Stored, faults: list[str]) -> Config:
    """Return the configuration with all of the stored settings that can be used."""
    in_file, faults = config.boards_in_file, list(faults)
    names = [*in_file, *(name for name in stored.boards if not table_named(in_file, name))]
    boards, lone, has_kept_any = {}, {}, bool(faults) or stored != Stored()
    for name in names:
        table = in_file.get(name, {})
        if kept := stored.table_of(name):
            table = _usable_table(config, name, table, kept, faults)
        if family_of(table):
            boards[name] = table
        elif name in in_file and _is_a_mistake(in_file[name], has_kept_any):
            boards[name] = in_file[name]  # Setting it up will say what it lacks.
        elif name_key(name) == LONE_BOARD and (
            name not in in_file or _is_a_supplement(in_file[name])
        ):
            lone = table
        elif name in in_file:
            faults.append(f"{config.file}: boards.{name} has no `driver`, so it is left out")
    return config.with_boards(boards, lone, faults)


def family_of(table: Mapping[str, Any]) -> str | None:
    given = [value for key, value in table.items() if identifier(key) == "driver"]
    return str(keyword(given[0])) if given else None


def laid_over(in_file: Table, kept: Table) -> Table:
    """Return the file's table, with each kept value for which it has none of its own."""
    table = dict(in_file)
    spelt = {identifier(key): key for key in in_file}
    names_a_device = any(key in spelt for key in DEVICE_KEYS)
    for key, value in kept.items():
        if key not in spelt and not (names_a_device and key in DEVICE_KEYS):
            table[key] = value
        elif isinstance(value, dict) and isinstance(own := in_file.get(spelt.get(key, "")), dict):
            table[spelt[key]] = laid_over(own, value)
    return table


def allowed_part(kept: Table, family: str) -> Table:
    """Return what the page could have set for this family. A restored file may hold more."""
    places = [
        place
        for place, field in fields_of(family).items()
        if place[0] in DEVICE_KEYS or not is_file_only(field)
    ]
    return nested(
        {
            place: value
            for place, value in flattened(kept).items()
            if place == ("driver",)
            or any(overlaps(place, each) and len(place) >= len(each) for each in places)
        }
    )


def _usable_table(config: Config, name: str, own: Table, kept: Table, faults: list[str]) -> Table:
    """If the kept settings do not work, try their device alone, and then do without them."""
    family = family_of(own) or family_of(kept) or "manual"
    device = {key: value for key, value in kept.items() if key in ("driver", *DEVICE_KEYS)}
    causes = []
    for attempt in (kept, device):
        try:
            table = laid_over(own, allowed_part(attempt, family) if family in DRIVERS else attempt)
            set_up_board(config, name, table if family_of(table) else table | {"driver": family})
            break
        except (BoarddError, TypeError) as error:
            causes.append(str(error).removeprefix(f"{config.file}: "))
    else:
        table = own
    faults += [f"the settings that the page kept are left out: {cause}" for cause in causes[:1]]
    return table


def _is_a_mistake(table: Table, has_kept_any: bool) -> bool:
    """A table with no `driver` may be for a board that the page added, and has lost or removed."""
    may_be_the_pages = has_kept_any and bool(table) and not closest("driver", table)
    return not (may_be_the_pages or _is_a_supplement(table))


def _is_a_supplement(table: Table) -> bool:
    """A table with no `driver` may add to the settings of a board that the page has added."""
    return bool(table) and all(identifier(key) in PlaySettings.model_fields for key in table)
