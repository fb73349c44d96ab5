"""Opens the records for a command, whether or not a daemon is running."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from boardd.config.config import Config
from boardd.journal.database import JournalDamaged, open_shared
from boardd.journal.store import Store
from boardd.records.filing import Failed, file_all
from boardd.records.schema import create_tables
from boardd.storage.repair import repair_for_a_command

T = TypeVar("T")


def repair_and_tell(config: Config, check_whole: bool) -> None:
    """The log's lines about a repair go to standard error."""
    logging.basicConfig(format="boardd: %(message)s")
    repair_for_a_command(config, check_whole)


def with_records(config: Config, work: Callable[[Store], T]) -> T:
    """Try again after a repair if the work meets damage, which a large journal's check can miss."""
    with suppress(JournalDamaged), open_records(config) as store:
        return work(store)
    with open_records(config, check_whole=True) as store:
        return work(store)


@contextmanager
def open_records(config: Config, check_whole: bool = False) -> Iterator[Store]:
    """Yield the store, after any repair, and after filing the games that no daemon has filed."""
    repair_and_tell(config, check_whole)
    with open_shared(config.data_dir) as database:
        store = Store(database)
        create_tables(store)
        for _ in file_all(store, Failed(), with_version_4=False):
            pass
        yield store
