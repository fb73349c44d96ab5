"""What is played."""

from random import Random

from boardd.drivers.codes import word_for
from boardd.drivers.families.simulator import next_signal
from tests.rigs.play import NAMES, Play

ENDLESS = {"type": "start", "game": "x01", "players": NAMES[:2], "options": {"start": 1_000_000}}


def script_of(game, players, length):
    """Whole games by a middling player, as commands."""
    random, play, commands = Random(1), None, []
    while len(commands) < length:
        if not play or play.phase == "finished":
            start = {"type": "start", "game": game, "players": NAMES[:players]}
            command = {**start, "seed": len(commands)}
            play = play or Play(game)
        else:
            word = word_for(next_signal(play.session.state(), 30, random))
            command = {"type": "next"} if word == "BUTTON" else {"type": "dart", "segment": word}
        play.do(command["type"], **{key: command[key] for key in command.keys() - {"type"}})
        commands.append(command)
    return commands
