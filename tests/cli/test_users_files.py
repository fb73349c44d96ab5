import json

import pytest

from tests.rigs.daemon import boardd


@pytest.mark.parametrize("encoding", ["ascii", "latin-1"])
def test_any_name_is_printed_whatever_the_locale(home, encoding):
    start = {"type": "start", "game": "x01", "players": ["Łukasz", "José"]}
    result = boardd(home, "replay", "-", stdin=json.dumps(start), PYTHONIOENCODING=encoding)
    assert (result.returncode, result.stderr) == (0, "")
    assert "Łukasz" in result.stdout


def test_a_lone_carriage_return_ends_a_scripts_line(den):
    script = "start x01 Ann Bo\rt20 s5\r"
    assert not boardd(den.daemon.home, "play", "-c", den.daemon.config, stdin=script).returncode
    den.scores(436, 501)


def test_a_recordings_bad_settings_are_not_blamed_on_the_configuration(home):
    heading = {"recording": 1, "boardd": "0", "driver": "lines.", "settings": {}, "map": {}}
    result = boardd(home, "playback", "-", stdin=json.dumps(heading))
    assert result.returncode == 1
    assert "did you mean 'lines'" in result.stderr
    assert "boardd.toml" not in result.stderr
