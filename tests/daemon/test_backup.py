import stat

import pytest

from tests.rigs.daemon import boardd


def test_a_backup_made_during_play_restores_with_its_undo(wired, cable, home):
    den = wired()
    daemon = den.daemon
    den.start(start=100_000, players=["Ann"])
    den.throw("S1 S1")
    with daemon.running("backup", "copy") as backup:
        while backup.poll() is None:
            cable.say("S1")
            den.send("darts")
    assert backup.returncode == 0
    assert stat.S_IMODE((home / "copy").stat().st_mode) == 0o600
    den.start("cricket")
    assert "already using" in boardd(home, "restore", "copy", "-c", daemon.config).stderr
    daemon.kill()

    assert boardd(home, "restore", "copy", "-c", daemon.config).returncode == 0
    assert (home / "data/before-restore-1/boardd.sqlite3-wal").exists()
    shown = den.all("state")
    daemon.start()
    state = den.state(game="x01")
    assert state | {"seq": 0} in [each | {"seq": 0} for each in shown]
    assert state["seq"] > shown[-1]["seq"]
    den.do("undo")
    assert den.scores(state["sides"][0]["score"] + 1)


@pytest.mark.parametrize("content", [b"", b"hello" * 500, None])
def test_a_bad_backup_changes_nothing(den, home, content):
    den.start()
    config = ("-c", den.daemon.config)
    assert boardd(home, "backup", "copy", *config).returncode == 0
    assert "exists already" in boardd(home, "backup", "copy", *config).stderr
    assert "cannot write absent/" in boardd(home, "backup", "absent/", *config).stderr
    den.daemon.stop()
    good = (home / "copy").read_bytes()
    (home / "copy").write_bytes(good[:9000] if content is None else content)
    before = den.daemon.database.read_bytes()
    result = boardd(home, "restore", "copy", *config)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert den.daemon.database.read_bytes() == before
