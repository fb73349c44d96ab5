import signal
import subprocess

import pytest

from boardd.cli.play.typed import read_line
from boardd.plugins import GAMES
from boardd.protocol.commands import build_command
from boardd.protocol.errors import BoarddError
from tests.rigs.daemon import BOARDD, boardd, environment
from tests.rigs.play import Play
from tests.rigs.waiting import free_port, until


@pytest.mark.parametrize(
    ("line", "commands"),
    [
        ("T 20, 5 bull", [{"type": "dart", "segment": s} for s in ("T20", "S5", "DB")]),
        ("Split-Turn 7", [{"type": "split_turn", "dart": "7"}]),
        ('{"type": "undo"}', [{"type": "undo"}]),
        ("  ", []),
    ],
)
def test_typed_lines_become_commands(line, commands):
    assert read_line(line, dict) == commands


@pytest.mark.parametrize(
    ("game", "options", "lines", "scores"),
    [
        ("gg", {}, "measure 6.2 off_board; Declare round-half; use round_half; lock", [33.5, 0]),
        ("gg", {}, "measure inches=6; next", [6, 0]),
        ("football", {"first": 0}, "target field 40; timeout bo; target touchdown", [6, 0]),
        ("popdarts", {}, "extra_rule 10 steps, back; score_round ann closest kiss, 1 on=0", [0, 4]),
        ("popdarts", {"format": "board-play"}, "instant_win Ann; score_round Bo zone=6", [0, 6]),
    ],
)
def test_entered_games_can_be_typed(game, options, lines, scores):
    play = Play(game, input="entered", **options)
    for line in lines.split(";"):
        [command] = read_line(line, lambda: play.state)
        play.apply(build_command(command))
    assert play.scores == scores


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_the_demo_plays_each_game_to_its_end_and_shows_it_whole(game, home):
    arguments = "--once", "--interval", 0, "--game", game, "--port", free_port()
    result = boardd(home, "demo", *arguments, COLUMNS="80")
    assert (result.returncode, result.stderr) == (0, "")
    assert "start a rematch" in result.stdout
    assert "…" not in result.stdout


def test_a_typed_start_has_names_teams_and_options():
    [start] = read_line('start x01 O\'Neil+Cy "Mary Ann" out=double legs=3', dict)
    assert [(player["name"], player["team"]) for player in start["players"]] == [
        ("O'Neil", "O'Neil+Cy"),
        ("Cy", "O'Neil+Cy"),
        ("Mary Ann", None),
    ]
    assert start["options"] == {"out": "double", "legs": 3}


def test_one_bad_dart_sends_none_of_its_line():
    with pytest.raises(BoarddError, match="'t21' is not a segment"):
        read_line("t20 t21", dict)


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
    odd = boardd(home, "play", "--url", broker.url, stdin='{"type": "next", "id": 1.5}')
    assert "id must be text" in odd.stderr
    wrong = boardd(home, "play", "--url", broker.url, "--board", "dem")
    assert "did you mean 'den'" in wrong.stderr


def test_play_without_a_broker_says_so(home):
    result = boardd(home, "play", "--url", f"mqtt://127.0.0.1:{free_port()}")
    assert (result.returncode, "is `boardd run` running?" in result.stderr) == (1, True)


def test_watch_follows_the_game_and_warns_when_the_daemon_goes(den, home, cleanup):
    screen = home / "screen"
    command = [BOARDD, "watch", "--config", den.daemon.config]
    with screen.open("w") as output:
        # A shell's background job ignores Ctrl-C, and would pass that on.
        hears_ctrl_c = ["env", "--default-signal=INT", *command]
        watch = subprocess.Popen(hears_ctrl_c, stdout=output, env=environment(home))
    cleanup.callback(watch.kill)
    den.client.mqtt.publish("boardd/den/state", "hello", retain=True)
    until(lambda: "╭" in screen.read_text() or "Waiting" in screen.read_text())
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


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("x01 Ann+Cy Bo+Di freeze", {"freeze": True}),
        ("cricket Ann Bo variant = cut-throat legs =2", {"variant": "cut-throat", "legs": 2}),
        ("fight Ann Bo numbers = [20, 5] legs= 2", {"numbers": [20, 5], "legs": 2}),
        ("popdarts Ann+Cy Bo+Di first=di", {"first": 1}),
        ("around-the-clock Ann Freeze ring=Treble", {"ring": "triple"}),
    ],
)
def test_options_can_be_typed_as_people_write_them(line, options):
    [start] = read_line(f"start {line}", dict)
    play = Play("x01")
    play.apply(build_command(start))
    assert options.items() <= play.state["options"].items()
    assert len(play.scores) == 2
