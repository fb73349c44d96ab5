import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.faults.bad_blocks import evening_folder
from tests.records.conftest import club  # noqa: F401


@pytest.fixture(scope="session")
def evening():
    """The data folder of a daemon that was killed after 24 games. Tests only copy it."""
    with ExitStack() as stack:
        yield evening_folder(stack)


@pytest.fixture
def data(evening, home):
    return shutil.copytree(evening, home / "data")


@pytest.fixture
def stick(cleanup):
    """A folder on another file system than the data's."""
    return Path(cleanup.enter_context(tempfile.TemporaryDirectory(dir="/dev/shm")))
