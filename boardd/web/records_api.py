"""Serves the records over HTTP. Each request reads on a thread and a connection of its own."""

import asyncio
import json
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json

from boardd.engine.scoring.checkout import Gate, Scoring
from boardd.journal.journal import Journal
from boardd.journal.reader import read
from boardd.journal.store import Store
from boardd.protocol.commands import MAX_COMMAND_BYTES
from boardd.protocol.errors import Refusal
from boardd.protocol.invalid import refusal_for
from boardd.protocol.models import Json
from boardd.protocol.replies import Reply
from boardd.records.advice import advice_for
from boardd.records.archive import find_record
from boardd.records.glossary import GLOSSARY
from boardd.records.leg_summaries import leg_summaries
from boardd.records.people import PlayerChange, change_player
from boardd.records.reading import Records
from boardd.records.recent import recent_games
from boardd.records.seats import seat_some_games
from boardd.records.unfinished import list_unfinished
from boardd.web.api import json_response, read_body
from boardd.web.guard import open_to

T = TypeVar("T")
Number = Annotated[int, Field(ge=0, lt=2**53)]

STATES_A_PAGE = 300
ADVICE_KEPT = 16


class Asked(BaseModel):
    name: str = ""
    board: str = ""
    # The history gives another daemon's match a number below 0.
    game_id: Annotated[int, Field(gt=-(2**53), lt=2**53)] = 0
    before: Number = 0
    since: Number = 0
    out: Gate = "double"
    bull: Literal["fat", "split"] = "fat"


class RecordsApi:
    def __init__(self, data_dir: Path, journal: Journal) -> None:
        self._data_dir = data_dir
        self._journal = journal
        self._advice: dict[str, Json] = {}
        # Requests of each kind take turns, so that they leave the other cores to play.
        self._reading, self._advising = asyncio.Lock(), asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        readers: dict[str, Callable[[Store, Asked], object]] = {
            "players": lambda store, _: Records(store).leaderboard(),
            "player": lambda store, asked: Records(store).player(asked.name),
            "history": lambda store, asked: Records(store).history(asked.name, asked.before),
            "unfinished": lambda store, asked: [
                game.model_dump() for game in list_unfinished(store, asked.board, asked.before)
            ],
            "recent": lambda store, asked: recent_games(store, asked.board),
            "replay": _replay,
            "glossary": lambda _store, _: GLOSSARY,
        }
        return [
            *(web.get(f"/api/{name}", self._handler(query)) for name, query in readers.items()),
            web.get("/api/advice", self._advise),
            web.post("/api/player", self._change),
        ]

    def _handler(self, query: Callable[[Store, Asked], object]) -> Handler:
        @open_to("watch")
        async def answer(request: web.Request) -> web.Response:
            asked = _asked(request)
            return json_response(await self._read(lambda store: _as_json(query(store, asked))))

        return answer

    async def _read(self, query: Callable[[Store], T]) -> T:
        async with self._reading:
            return await read(self._data_dir, query)

    @open_to("watch")
    async def _advise(self, request: web.Request) -> web.Response:
        asked = _asked(request)
        hits = await self._read(lambda store: Records(store).aimed_darts(asked.name))
        scoring = Scoring("straight", asked.out, asked.bull == "fat")
        key = json.dumps([hits, scoring])
        async with self._advising:
            # What kept advice from being given, such as a busy machine, may have passed.
            if not self._advice.get(key, {}).get("spread_mm"):
                kept = list(self._advice.items())[1 - ADVICE_KEPT :]
                self._advice = dict([*kept, (key, await advice_for(hits, scoring))])
            return web.json_response(self._advice[key])

    async def _change(self, request: web.Request) -> web.Response:
        if len(body := await read_body(request)) > MAX_COMMAND_BYTES:
            raise Refusal(f"a request can have at most {MAX_COMMAND_BYTES} bytes", "too_large")
        change = PlayerChange.read(body)
        while await self._journal.call(seat_some_games):
            pass
        await self._journal.call(change_player, change)
        return json_response(Reply(ok=True).model_dump_json())


def _as_json(answer: object) -> str:
    """A page cannot read NaN or Infinity, which a received replay may hold."""
    return to_json(answer, inf_nan_mode="null").decode()


def _asked(request: web.Request) -> Asked:
    try:
        return Asked.model_validate(dict(request.query))
    except ValidationError as error:
        raise refusal_for(error) from None


def _replay(store: Store, asked: Asked) -> Json:
    """Return a page of the states after each dart and action."""
    record = find_record(store, asked.board, asked.game_id)
    # A record ends with its last state once more, which is no step of the replay.
    states = list(islice(record.states(asked.since), STATES_A_PAGE + 2))[:-1]
    return {
        "states": [json.loads(state) for state in states[:STATES_A_PAGE]],
        "more": len(states) > STATES_A_PAGE,
        "partial": record.partial,
        "legs": leg_summaries(record),
    }
