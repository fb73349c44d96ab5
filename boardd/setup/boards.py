"""Adds, changes and removes the running daemon's boards, and keeps each change."""

import asyncio
import logging
from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter, ValidationError

from boardd.board.board import Board
from boardd.board.running import RunningBoards
from boardd.config.board_setup import BoardSetup, set_up_board
from boardd.config.config import LONE_BOARD, Config
from boardd.config.merging import (
    allowed_part,
    family_of,
    laid_over,
    load_stored,
    merge,
    shares_records,
)
from boardd.config.origins import MOST_ORIGINS
from boardd.config.stored import Stored, Table, stored_map, table_named, write_stored
from boardd.config.table_keys import (
    DEVICE_KEYS,
    Place,
    fields_of,
    flattened,
    is_file_only,
    nested,
    overlaps,
)
from boardd.protocol.errors import BoarddError, ConfigError, Refusal, quoted, unknown
from boardd.protocol.invalid import refusal_for
from boardd.protocol.models import name_key
from boardd.protocol.topics import TopicLevel
from boardd.setup.leases import Leases
from boardd.setup.maps import retire_map

log = logging.getLogger(__name__)

MOST_BOARDS = 32


class BoardManager:
    """Each change is checked, then saved, and only then applied. A refused one changes nothing."""

    def __init__(self, config: Config, boards: RunningBoards) -> None:
        """`config` has the stored settings merged in, and is replaced at each change."""
        self.config = config
        self.boards = boards
        self.stored, _ = load_stored(config)
        self.leases = Leases()
        self.sharing_changed = asyncio.Event()
        self._lock = asyncio.Lock()
        self._mark_the_stand_in()

    @property
    def is_searching(self) -> bool:
        """Whether the daemon should take a lone Bluetooth board, if it sees one."""
        return self.stored.searches and not self.config.boards

    @property
    def shares_records(self) -> bool:
        return shares_records(self.config, self.stored)

    @property
    def framed_by(self) -> list[str]:
        """The sites that may frame the scoreboard: the file's, and then the page's."""
        return [*dict.fromkeys(self.config.web.framed_by + self.stored.framed_by)]

    def board(self, name: str) -> Board:
        if name not in self.boards.by_name:
            raise Refusal(unknown("board", name, self.boards.by_name), "invalid")
        return self.boards.by_name[name]

    def in_file(self, name: str) -> Table:
        return table_named(self.config.boards_in_file, name)

    def why_fixed(self, name: str, family: str, place: Place) -> str | None:
        """Say why the page cannot change one of a board's settings, if it cannot."""
        if any(overlaps(place, each) for each in flattened(self.in_file(name))):
            return "the configuration file sets this, and the file wins"
        if place[0] in DEVICE_KEYS:
            return "this is taken from the device that the search found"
        if is_file_only(fields_of(family)[place]):
            return "only the configuration file can name a file or a command"
        return None

    async def adopt(self, device: Table) -> None:
        """Take a board that the daemon found by itself. It is used even if it cannot be kept."""
        async with self._lock:
            if not self.is_searching:
                return
            stored = self._with_device(LONE_BOARD, device, {})
            stored = stored.model_copy(update={"found": LONE_BOARD})
            try:
                await asyncio.to_thread(write_stored, self.config.data_dir, stored)
            except BoarddError as error:
                log.error("cannot remember the board: %s", error)
            await self._apply(stored)

    async def add(self, typed: str, device: Table, settings: Mapping[str, Any]) -> str:
        """Add a board, and return its name. `device` holds its driver and what a scan found."""
        async with self._lock:
            name = self._free_name(typed)
            stored = self._with_device(name, device, settings)
            await self._keep(stored.model_copy(update={"searches": False}))
            return name

    async def rewire(self, name: str, device: Table, settings: Mapping[str, Any]) -> None:
        """Give a board another device or driver. Its name, its games and its settings stay."""
        async with self._lock:
            self._refuse_if_in_file(name)
            await self._keep(self._with_device(name, device, settings))

    async def change(self, name: str, settings: Mapping[str, Any]) -> None:
        """Change some settings, given by dotted keys. A value of None restores the default."""
        async with self._lock:
            family = self.board(name).hardware.setup.family
            table = self._changed(name, family, self.stored.table_of(name), settings)
            await self._keep(self.stored.with_table(name, table))

    async def remove(self, name: str) -> None:
        async with self._lock:
            self._refuse_if_in_file(name)
            kept_map = stored_map(self.config.data_dir, name, self.board(name).status.driver)
            stored = self.stored.with_table(name, {})
            await self._keep(stored.model_copy(update={"searches": False}))
            await asyncio.to_thread(retire_map, kept_map)

    async def share_records(self, is_wanted: bool) -> None:
        if self.config.sharing.enabled is not None:
            raise Refusal("the configuration file sets this, and the file wins", "forbidden")
        async with self._lock:
            await self._keep(self.stored.model_copy(update={"shares_records": is_wanted}))
            self.sharing_changed.set()

    async def allow_framing(self, site: str, is_allowed: bool) -> None:
        if not is_allowed and site in self.config.web.framed_by:
            raise Refusal("the configuration file lists this site, and the file wins", "forbidden")
        async with self._lock:
            sites = [each for each in self.stored.framed_by if each != site] + [site] * is_allowed
            if len(sites) > MOST_ORIGINS:
                raise Refusal(f"at most {MOST_ORIGINS} sites can be allowed; remove one first")
            await self._keep(self.stored.model_copy(update={"framed_by": sites}))

    def _free_name(self, typed: str) -> str:
        try:
            name: str = TypeAdapter(TopicLevel).validate_python(typed)
        except ValidationError as error:
            # A page would give the name's own first letter a capital.
            fault = str(refusal_for(error, "name")).removeprefix("'Name' ")
            raise Refusal(f"the name {fault}", "invalid", field="name") from None
        if name_key(name) in map(name_key, self.config.boards):
            raise Refusal(
                f"there is a board called {quoted(name)} already", "invalid", field="name"
            )
        if len(self.config.boards) >= MOST_BOARDS:
            raise Refusal(f"the page adds at most {MOST_BOARDS} boards")
        # The file's spelling of a name wins too.
        return next(
            (own for own in self.config.boards_in_file if name_key(own) == name_key(name)), name
        )

    def _refuse_if_in_file(self, name: str) -> None:
        self.board(name)
        if name not in self.config.boards:
            raise Refusal("no board has been added yet")
        if {"driver", *DEVICE_KEYS} & {place[0] for place in flattened(self.in_file(name))}:
            raise Refusal(f"the configuration file sets {quoted(name)} up, and the file wins")

    def _with_device(self, name: str, device: Table, settings: Mapping[str, Any]) -> Stored:
        earlier = self.stored.table_of(name)
        kept = {key: value for key, value in earlier.items() if key not in DEVICE_KEYS}
        table = self._changed(name, device["driver"], kept | device, settings)
        return self.stored.with_table(name, table)

    def _changed(self, name: str, family: str, table: Table, settings: Mapping[str, Any]) -> Table:
        """Return the board's stored table with these changes, or raise `Refusal`."""
        places = {".".join(place): place for place in fields_of(family)}
        values = flattened(allowed_part(table, family))
        for key, value in settings.items():
            if key not in places:
                raise Refusal(unknown("setting", key, places), "invalid", field=key)
            if reason := self.why_fixed(name, family, places[key]):
                raise Refusal(reason, "forbidden", field=key)
            values = {at: each for at, each in values.items() if not overlaps(at, places[key])}
            values |= {} if value is None else {places[key]: value}
        table = nested(values)
        whole = laid_over(self.in_file(name), table)
        try:
            setup = set_up_board(
                self.config, name, whole if family_of(whole) else whole | {"driver": family}
            )
        except ConfigError as error:
            if isinstance(error.__cause__, ValidationError):
                raise refusal_for(error.__cause__) from None
            cause = str(error).removeprefix(f"{self.config.file}: ")
            raise Refusal(cause.removeprefix(f"boards.{name}: "), "invalid") from None
        if any(key.startswith("lights.") for key in settings):
            self._refuse_anothers_lamp(setup)
        return table

    def _refuse_anothers_lamp(self, setup: BoardSetup) -> None:
        for other in self.boards:
            is_another = other.name != setup.name and other.name in self.config.boards
            if is_another and setup.lights.shares_leds_with(other.hardware.setup.lights):
                message = (
                    f"that lamp already shows the game on {quoted(other.name)}; clear it there, "
                    "or give each board its own LEDs"
                )
                raise Refusal(message, "invalid", field="lights.address")

    async def _keep(self, stored: Stored) -> None:
        # A board that the daemon found is the owner's own, once they have changed anything.
        stored = stored.model_copy(update={"found": None})
        try:
            await asyncio.to_thread(write_stored, self.config.data_dir, stored)
        except BoarddError as error:
            raise Refusal(f"nothing was changed: {error}", "internal") from None
        await self._apply(stored)

    async def _apply(self, stored: Stored) -> None:
        self.stored, self.config = stored, merge(self.config, stored, [])
        tables = self.config.served_boards
        for name, table in tables.items():
            setup = set_up_board(self.config, name, table)
            if board := self.boards.by_name.get(name):
                if not board.hardware.is_like(setup):
                    await self.leases.end(name)
                await board.use(setup)
            else:
                self.boards.add(await self.boards.restore_one(setup))
        for board in self.boards:
            if board.name not in tables:
                await self.leases.end(board.name)
                await self.boards.remove(board)
        self._mark_the_stand_in()

    def _mark_the_stand_in(self) -> None:
        for board in self.boards:
            board.hardware.is_stand_in = not self.config.boards
            if not self.is_searching:
                board.hardware.advice = None
            board.report_status()
