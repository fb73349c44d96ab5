"""Sends an open page only the latest state and status, so that a stalled one builds no queue."""

import asyncio
from collections import deque

from aiohttp import web

from boardd.board.listener import BoardListener, SavedEvent
from boardd.protocol.calls import MOST_CALLS_WAITING
from boardd.protocol.replies import Reply
from boardd.protocol.status import Status
from boardd.web.sockets import Feed

EVENTS_KEPT = 64
MOST_UNANSWERED = 8


class Viewer(Feed, BoardListener):
    def __init__(self, socket: web.WebSocketResponse, wants_calls: bool) -> None:
        super().__init__(socket)
        self._latest: dict[str, str] = {}
        self._events: deque[str] = deque(maxlen=EVENTS_KEPT)
        self._wants_calls = wants_calls
        self._calls: deque[str] = deque(maxlen=1 + MOST_CALLS_WAITING)
        self._replies: list[str] = []
        self._room = asyncio.Semaphore(MOST_UNANSWERED)

    def on_state(self, state_json: str | None, events: list[SavedEvent]) -> None:
        self._events.extend(event.json for event in events)
        if state_json:
            self._latest["state"] = state_json
        self.wake()

    def on_shared_state(self, state_json: str, events_json: list[str]) -> None:
        self._events.extend(events_json)
        self.on_state(state_json, [])

    def on_call(self, call_json: str) -> None:
        if self._wants_calls:
            self._calls.append(call_json)
            self.wake()

    def on_status(self, status: Status) -> None:
        self._latest["status"] = status.model_dump_json()
        self.wake()

    def on_limits(self, limits_json: str) -> None:
        self._latest["limits"] = limits_json
        self.wake()

    async def wait_for_room(self) -> None:
        """Wait until one more reply may be queued, which stops a page that reads no replies."""
        await self._room.acquire()

    def reply(self, reply: Reply) -> None:
        self._replies.append(reply.model_dump_json())
        self.wake()

    async def _send_update(self) -> None:
        parts, replies, self._latest, self._replies = self._latest, self._replies, {}, []
        lists = {"events": self._events, "calls": self._calls, "replies": replies}
        for key, items in lists.items():
            if items:
                parts[key] = f"[{','.join(items)}]"
        self._events.clear()
        self._calls.clear()
        fields = ",".join(f'"{key}":{json}' for key, json in parts.items())
        await self.socket.send_str(f"{{{fields}}}")
        for _ in replies:
            self._room.release()
