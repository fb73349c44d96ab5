"""`boardd replay`: the engine on a file of commands."""

import codecs
import json
import re
import sys
from collections.abc import Iterator
from random import Random
from typing import BinaryIO

from pydantic import ValidationError

from boardd.engine.session import version4
from boardd.engine.session.session import Session
from boardd.engine.session.storage import UnreadableEntry, load_start
from boardd.plugins import GAMES
from boardd.protocol.commands import (
    MAX_COMMAND_BYTES,
    BadCommand,
    CommandId,
    FetchDarts,
    already_applied,
    parse_command,
)
from boardd.protocol.errors import Refusal
from boardd.protocol.invalid import explain
from boardd.protocol.record import MatchRecord
from boardd.protocol.replies import Reply
from boardd.protocol.state import State

EXPORTED = re.compile(rb'"at": ?[1-9]\d{0,14}\s*}\s*$')
RECORD = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"version":\s*\d+,\s*"id":')
LONGEST_RECORD_BYTES = 64 * 1024 * 1024
ACCEPTED = Reply(ok=True)


class Replay:
    def __init__(self) -> None:
        self.session = Session(GAMES, Random(0))
        self._applied: set[CommandId] = set()

    def obey(self, line: bytes) -> Reply:
        if RECORD.match(line):
            return self._take_record(line)
        if EXPORTED.search(line[-40:]):
            return self._take_exported(line)
        try:
            command = parse_command(line)
        except BadCommand as refusal:
            return Reply.refusing(refusal.command_id, refusal)
        try:
            if isinstance(command, FetchDarts):
                return self.session.in_hand().list_darts(command)
            if command.id is not None and command.id in self._applied:
                raise already_applied(command.id)
            self.session.apply(command)
        except Refusal as refusal:
            return Reply.refusing(command.id, refusal)
        if command.id is None:
            return ACCEPTED
        self._applied.add(command.id)
        return Reply(id=command.id, ok=True)

    def _take_record(self, line: bytes) -> Reply:
        """Show how an exported match ended, without running its game's rules."""
        try:
            record = MatchRecord.model_validate_json(line.removeprefix(codecs.BOM_UTF8))
            state = State(seq=0, game=record.game, game_id=record.game_id, options=record.options)
            if last := record.last_state():
                state = State.model_validate_json(last)
        except (ValueError, IndexError) as error:
            why = explain(error) if isinstance(error, ValidationError) else error
            return Reply.refusing(None, Refusal(f"not a sound record: {why}", "invalid"))
        self.session.show_finished(state.model_copy(update={"seq": record.revision}))
        return ACCEPTED

    def _take_exported(self, line: bytes) -> Reply:
        """Take a line that 0.1.0 exported: a journal's entry, with the number that it had there."""
        session, before = self.session, self.session.seq
        try:
            fields = json.loads(line)
            seq = fields.pop("at")
            is_start = fields["type"] == "start"
            entry = load_start(json.dumps(fields)) if is_start else version4.read_entry(fields)
            session.seq = seq - 1
            session.apply(entry)
        except (
            ValueError,
            LookupError,
            TypeError,
            RecursionError,
            UnreadableEntry,
            Refusal,
        ) as error:
            session.seq = before
            why = explain(error) if isinstance(error, ValidationError) else str(error)
            return Reply.refusing(
                None, error if isinstance(error, Refusal) else Refusal(why, "invalid")
            )
        return ACCEPTED


def replay_as_json(file: BinaryIO, output: BinaryIO) -> None:
    replay = Replay()
    # A program on the other end of a pipe may wait for each answer before it writes again.
    is_live = not file.seekable()
    for _, line in _lines(file):
        reply = replay.obey(line).model_dump_json(exclude_none=True)
        state = replay.session.state().model_dump_json()
        output.write(f'{reply[:-1]},"state":{state}}}\n'.encode())
        if is_live:
            output.flush()
    output.flush()


def replay_for_reading(file: BinaryIO) -> bool:
    """Show how each game ended. Return false if any line was refused."""
    from boardd.cli.play.scoreboard import console, scoreboard

    replay, all_accepted = Replay(), True
    session = replay.session
    state = session.state()
    for number, line in _lines(file):
        if error := replay.obey(line).error:
            print(f"line {number}: {error.message}", file=sys.stderr)
            for offer in error.offers:
                print(f"  {offer.label}: {json.dumps(offer.command)}", file=sys.stderr)
            all_accepted = False
        earlier, state = state, session.state()
        is_record = not error and RECORD.match(line)
        if earlier.game_id and (is_record or earlier.game_id != state.game_id):
            console.print(scoreboard(earlier.model_dump()))
    console.print(scoreboard(state.model_dump()))
    return all_accepted


def _lines(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """Yield each line that is not blank, with its number.

    An overlong line is cut short, but is left long enough to be refused.
    """
    longest, number = MAX_COMMAND_BYTES + len(b"\r\n") + 1, 0
    while line := file.readline(longest):
        if RECORD.match(line) and not line.endswith(b"\n"):
            line += file.readline(LONGEST_RECORD_BYTES)
        number, rest = number + 1, line
        while len(rest) >= longest and not rest.endswith(b"\n"):
            rest = file.readline(longest)
        if line.removeprefix(codecs.BOM_UTF8).strip():
            yield number, line.rstrip(b"\r\n")
