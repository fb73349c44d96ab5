"""The terminal says what the game says."""

import os
import subprocess

import pytest

from boardd.cli.play.scoreboard import console, scoreboard
from boardd.plugins import GAMES
from tests.rigs.daemon import BOARDD, boardd, environment
from tests.rigs.play import Play


def drawn(state):
    with console.capture() as capture:
        console.print(scoreboard(state))
    return " ".join(capture.get().replace("│", " ").split())


@pytest.mark.parametrize("game", GAMES)
def test_each_game_shows_its_prompt_recap_and_help(game):
    play = Play(game)
    for _ in range(4):
        state = play.throw("next" if play.phase == "deciding" else "T20").state
        said = [state["prompt"], state["recap"], *(each["help"] for each in state["actions"])]
        assert [line for line in said if line and line not in drawn(state)] == []


def test_a_state_that_was_stored_without_them_is_still_drawn():
    state = Play("football", first=0).state
    del state["prompt"], state["recap"], state["zones"], state["ready"]
    for action in state["actions"]:
        del action["help"]
    assert "Ann is up." in drawn(state)
    assert state["actions"][0]["name"] in drawn(state)


def test_play_offers_repairs_lists_games_and_asks_before_deleting_one(den):
    def type_at_a_terminal(*lines):
        keyboard, terminal = os.openpty()
        os.write(keyboard, "\n".join([*lines, "quit\n"]).encode())
        command, env = [BOARDD, "play", "-c", den.daemon.config], environment(den.daemon.home)
        result = subprocess.run(command, stdin=terminal, capture_output=True, text=True, env=env)
        os.close(keyboard), os.close(terminal)
        return result

    den.start(start=180)
    den.throw("T20 T20 T20")
    den.start()
    den.throw("S1 S2 S3")
    game_id = den.scores(495, 501)["game_id"]
    discard = f"discard {game_id}"
    result = type_at_a_terminal(
        "insert 1 t20", "abort", discard, "", "unfinished", discard, "y", "unfinished"
    )
    assert "Change dart 1 from 1 to treble 20: correct 1 T20\n" in result.stderr
    assert ": insert 1 T20 reassign=true\n" in result.stderr
    _, kept, deleted = result.stdout.split("It cannot be brought back.")
    assert "x01: Ann 495, Bo 501" in kept
    assert "There is no unfinished game." in deleted
    stats = boardd(den.daemon.home, "stats", "Ann", "-c", den.daemon.config)
    assert "Ton 80 (1)" in stats.stdout
