"""Makes a backup to download, and stages one to restore, while the daemon plays."""

import asyncio
import os
import secrets
import shutil
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple

from boardd.config.config import Config
from boardd.journal.checksummed import make_folder
from boardd.journal.database import FILE_NAME, JournalError
from boardd.journal.replacing import unused_folder
from boardd.protocol.errors import BoarddError, Refusal
from boardd.storage.backups import backups_in, require_room, write_backup
from boardd.storage.restore import SET_ASIDE, ask_for_restore, is_restore_due
from boardd.storage.second_folder import mounted_backup_dir
from boardd.storage.staging import Staged, check_header, stage
from boardd.system.child import call_in_child

FOLDER = "transfers"
LARGEST_UPLOAD_BYTES = 4_000_000_000
# A Pi needs minutes to check a long journal on its card.
CHECK_SECONDS = 1800
# A staged backup takes room, so it waits no longer than this for the owner's yes.
CONFIRM_SECONDS = 900
DRIVE_SECONDS = 3

Kind = Literal["automatic", "before_restore", "second_drive"]


class Copy(NamedTuple):
    path: Path
    kind: Kind
    time: float
    size: int


class Transfers:
    """It does one thing at a time, in a folder of its own in which it leaves nothing behind."""

    def __init__(self, config: Config) -> None:
        self._data_dir = config.data_dir.absolute()
        self._config = config
        self._folder = self._data_dir / FOLDER
        self._is_busy = False
        self._ticket: str | None = None
        self._expiry: asyncio.TimerHandle | None = None
        self._on_the_drive: asyncio.Future[dict[str, Copy]] | None = None
        self._emptied = self._remove(self._folder)

    async def copies(self) -> dict[str, Copy]:
        """Return boardd's own copies by their ids. Only these can be named for a restore."""
        found = await asyncio.to_thread(_copies_in, self._data_dir)
        if self._config.backup_dir:
            # A stick can hang for good, and must then keep only one thread waiting.
            if not self._on_the_drive or self._on_the_drive.done():
                look = asyncio.to_thread(_copies_on_the_drive, self._config)
                self._on_the_drive = asyncio.ensure_future(look)
            if (await asyncio.wait([self._on_the_drive], timeout=DRIVE_SECONDS))[0]:
                found |= self._on_the_drive.result()
        return found

    async def new_backup(self) -> BinaryIO:
        """Return an open file that has no name, so its room is freed when it is closed."""
        is_cancelled = threading.Event()

        def give_up_if_cancelled() -> None:
            if is_cancelled.is_set():
                raise JournalError("the daemon is stopping")

        def write() -> BinaryIO:
            size = sum(each.stat().st_size for each in self._data_dir.glob(f"{FILE_NAME}*"))
            require_room(self._data_dir, size, "a backup")
            path = make_folder(self._folder) / "download.sqlite3"
            write_backup(self._data_dir, path, give_up_if_cancelled)
            file = path.open("rb")
            path.unlink()
            return file

        async with self._turn():
            try:
                return await asyncio.to_thread(write)
            finally:
                is_cancelled.set()

    async def check_upload(self, header: bytes, size: int) -> None:
        if size > LARGEST_UPLOAD_BYTES:
            most = LARGEST_UPLOAD_BYTES // 10**9
            raise Refusal(f"the page takes a backup of at most {most} GB", "too_large")
        try:
            await asyncio.to_thread(check_header, header, size, self._data_dir)
        except (BoarddError, OSError) as error:
            raise Refusal(str(error), "invalid") from None

    async def stage_upload(
        self, config: Config, pieces: AsyncIterator[bytes]
    ) -> tuple[str, Staged]:
        """Return the ticket for `confirm`, and what the backup holds."""
        async with self._turn():
            path = await self._fresh_staging() / FILE_NAME
            with await asyncio.to_thread(path.open, "wb") as file:
                async for piece in pieces:
                    await asyncio.to_thread(_write_through, file, piece)
            return await self._stage(config, path)

    async def stage_copy(self, config: Config, copy_id: str) -> tuple[str, Staged]:
        async with self._turn():
            if not (copy := (await self.copies()).get(copy_id)):
                raise Refusal("that backup is no longer there; choose another", "invalid")
            await self._fresh_staging()
            return await self._stage(config, copy.path)

    async def confirm(self, ticket: str) -> str:
        """Have the daemon restore it. Return the id that today's journal will have as a copy."""
        async with self._turn():
            if ticket != self._ticket:
                raise Refusal("that backup is no longer waiting; choose it again", "stale")
            self._ticket = None
            aside = await asyncio.to_thread(unused_folder, self._data_dir, SET_ASIDE)
            await asyncio.to_thread(ask_for_restore, self._data_dir, self._staging)
            return f"{aside.name}/{FILE_NAME}"

    def cancel(self, ticket: str) -> None:
        if ticket == self._ticket:
            self._discard()

    @property
    def _staging(self) -> Path:
        return self._folder / "staged"

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        if self._is_busy or is_restore_due(self._data_dir):
            raise Refusal("another backup or restore is under way; try again after it", "busy")
        self._is_busy = True
        try:
            await self._emptied
            yield
        except Refusal:
            raise
        except (BoarddError, OSError) as error:
            raise Refusal(str(error), "invalid") from None
        finally:
            self._is_busy = False
            if not self._ticket and not is_restore_due(self._data_dir):
                self._discard()

    async def _fresh_staging(self) -> Path:
        self._discard()
        await self._emptied
        return await asyncio.to_thread(lambda: make_folder(make_folder(self._folder) / "staged"))

    async def _stage(self, config: Config, backup: Path) -> tuple[str, Staged]:
        staged = await call_in_child(partial(stage, config, backup, self._staging), CHECK_SECONDS)
        ticket = self._ticket = secrets.token_hex(8)
        self._expiry = asyncio.get_running_loop().call_later(CONFIRM_SECONDS, self.cancel, ticket)
        return ticket, staged

    def _discard(self) -> None:
        if self._expiry:
            self._expiry.cancel()
        self._ticket, self._emptied = None, self._remove(self._staging)

    def _remove(self, folder: Path) -> asyncio.Future[None]:
        remove = partial(shutil.rmtree, folder, ignore_errors=True)
        return asyncio.get_running_loop().run_in_executor(None, remove)


def _write_through(file: BinaryIO, piece: bytes) -> None:
    """One long flush at the end would hold up a dart's own flush."""
    file.write(piece)
    file.flush()
    os.fdatasync(file.fileno())


def _copies_in(data_dir: Path) -> dict[str, Copy]:
    """A restore sets the journal aside together with its backups, so those are listed too."""
    asides = list(data_dir.glob(f"{SET_ASIDE}-*"))
    automatic = [path for folder in (data_dir, *asides) for path in backups_in(folder)]
    replaced = [folder / FILE_NAME for folder in asides]
    return _listed(data_dir, automatic, "automatic") | _listed(data_dir, replaced, "before_restore")


def _copies_on_the_drive(config: Config) -> dict[str, Copy]:
    with suppress(JournalError, OSError):
        drive = mounted_backup_dir(config)
        paths = [path for folder in drive.glob("boardd-*") for path in backups_in(folder)]
        return _listed(drive, paths, "second_drive")
    return {}


def _listed(root: Path, paths: list[Path], kind: Kind) -> dict[str, Copy]:
    copies = {}
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            copies[str(path.relative_to(root))] = Copy(path, kind, status.st_mtime, status.st_size)
    return copies
