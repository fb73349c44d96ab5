"""Searches for the owner's page, which can then name a device only by the id that it was given."""

import asyncio
import hashlib
import json
from typing import Any

from boardd.config.stored import Table
from boardd.config.table_keys import DEVICE_KEYS
from boardd.drivers.discovery import Candidate
from boardd.drivers.driver import Driver
from boardd.plugins import DRIVERS, summary_of
from boardd.protocol.errors import BoarddError, Refusal, quoted, unknown
from boardd.protocol.models import Json
from boardd.setup.boards import BoardManager
from boardd.setup.scan import TRANSPORTS, configured_as, families_for, search

# A board may not connect until these are right, so they are asked for when it is added.
CONNECTION_KEYS = ("baud", "host", "url")


class DeviceSearch:
    def __init__(self, manager: BoardManager) -> None:
        self._manager = manager
        self._found: dict[str, dict[str, Candidate]] = {}  # Each transport's latest, by id.

    async def families(self) -> Json:
        """Describe each family, with the settings to ask for when one of its boards is added."""
        families = await asyncio.to_thread(DRIVERS.map_working, _describe_family)
        return {"families": families, "without_a_device": families_for({})}

    async def search(self, transport: str) -> Json:
        if transport not in TRANSPORTS:
            raise Refusal(unknown("transport", transport, TRANSPORTS), "invalid")
        try:
            found = {_id_of(each): each for each in await search(transport)}
        except BoarddError as error:
            return {"found": [], "problem": str(error)}
        self._found[transport] = found
        devices = [
            {
                "id": key,
                "label": each.label,
                "driver": each.table["driver"],
                "families": await asyncio.to_thread(families_for, each.table),
                "could_be_anything": each.could_be_anything,
                "added_as": configured_as(self._tables_in_use(), each),
            }
            for key, each in found.items()
        ]
        return {"found": devices}

    async def table_for(self, found: str | None, driver: str, board: str | None) -> Table:
        """Return the table of a device, or of none, for a new board or else for `board`."""
        table = {}
        if found is not None:
            devices = {key: each for some in self._found.values() for key, each in some.items()}
            if found not in devices:
                raise Refusal("the search has not found that device; search again", "invalid")
            others = {name: each for name, each in self._tables_in_use().items() if name != board}
            if name := configured_as(others, devices[found]):
                raise Refusal(f"that device has been added already, as {quoted(name)}", "conflict")
            table = devices[found].table
        if driver not in (fitting := await asyncio.to_thread(families_for, table)):
            raise Refusal(unknown("driver", driver, fitting), "invalid", field="driver")
        return table | {"driver": driver}

    def _tables_in_use(self) -> dict[str, Table]:
        """A Bluetooth board that was given no address may have chosen one by now."""
        chosen = {
            board.name: {"address": board.status.address}
            for board in self._manager.boards
            if board.status.address
        }
        tables = self._manager.config.boards
        return {name: table | chosen.get(name, {}) for name, table in tables.items()}


def _describe_family(name: str, kind: type[Driver[Any]]) -> Json:
    schema = kind.settings_model.model_json_schema()
    needed = {*schema.get("required", ()), *CONNECTION_KEYS} - {*DEVICE_KEYS}
    asked = {key: each for key, each in schema["properties"].items() if key in needed}
    return {"summary": summary_of(kind), "schema": schema | {"properties": asked}}


def _id_of(candidate: Candidate) -> str:
    return hashlib.sha256(json.dumps(candidate.table).encode()).hexdigest()[:16]
