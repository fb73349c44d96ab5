"""`boardd play`: a keypad in the terminal."""

import asyncio
import json
import sys
from collections.abc import Iterator
from contextlib import suppress

from boardd.cli.play.scoreboard import console, scoreboard
from boardd.cli.play.typed import HELP, read_line, read_start
from boardd.cli.remote import Remote
from boardd.protocol.errors import BoarddError
from boardd.protocol.models import Json


def run_play(remote: Remote, start: list[str]) -> bool:
    """Return false if the start, or any line of a script, failed."""
    is_terminal = sys.stdin.isatty()
    if (start or is_terminal) and not _send(remote, [read_start(start)] if start else []):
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
                all_accepted &= _send(
                    remote, read_line(line, lambda: asyncio.run(remote.send([])).state)
                )
            except BoarddError as error:
                print(error, file=sys.stderr)
                all_accepted = False
    return all_accepted or is_terminal


def _lines(is_terminal: bool) -> Iterator[str]:
    if not is_terminal:
        yield from (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
        return
    import readline  # noqa: F401  (gives `input` line editing and history)

    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield input("> ")
    print()


def _send(remote: Remote, commands: list[Json]) -> bool:
    # A connection for each line: none then has to outlast a pause or a broker's restart.
    replies, state = asyncio.run(remote.send(commands))
    last: Json = replies[-1] if replies else {"ok": True}
    if "darts" in last:
        for dart in last["darts"]:
            note = "" if dart["counted"] else "  (does not count)"
            print(f"{dart['n']:>4}  {dart['segment']:<4}  {dart['player']}{note}")
    elif "events" in last:
        for event in last["events"]:
            print(json.dumps(event))
    elif last["ok"] or len(replies) > 1:
        console.print(scoreboard(state))
    if not last["ok"]:
        print(last["error"]["message"], file=sys.stderr)
    return bool(last["ok"])
