import signal
import subprocess

import pytest

from boardd.cli.typed import read_line
from boardd.protocol.errors import BoarddError
from tests.rigs.daemon import BOARDD, boardd, environment
from tests.rigs.waiting import free_port, until


@pytest.mark.parametrize(
    ("line", "commands"),
    [
        ("T 20, 5 bull", [{"type": "dart", "segment": s} for s in ("T20", "S5", "DB")]),
        ("Split-Turn 7", [{"type": "split_turn", "dart": "7"}]),
        ("measure inches=6.5", [{"type": "action", "name": "measure", "inches": 6.5}]),
        ('{"type": "undo"}', [{"type": "undo"}]),
        ("  ", []),
    ],
)
def test_typed_lines_become_commands(line, commands):
    assert read_line(line) == commands


def test_a_typed_start_has_names_teams_and_options():
    [start] = read_line('start x01 O\'Neil+Cy "Mary Ann" out=double legs=3')
    assert [(player["name"], player["team"]) for player in start["players"]] == [
        ("O'Neil", "O'Neil+Cy"),
        ("Cy", "O'Neil+Cy"),
        ("Mary Ann", None),
    ]
    assert start["options"] == {"out": "double", "legs": 3}


def test_one_bad_dart_sends_none_of_its_line():
    with pytest.raises(BoarddError, match="'t21' is not a segment"):
        read_line("t20 t21")


def test_play_starts_a_game_and_sends_what_is_typed(den, home):
    script = "t20 s20\r\n\r\nundo\ncorrect 1 d20\ndarts\n"
    arguments = "cricket", "[b]Ann:smile:", "Bo", "overkill=200", "--config", den.daemon.config
    result = boardd(home, "play", *arguments, stdin=script)
    assert (result.returncode, result.stderr) == (0, "")
    assert "1  D20   [b]Ann:smile:" in result.stdout
    assert "> [b]Ann:smile:      0   X" in result.stdout
    assert den.state(game="cricket")["options"]["overkill"] == 200


def test_play_finds_the_only_board_and_reports_refusals(den, home, broker):
    result = boardd(home, "play", "--url", broker.url, stdin="t20\n")
    assert (result.returncode, result.stderr) == (1, "no game is in play; start one\n")
    wrong = boardd(home, "play", "--url", broker.url, "--board", "dem")
    assert "did you mean 'den'" in wrong.stderr


def test_play_without_a_broker_says_so(home):
    result = boardd(home, "play", "--url", f"mqtt://127.0.0.1:{free_port()}")
    assert (result.returncode, "is `boardd run` running?" in result.stderr) == (1, True)


def test_watch_follows_the_game_and_warns_when_the_daemon_goes(den, home, cleanup):
    screen = home / "screen"
    command = [BOARDD, "watch", "--config", den.daemon.config]
    with screen.open("w") as output:
        watch = subprocess.Popen(command, stdout=output, env=environment(home))
    cleanup.callback(watch.kill)
    den.start(start=100, out="double")
    den.throw("T20")
    until(lambda: "Finish: D20" in screen.read_text(), screen.read_text)
    den.daemon.kill()
    until(lambda: "The daemon is not running" in screen.read_text(), screen.read_text)
    watch.send_signal(signal.SIGINT)
    assert watch.wait() == 0


def test_games_and_drivers_are_listed_with_their_options(home):
    assert "cricket" in boardd(home, "games").stdout
    assert "overkill" in boardd(home, "games", "Cricket").stdout
    assert "granboard" in boardd(home, "drivers").stdout
    assert "vendor_id" in boardd(home, "drivers", "usb-hid").stdout
    assert "did you mean 'lines'" in boardd(home, "drivers", "line").stderr
