"""Sends an open page another daemon's board, as that daemon would."""

import json

from aiohttp import web

from boardd.protocol.visits import View
from boardd.web.viewer import Viewer


class FarViewer(Viewer):
    def __init__(self, socket: web.WebSocketResponse, wants_calls: bool) -> None:
        super().__init__(socket, wants_calls)
        self._sent: dict[str, str] = {}

    def on_view(self, view: View) -> None:
        for key, part in ("limits", view.limits), ("status", view.status), ("state", view.state):
            # The whole view comes again every few seconds, which need not redraw the page.
            if part and (part_json := part.model_dump_json()) != self._sent.get(key):
                self._sent[key] = self._latest[key] = part_json
                self.wake()
        if view.events:
            self._events.extend(map(json.dumps, view.events))
            self.wake()
        if view.call:
            self.on_call(view.call.model_dump_json())

    def on_trouble(self, trouble: str | None) -> None:
        self._latest["unreachable"] = json.dumps(trouble)
        self.wake()
