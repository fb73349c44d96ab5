"""Opens the records for a command, whether or not a daemon is running."""

from collections.abc import Iterator
from contextlib import contextmanager

from boardd.config.config import Config
from boardd.journal.database import open_shared
from boardd.journal.store import Store
from boardd.records.filing import Failed, file_all
from boardd.records.schema import create_tables


@contextmanager
def open_records(config: Config) -> Iterator[Store]:
    """Yield the store, after filing any finished games that no daemon has filed yet."""
    with open_shared(config.data_dir) as database:
        store = Store(database)
        create_tables(store)
        for _ in file_all(store, Failed(), with_version_4=False):
            pass
        yield store
