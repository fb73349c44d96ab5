"""Reads a competition's set-up from the command line."""

from typing import BinaryIO

from boardd.cli.play.typed import read_start
from boardd.engine.competition.parsing import parse_setup
from boardd.protocol.commands import MAX_COMMAND_BYTES
from boardd.protocol.competition import Setup
from boardd.protocol.errors import BoarddError
from boardd.protocol.models import Json


def read_setup(words: list[str], file: BinaryIO | None, settings: Json) -> Setup:
    start = read_start(words)
    players = start["players"]
    given = {key: value for key, value in settings.items() if value is not None}
    if any(player["team"] for player in players):
        given.setdefault("pairing", "pairs")
    if file and players:
        raise BoarddError(f"give the players in {file.name} or in the command, not in both")
    game = {"game": start["game"], "options": start["options"]}
    return parse_setup(given | game | {"players": _text_of(file) if file else players})


def _text_of(file: BinaryIO) -> str:
    if len(content := file.read(MAX_COMMAND_BYTES + 1)) > MAX_COMMAND_BYTES:
        raise BoarddError(f"{file.name} is too long to be a list of players")
    try:
        return content.decode()
    except UnicodeDecodeError:
        raise BoarddError(f"{file.name} is not text in UTF-8; save it as that") from None
