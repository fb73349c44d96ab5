"""Long reads of the journal, which hold up neither the event loop nor the saving of darts."""

import asyncio
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from boardd.journal.database import FILE_NAME, connect, is_damage
from boardd.journal.notices import ask_for_repair
from boardd.journal.store import Store

T = TypeVar("T")


async def read(data_dir: Path, query: Callable[[Store], T]) -> T:
    """Run a query on a thread and a connection of its own. It sees the journal at one moment."""

    def run() -> T:
        try:
            with connect(data_dir / FILE_NAME) as database:
                database.execute("BEGIN")
                return query(Store(database))
        except sqlite3.Error as error:
            if is_damage(error):
                ask_for_repair(data_dir, error)
            raise

    return await asyncio.to_thread(run)
