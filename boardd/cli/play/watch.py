"""`boardd watch`: a scoreboard that follows the broker."""

import asyncio
import json
from collections.abc import Callable, Iterator

from rich.console import Group
from rich.live import Live
from rich.text import Text

from boardd.cli.play.scoreboard import console, scoreboard
from boardd.cli.remote import Remote
from boardd.protocol.errors import BoarddError
from boardd.protocol.models import Json
from boardd.protocol.status import Status, warnings_of
from boardd.protocol.topics import DISPLAYED, daemon_topic

RETRY_SECONDS = 0.5


async def watch_board(remote: Remote, on_state: Callable[[Json], None] = lambda _: None) -> None:
    latest: dict[str, bytes] = {}
    with Live(console=console, auto_refresh=False) as live:

        def draw(*warnings: str) -> None:
            state = latest.get(remote.topic("state"))
            view = Group(
                scoreboard(json.loads(state)) if state else Text(f"Waiting for {remote.board}"),
                *(Text(warning, "bold red") for warning in warnings),
            )
            if console.is_terminal:
                live.update(view, refresh=True)
            else:
                console.print(view)

        topics = remote.topic("state"), remote.topic("status")
        daemons = daemon_topic(remote.prefix, "+")
        outage = None
        while True:
            try:
                async with remote.listening(*topics, daemons) as client:
                    outage = None
                    async for message in client.messages:
                        if not _is_readable(message.topic.value, message.payload):
                            continue
                        latest[message.topic.value] = message.payload
                        if not len(client.messages):
                            draw(*_warnings(remote, latest))
                        if message.topic.value == topics[0]:
                            on_state(json.loads(message.payload))
            except BoarddError as error:
                if not outage:
                    draw(outage := str(error))
                await asyncio.sleep(RETRY_SECONDS)


def _is_readable(topic: str, payload: bytes) -> bool:
    try:
        if model := DISPLAYED.get(topic.rpartition("/")[2]):
            model.model_validate_json(payload)
    except ValueError:
        return False
    return True


def _warnings(remote: Remote, latest: dict[str, bytes]) -> Iterator[str]:
    if not (payload := latest.get(remote.topic("status"))):
        return
    status = Status.model_validate_json(payload)
    if latest.get(daemon_topic(remote.prefix, status.daemon)) == b"offline":
        yield "The daemon is not running."
    elif not status.connected:
        yield f"The board is not connected: {status.reason}"
    for warning in warnings_of(status.health):
        yield f"Warning: {warning}."
