"""`boardd doctor` prints what each check finds."""

import logging
import os
import pwd
from contextlib import suppress
from functools import cache
from pathlib import Path

from boardd.cli.remote import Remote
from boardd.config.board_setup import set_up_boards
from boardd.config.config import Config
from boardd.config.merging import known_boards
from boardd.journal.database import JournalError, locked
from boardd.journal.notices import dismiss_damage
from boardd.protocol.errors import BoarddError
from boardd.protocol.status import Status
from boardd.setup.doctor import examine


def run_doctor(config_file: Path | None, dismiss: bool = False) -> bool:
    logging.disable(logging.WARNING)
    try:
        config = known_boards(Config.load(config_file))
        _become_the_daemons_user(config.data_dir)
        set_up_boards(config)
    except BoarddError as error:
        print(f"FAIL  configuration: {error}\n\nPut that right, and run this again.")
        return False
    if dismiss:
        # If the notice stays, the checks say so, and why the folder cannot be written.
        with suppress(OSError):
            dismiss_damage(config.data_dir)

    # Several checks ask about each board, and each question takes a connection to the broker.
    @cache
    def status_of(board: str) -> Status | None:
        return Remote(config.mqtt, board).own_status(config.data_dir)

    failures = 0
    for finding in examine(config, status_of if _is_running(config.data_dir) else None):
        print(f"{'ok  ' if finding.ok else 'FAIL'}  {finding.check}: {finding.text}", flush=True)
        failures += not finding.ok
    print(f"\n{failures} to put right." if failures else "\nAll is well.")
    return not failures


def _become_the_daemons_user(data_dir: Path) -> None:
    """Drop from root to the owner of `data_dir`, as root would pass every check of access."""
    with suppress(OSError, KeyError):
        if os.geteuid() == 0 and (user := pwd.getpwuid(data_dir.stat().st_uid)).pw_uid:
            os.initgroups(user.pw_name, user.pw_gid)
            os.setgid(user.pw_gid)
            os.setuid(user.pw_uid)


def _is_running(data_dir: Path) -> bool:
    try:
        if data_dir.exists():
            with locked(data_dir):
                pass
    except JournalError:
        return True
    except OSError:
        pass
    return False
