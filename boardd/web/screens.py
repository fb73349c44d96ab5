"""Lets the owner choose a screen from a phone, and gives chosen screens the player link.

A screen makes up a secret, and is given a short code to show. Once the owner has entered that
code, the secret is the screen's own token for watching. The code itself opens nothing.
"""

import asyncio
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from aiohttp import web
from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError

from boardd.config.config import WebSettings
from boardd.protocol.errors import BoarddError, Refusal
from boardd.protocol.invalid import refusal_for
from boardd.protocol.models import Input, Name
from boardd.protocol.topics import TopicLevel
from boardd.system.tokens import Screen, Tokens, change_screens, is_screen_secret, screen_id
from boardd.web.api import read_body
from boardd.web.guard import Guard, open_to, token_of
from boardd.web.links import link_to, qr_rows

MOST_WAITING = 256
MOST_WAITING_AT_AN_ADDRESS = 8
MOST_SCREENS = 100


class Choose(Input):
    type: Literal["choose"]
    code: Annotated[str, BeforeValidator(lambda typed: "".join(str(typed).split()))]
    name: Name = "TV"
    shows_link: bool = True


class Change(Input):
    type: Literal["change"]
    id: str
    shows_link: bool
    board: TopicLevel | None = None


class Forget(Input):
    type: Literal["forget"]
    id: str


ScreenChange = Annotated[Choose | Change | Forget, Field(discriminator="type")]


class Waiting(NamedTuple):
    code: str
    address: str | None


class ScreensApi:
    def __init__(self, settings: WebSettings, data_dir: Path, guard: Guard) -> None:
        self._settings = settings
        self._data_dir = data_dir
        self._guard = guard
        self._waiting: dict[str, Waiting] = {}  # by screen id, the last to have asked last

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/screen", self._describe),
            web.get("/api/screens", self._list),
            web.post("/api/screens", self._change),
        ]

    @open_to(None)
    async def _describe(self, request: web.Request) -> web.Response:
        """Tell a screen what to show while it is idle."""
        if not is_screen_secret(secret := token_of(request)):
            raise Refusal("a screen's secret is `screen-` and 32 hex digits", "invalid")
        origin = await self._guard.origin_for_phones(request)
        answer: dict[str, object] = {"origin": origin, "is_local": self._settings.host.is_loopback}
        tokens = self._guard.current_tokens()
        if not tokens or not (screen := tokens.screen_of(secret)):
            answer["code"] = self._code_for(screen_id(secret), request.remote)
        else:
            answer["board"] = screen.board
            if screen.shows_link and origin:
                answer["qr"] = await asyncio.to_thread(qr_rows, link_to(origin, tokens.play))
        return web.json_response(answer)

    async def _list(self, request: web.Request) -> web.Response:
        return _listing(self._guard.current_tokens())

    async def _change(self, request: web.Request) -> web.Response:
        try:
            change: ScreenChange = TypeAdapter(ScreenChange).validate_json(await read_body(request))
        except ValidationError as error:
            raise refusal_for(error) from None
        edit = self._adding(change) if isinstance(change, Choose) else _editing(change)
        try:
            tokens = await asyncio.to_thread(change_screens, self._data_dir, edit)
        except Refusal:
            raise
        except BoarddError as error:
            raise Refusal(str(error), "internal") from None
        for screen in tokens.screens:
            self._waiting.pop(screen.id, None)
        return _listing(tokens)

    def _code_for(self, asker: str, address: str | None) -> str:
        """Anybody may ask, so one address can push out only its own screens."""
        earlier = self._waiting.pop(asker, None)
        code = earlier.code if earlier else ""
        while not code or self._showing(code):
            code = f"{secrets.randbelow(10**6):06}"
        own = [each for each, waiting in self._waiting.items() if waiting.address == address]
        if len(own) >= MOST_WAITING_AT_AN_ADDRESS:
            del self._waiting[own[0]]
        elif len(self._waiting) >= MOST_WAITING:
            del self._waiting[next(iter(self._waiting))]
        self._waiting[asker] = Waiting(code, address)
        return code

    def _showing(self, code: str) -> str | None:
        return next((each for each, waiting in self._waiting.items() if waiting.code == code), None)

    def _adding(self, choice: Choose) -> Callable[[list[Screen]], list[Screen]]:
        if not (chosen := self._showing(choice.code)):
            raise Refusal("no screen shows that code; look at it again", "invalid", field="code")
        added = Screen(id=chosen, name=choice.name, shows_link=choice.shows_link)

        def add(screens: list[Screen]) -> list[Screen]:
            if len(screens) >= MOST_SCREENS:
                raise Refusal(f"there can be at most {MOST_SCREENS} screens; forget one")
            return [*(each for each in screens if each.id != chosen), added]

        return add


def _editing(change: Change | Forget) -> Callable[[list[Screen]], list[Screen]]:
    def edit(screens: list[Screen]) -> list[Screen]:
        if all(each.id != change.id for each in screens):
            raise Refusal("that screen has been forgotten", "invalid", field="id")
        if isinstance(change, Forget):
            return [each for each in screens if each.id != change.id]
        update = {"shows_link": change.shows_link, "board": change.board}
        return [
            each.model_copy(update=update) if each.id == change.id else each for each in screens
        ]

    return edit


def _listing(tokens: Tokens | None) -> web.Response:
    return web.json_response([screen.model_dump() for screen in (tokens.screens if tokens else ())])
