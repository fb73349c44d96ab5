"""The temporary folder of `boardd demo`, by which `boardd pair` finds a demo that is running."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from boardd.config.config import Config
from boardd.protocol.errors import ConfigError
from boardd.system.markers import folder_id, is_marked, page_marker

CONFIG_NAME = "boardd.toml"


@contextmanager
def demo_folder(listen: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=_prefix()) as folder:
        Path(folder, CONFIG_NAME).write_text(f'data_dir = "."\n[web]\nlisten = "{listen}"\n')
        yield Path(folder)


def running_demo() -> Config | None:
    """Return the folder and the page's address of this user's demo."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_prefix()}*"):
        with suppress(OSError, ConfigError):
            # Anyone can make a folder here, and a demo that was killed leaves its own behind.
            if folder.lstat().st_uid == os.geteuid():
                demo = Config.load(folder / CONFIG_NAME)
                if is_marked(page_marker(demo.data_dir, demo.web.port)):
                    return demo
    return None


def _prefix() -> str:
    return f"boardd-demo-{folder_id(Path.home())}-"
