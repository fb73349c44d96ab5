"""A received match is kept twice, like any other."""

import pytest

from boardd.records.copies import match_files, read_match
from tests.rigs.competitions import Desk
from tests.rigs.sharing import shared_records
from tests.rigs.waiting import until
from tests.storage.test_backups import IMPATIENT

GAME = {"type": "start", "game": "x01", "players": ["Ann", "Bo"], "options": {"start": 60}}


@pytest.mark.slow
def test_an_idle_daemon_copies_received_matches_and_rebuilds_from_them(launch, launch_another):
    desk, idle = Desk(launch()), launch_another({"shed": {"driver": "manual"}}, program=IMPATIENT)

    def finished_copies():
        return sum(
            read_match(each).record["finished"] for each in match_files(idle.database.parent)
        )

    # Only the first match brings new players, which are a reason of their own to copy.
    for command, count in ((GAME, 1), (GAME, 2), ("undo", 1)):
        desk.at("den", command, *(["T20"] if command is GAME else []))
        until(lambda count=count: finished_copies() == count)

    before = shared_records(idle)
    desk.daemon.kill()
    idle.kill()
    for file in idle.database.parent.glob("boardd.sqlite3*"):
        file.unlink()
    for backup in idle.database.parent.glob("backups/*"):
        backup.unlink()
    idle.start_again()
    assert shared_records(idle) == before
