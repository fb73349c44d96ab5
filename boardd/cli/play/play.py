"""`boardd play`: a keypad in the terminal."""

import asyncio
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from boardd.cli.play.retries import Retries
from boardd.cli.play.scoreboard import console, scoreboard, unfinished_game
from boardd.cli.play.typed import HELP, as_typed, read_line, read_start
from boardd.cli.remote import Remote, code_of
from boardd.protocol.errors import BoarddError
from boardd.protocol.models import Json


def run_play(remote: Remote, start: list[str]) -> bool:
    """Return false if the start, or any line of a script, failed."""
    is_terminal, retries = sys.stdin.isatty(), Retries()
    if (start or is_terminal) and not _send(remote, [read_start(start)] if start else [], retries):
        return False
    if is_terminal:
        print("Type darts, such as `t20 s5 miss`, or `help`.")
    all_accepted = True
    for line in _lines(is_terminal):
        word = line.strip().lower()
        if word in ("quit", "exit", "q"):
            break
        if word in ("help", "?"):
            print(HELP)
        elif word or is_terminal:
            try:
                commands = read_line(line, lambda: asyncio.run(remote.send([])).state)
                if not is_terminal or all(map(_is_meant, commands)):
                    all_accepted &= _send(remote, commands, retries)
            except BoarddError as error:
                print(error, file=sys.stderr)
                all_accepted = False
            if retries.unconfirmed and not is_terminal:
                # A script's later darts would go to the wrong player if that one did not count.
                return False
    return all_accepted or is_terminal


def _lines(is_terminal: bool) -> Iterator[str]:
    if not is_terminal:
        for chunk in sys.stdin.buffer:
            # A lone CR ends a line too, or the darts after a `start` would become its players.
            yield from (line.decode("utf-8-sig", "replace") for line in chunk.splitlines())
        return
    import readline  # noqa: F401  (gives `input` line editing and history)

    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield input("> ")
    print()


def _is_meant(command: Json) -> bool:
    """Ask before the one command that cannot be undone."""
    if command.get("type") != "discard" or "game_id" not in command:
        return True
    with suppress(EOFError, KeyboardInterrupt):
        answer = input(f"Delete game {command['game_id']}? It cannot be brought back. [y/N] ")
        return answer.strip().lower() in ("y", "yes")
    return False


def _send(remote: Remote, commands: list[Json], retries: Retries) -> bool:
    sent = retries.identify(commands)
    # A connection for each line: none then has to outlast a pause or a broker's restart.
    replies, state = asyncio.run(remote.send(sent))
    retries.note(commands, sent, replies)
    last: Json = replies[-1] if replies else {"ok": True}
    if "darts" in last:
        for earlier, dart in pairwise([{"leg": 1}, *last["darts"]]):
            if dart["leg"] != earlier["leg"]:
                print(f"Leg {dart['leg']}")
            note = "" if dart["counted"] else "  (does not count)"
            note += "  (cork)" * dart.get("cork", False)
            print(f"{dart['n']:>4}  {dart['segment']:<4}  {dart['player']}{note}")
    elif "games" in last:
        print("\n".join(map(unfinished_game, last["games"])) or "There is no unfinished game.")
        if last["more"]:
            print(f"For earlier ones, type: unfinished {last['games'][-1]['left']}")
    elif "events" in last:
        for event in last["events"]:
            print(json.dumps(event))
    elif state and (code_of(last) in (None, "duplicate") or len(replies) > 1):
        console.print(scoreboard(state))
    if not last["ok"]:
        print(last["error"]["message"], file=sys.stderr)
        for offer in last["error"].get("offers", ()):
            print(f"  {offer['label']}: {as_typed(offer['command'])}", file=sys.stderr)
    if code_of(last) == "unconfirmed":
        print(f"This line retries it safely: {json.dumps(retries.unconfirmed)}", file=sys.stderr)
    return bool(last["ok"])
