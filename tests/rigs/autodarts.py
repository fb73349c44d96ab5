"""An Autodarts board manager, in either version's dialect."""

import asyncio
import threading

from aiohttp import web

from tests.rigs.waiting import free_port, on_its_loop

BEDS = {"SI": ("SingleInner", 1), "SO": ("SingleOuter", 1), "D": ("Double", 2), "T": ("Triple", 3)}


def throw(segment, x=0.0, y=0.5, flat=True, **flags):
    ring = segment.rstrip("0123456789")
    special = {"SB": ("Single", 1, 25), "DB": ("Double", 2, 25), "MISS": ("Outside", 0, 14)}
    bed, multiplier, number = special.get(segment) or (*BEDS[ring], int(segment[len(ring) :]))
    if flat:
        fields = {"bed": bed, "multiplier": multiplier, "segmentNumber": number}
        return {**fields, "coordsX": x, "coordsY": y, "bouncer": False, "failed": False, **flags}
    fields = {"bed": bed, "multiplier": multiplier, "number": number}
    return {"segment": fields, "coords": {"x": x, "y": y}, **flags}


def visit(throws, flat=True, **fields):
    common = {"connected": True, "running": True, "status": "throw" if flat else "Throw", **fields}
    if flat:
        return {**common, "event": "takeoutFinished", "throws": throws}
    older = {**common, "event": "Throw detected", "numThrows": len(throws)}
    return {**older, "throws": throws} if throws else older


class BoardManager:
    def __init__(self, flat=True):
        self.port = free_port()
        self.throws = []
        self._flat = flat
        self._fields = {}
        self._sockets = set()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    @on_its_loop
    async def start(self):
        app = web.Application()
        app.add_routes([web.get("/api/state", self._state), web.get("/api/events", self._events)])
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        return self

    def close(self):
        on_its_loop(lambda self: self._runner.cleanup())(self)
        self._loop.call_soon_threadsafe(self._loop.stop)

    @on_its_loop
    async def drop(self):
        for socket in list(self._sockets):
            await socket.close()

    def dart(self, segment, *position):
        self._announce([*self.throws, throw(segment, *position, flat=self._flat)])

    def take_out(self):
        self._announce([])

    def change(self, place, segment, *position):
        darts = self.throws.copy()
        darts[place] = throw(segment, *position, flat=self._flat)
        self._announce(darts)

    def withdraw(self, place):
        darts = self.throws.copy()
        del darts[place]
        self._announce(darts)

    def enter(self, status, running=True):
        """Change the manager's status, which also empties its list."""
        self._fields = {"status": status, "running": running}
        self._announce([])

    def _visit(self):
        return visit(self.throws, self._flat, **self._fields)

    @on_its_loop
    async def _announce(self, throws):
        self.throws = throws
        for socket in list(self._sockets):
            await socket.send_json({"type": "motion_state", "data": {"isHand": False}})
            for _ in range(2):
                await socket.send_json({"type": "state", "data": self._visit()})

    async def _state(self, request):
        return web.json_response(self._visit())

    async def _events(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            async for _ in socket:
                pass
        finally:
            self._sockets.discard(socket)
        return socket
