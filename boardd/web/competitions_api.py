"""Competitions over HTTP. Their code is imported only by a request that needs one."""

import asyncio
import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from aiohttp import hdrs, web
from pydantic_core import from_json

from boardd.mqtt.competition_network import CompetitionNetwork
from boardd.protocol.commands import MAX_COMMAND_BYTES
from boardd.protocol.errors import Refusal, quoted, unknown
from boardd.web.api import json_response, read_body
from boardd.web.guard import Guard, open_to, refusal
from boardd.web.sockets import Feed, open_socket, serve_socket

if TYPE_CHECKING:
    from boardd.competition.competitions import Competitions
    from boardd.protocol.competition import CompetitionState, ShownMatch

BETWEEN_UPDATES_SECONDS = 0.1
CSV_TABLES = ("matches", "tables", "places")


def views_of(network: CompetitionNetwork) -> dict[str, str]:
    """Return each competition as a page sees it, in JSON."""
    if not (competitions := network.loaded):
        return {}
    views = {}
    for competition, (state, organizer) in competitions.states.items():
        calls, is_online = competitions.wanted.get(competition), network.is_online(organizer)
        view = {
            "id": competition,
            "is_own": competition in competitions.organizer.kept,
            "organizer": organizer,
            "is_online": is_online,
            "problems": calls.problems if calls and is_online else {},
        }
        views[competition] = f'{json.dumps(view)[:-1]}, "state": {state}}}'
    return views


class CompetitionsViewer(Feed):
    def __init__(self, socket: web.WebSocketResponse, network: CompetitionNetwork) -> None:
        super().__init__(socket)
        self._network = network
        self._sent: dict[str, int] = {}  # a hash of each view
        self.wake()

    async def _send_update(self) -> None:
        boards, views, sent = await _boards_of(self._network), views_of(self._network), self._sent
        changed = dict.fromkeys(sent.keys() - views.keys(), "null")
        changed |= {key: view for key, view in views.items() if hash(view) != sent.get(key)}
        self._sent = {key: hash(view) for key, view in views.items()}
        pairs = ", ".join(f"{json.dumps(key)}: {view}" for key, view in changed.items())
        await self.socket.send_str(f'{{"competitions": {{{pairs}}}, "boards": {boards}}}')
        await asyncio.sleep(BETWEEN_UPDATES_SECONDS)


class CompetitionsApi:
    def __init__(self, network: CompetitionNetwork, guard: Guard) -> None:
        self._network = network
        self._guard = guard

    def routes(self) -> list[web.RouteDef]:
        one = "/api/competitions/{id}"
        return [
            web.get("/api/competitions", self._list),
            web.post("/api/competitions", self._create),
            web.get("/api/competitions/socket", self._socket),
            web.get(one, self._view),
            web.delete(one, self._delete),
            web.post(f"{one}/command", self._command),
            web.get(f"{one}/matches", self._matches),
            web.get(f"{one}/csv", self._csv),
        ]

    @open_to("watch")
    async def _list(self, request: web.Request) -> web.Response:
        await self._network.until_restored()
        boards, views = await _boards_of(self._network), views_of(self._network).values()
        return json_response(f'{{"competitions": [{", ".join(views)}], "boards": {boards}}}')

    @open_to("watch")
    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        await self._network.until_restored()
        viewer = CompetitionsViewer(await open_socket(request), self._network)
        self._network.watchers.add(viewer.wake)
        try:
            await serve_socket(request, self._guard, viewer, viewer.socket.receive())
        finally:
            self._network.watchers.remove(viewer.wake)
        return viewer.socket

    @open_to("watch")
    async def _view(self, request: web.Request) -> web.Response:
        _, competition = await self._find(request)
        return json_response(views_of(self._network)[competition])

    @open_to("watch")
    async def _matches(self, request: web.Request) -> web.Response:
        matches = await self._all_matches(request)
        return web.json_response({"matches": [each.model_dump(mode="json") for each in matches]})

    @open_to("watch")
    async def _csv(self, request: web.Request) -> web.Response:
        state, table = await self._state(request), request.query.get("table", "matches")
        from boardd.records.competition_export import matches_csv, places_csv, tables_csv

        if table not in CSV_TABLES:
            raise Refusal(unknown("table", table, CSV_TABLES), "invalid", field="table")
        if table == "matches":
            text = matches_csv(state, await self._all_matches(request))
        else:
            text = tables_csv(state) if table == "tables" else places_csv(state)
        headers = {hdrs.CONTENT_DISPOSITION: f'attachment; filename="{state.id}-{table}.csv"'}
        # Excel reads UTF-8 only after this mark.
        return web.Response(text=f"\ufeff{text}", content_type="text/csv", headers=headers)

    async def _create(self, request: web.Request) -> web.Response:
        given = await _read_json(request)
        if not (competitions := await self._network.load()):
            raise Refusal("competitions have stopped; the daemon's log says why", "internal")
        from boardd.engine.competition.parsing import parse_setup

        with _saving():
            competition = await competitions.organizer.create(parse_setup(given))
        return web.json_response({"ok": True, "id": competition})

    async def _command(self, request: web.Request) -> web.Response:
        competitions, competition = await self._find_own(request)
        from boardd.engine.competition.parsing import parse_organizer_command

        command = parse_organizer_command(await _read_json(request))
        with _saving():
            await competitions.organizer.obey(competition, command)
        return web.json_response({"ok": True})

    async def _delete(self, request: web.Request) -> web.Response:
        competitions, competition = await self._find_own(request)
        with _saving():
            await competitions.delete(competition)
        return web.json_response({"ok": True})

    async def _find(self, request: web.Request) -> tuple["Competitions", str]:
        await self._network.until_restored()
        competitions, competition = self._network.loaded, request.match_info["id"]
        if not competitions or competition not in competitions.states:
            message = f"there is no competition {quoted(competition)}"
            raise refusal(web.HTTPNotFound, message, "invalid")
        return competitions, competition

    async def _find_own(self, request: web.Request) -> tuple["Competitions", str]:
        competitions, competition = await self._find(request)
        if competition not in competitions.organizer.kept:
            organizer = competitions.states[competition].organizer
            raise Refusal(f"the daemon {organizer} keeps this competition; use its link for that")
        return competitions, competition

    async def _state(self, request: web.Request) -> "CompetitionState":
        competitions, competition = await self._find(request)
        from boardd.protocol.competition import CompetitionState

        return CompetitionState.model_validate_json(competitions.states[competition].json)

    async def _all_matches(self, request: web.Request) -> list["ShownMatch"]:
        """The state lists only some matches of a large competition."""
        state = await self._state(request)
        if len(state.matches) >= state.match_count:
            return state.matches
        competitions, competition = await self._find_own(request)
        return await competitions.organizer.matches(competition)


@contextmanager
def _saving() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise Refusal(f"that cannot be saved ({error}), so nothing changed", "internal") from None


async def _read_json(request: web.Request) -> object:
    if len(body := await read_body(request)) > MAX_COMMAND_BYTES:
        raise Refusal(f"the body is over {MAX_COMMAND_BYTES} bytes", "too_large")
    try:
        return from_json(body, allow_inf_nan=False)
    except ValueError as error:
        raise Refusal(f"the body is not JSON: {error}", "malformed") from None


async def _boards_of(network: CompetitionNetwork) -> str:
    with suppress(sqlite3.Error):
        return json.dumps(sorted(await network.peers.board_names()))
    return "[]"
