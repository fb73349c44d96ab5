import json
import lzma
import sqlite3
from contextlib import closing

import pytest

from boardd.config.config import Config
from boardd.journal.database import open_database
from boardd.journal.numbers import read_numbers
from boardd.journal.store import Store
from boardd.protocol.errors import BoarddError
from boardd.records.schema import create_tables
from boardd.storage import restore as restoring
from boardd.storage.backups import write_backup
from boardd.storage.staging import stage
from tests.rigs.daemon import ROOT

DEN = {"driver": "lines", "port": "/dev/serial/by-id/unplugged"}


@pytest.fixture
def config(home):
    with open_database(home / "today") as database:
        create_tables(Store(database))
    return Config.model_validate({"data_dir": str(home / "today")})


def keep(folder, **boards):
    (folder / "settings.json").write_text(json.dumps({"boards": boards}))


def backup_of(config, script=""):
    write_backup(config.data_dir, path := config.data_dir.parent / "copy")
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)
    return path


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("PRAGMA user_version = 99", "from a newer boardd"),
        ("PRAGMA application_id = 7", "not a boardd backup"),
        ("DROP TABLE stuck", "it has no column stuck"),
        ("DELETE FROM daemon", "damaged"),
        ("CREATE TRIGGER t BEFORE INSERT ON entries BEGIN SELECT raise(ABORT, 'no'); END", "trig"),
        (
            "INSERT INTO games (board, id) VALUES ('den', 1);"
            "INSERT INTO entries VALUES ('den', 1, 1, 1, 1, NULL, '{}', '', 0)",
            "damaged",
        ),
    ],
)
def test_a_backup_on_which_the_daemon_could_not_run_is_refused(config, home, script, words):
    with pytest.raises(BoarddError, match=words):
        stage(config, backup_of(config, script), home / "staged")
    assert not (home / "staged").exists()


def test_a_journal_of_version_4_is_taken_and_leaves_todays_settings(config, home):
    packed = (ROOT / "tests/records/version_4/boardd.sqlite3.xz").read_bytes()
    (home / "old").write_bytes(lzma.decompress(packed))
    keep(config.data_dir, den=DEN)
    staged, _ = restoring.restore(config, home / "old")
    assert (staged.contents.matches > 0, staged.boards) == (True, None)
    assert "unplugged" in (config.data_dir / "settings.json").read_text()


def test_a_backups_settings_name_no_file(config, home):
    (home / "private").touch()
    keep(config.data_dir, den=DEN | {"port": f"/dev/..{home}/private"})
    script = "INSERT INTO attached_files VALUES ('../../escaped', 'x'), ('tokens.json', '{}')"
    staged, _ = restoring.restore(config, backup_of(config, script))
    assert (staged.boards, "is not a device" in staged.settings_fault) == (None, True)
    assert not [*home.rglob("escaped"), *home.rglob("tokens.json")]


def test_settings_without_which_the_daemon_would_not_start_stay(config, home):
    keep(config.data_dir)
    needs_a_driver = config.model_copy(update={"boards": {"den": {"repeat_ms": 5}}})
    staged = stage(needs_a_driver, backup_of(config), home / "staged")
    assert (staged.boards, "`driver`" in staged.settings_fault) == (None, True)


@pytest.mark.parametrize("step", ["set_aside", "use_replacement", "replace_whole"])
def test_a_restore_that_a_crash_cuts_short_is_finished_at_the_next_start(
    config, data, monkeypatch, step
):
    keep(config.data_dir, den=DEN)
    (config.data_dir / "map-den-0.lines.csv").write_text("the backup's")
    keep(data, bar=DEN)
    before = read_numbers(data).boards["den"].seq
    stage(config, backup_of(config), data / "staged")
    restoring.ask_for_restore(data, data / "staged")

    def crash(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(restoring, step, crash)
    with pytest.raises(KeyboardInterrupt):
        restoring.restore_if_due(data)
    monkeypatch.undo()
    restoring.restore_if_due(data)

    with open_database(data) as database:
        assert database.execute("SELECT count(*) FROM games").fetchone() == (0,)
        assert Store(database).head("den").seq == read_numbers(data).boards["den"].seq > before
    assert list(json.loads((data / "settings.json").read_text())["boards"]) == ["den"]
    assert (data / "map-den-0.lines.csv").read_text() == "the backup's"
    kept = {path.name: path for path in data.glob("before-restore-*/*")}
    assert "bar" in kept["settings.json"].read_text()
    assert "boardd.sqlite3" in kept
    assert not restoring.is_restore_due(data)
