"""Access control for HTTP: allowed hosts and origins, tokens, roles and the rate limit.

A route under /api/ is for the owner alone, unless its handler is marked with `open_to`.
"""

import asyncio
import logging
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import TypeVar

from aiohttp import hdrs, web
from yarl import URL

from boardd.board.player_limits import OWNERS_ONLY
from boardd.config.config import WebSettings
from boardd.protocol.errors import BoarddError, ErrorCode, Refusal, quoted
from boardd.protocol.replies import Reply
from boardd.system.tokens import FILE_NAME, Role, Screen, Tokens, includes, load_tokens
from boardd.web.links import origin_for_phones

log = logging.getLogger(__name__)

HandlerT = TypeVar("HandlerT", bound=Callable[..., object])

# The rate limit for each address is far above what a person can tap.
BURST = 300
REQUESTS_A_SECOND = 50
MOST_ADDRESSES = 1024
# A browser cannot put a header on a WebSocket, but it can name subprotocols.
TOKEN_PROTOCOL = "token."
# With this before it, any token only watches. A page that is in a frame sends no other kind.
WATCH_ONLY = "watch."

TOO_FAST = Refusal(f"at most {REQUESTS_A_SECOND} requests a second are taken", "busy")
NO_TOKEN = "this needs a link that has not been revoked; ask the owner for one"


def open_to(role: Role | None) -> Callable[[HandlerT], HandlerT]:
    """Decorate a route's handler, to let in `role` and those above it, or with None anybody."""

    def mark(handler: HandlerT) -> HandlerT:
        vars(handler)["least_role"] = role
        return handler

    return mark


def not_allowed(role: Role | None) -> Refusal:
    if role == "play":
        return Refusal(OWNERS_ONLY, "forbidden")
    return Refusal("this link is only for watching; ask the owner for the player link", "forbidden")


def refusal(
    kind: type[web.HTTPError], message: object, code: ErrorCode = "forbidden"
) -> web.HTTPError:
    """Make an HTTP error whose body has the form of a refused command's reply."""
    reply = Reply.refusing(None, Refusal(str(message), code))
    headers = {hdrs.WWW_AUTHENTICATE: "Bearer"} if kind is web.HTTPUnauthorized else None
    return kind(text=reply.model_dump_json(), content_type="application/json", headers=headers)


class Guard:
    def __init__(self, settings: WebSettings, data_dir: Path) -> None:
        self._settings = settings
        self._data_dir = data_dir
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine}.local", *settings.hosts}
        self._tokens: Tokens | None = None
        self._version: tuple[int, int] | None = None
        self._empty_at: dict[str | None, float] = {}

    def check_source(self, request: web.Request) -> None:
        """Refuse another site's page, even if that site points its own name at this machine."""
        host = _origin(f"http://{request.headers.get(hdrs.HOST, '')}")
        if not host or not (_is_address(host[0]) or host[0] in self._names):
            asked = quoted(request.headers.get(hdrs.HOST))
            raise refusal(web.HTTPForbidden, f"unknown host {asked}; add it to `hosts` under [web]")
        if hdrs.ORIGIN in request.headers and _origin(request.headers[hdrs.ORIGIN]) != host:
            raise refusal(web.HTTPForbidden, "requests from other sites are not taken")

    def check_api_access(self, request: web.Request) -> None:
        """Refuse a request that is over the rate limit, or lacks a token that it needs."""
        if not self.allows(request.remote):
            raise refusal(web.HTTPTooManyRequests, TOO_FAST, "busy")
        is_anonymous = hdrs.AUTHORIZATION not in request.headers
        role, route = self.role_of(request), request.match_info.route
        needed: Role | None = getattr(route.handler, "least_role", "control")
        if not needed:
            return
        if not role or (request.method == "POST" and is_anonymous):
            raise refusal(web.HTTPUnauthorized, NO_TOKEN)
        # A path that no route has is left to get its 404 or 405.
        is_known = route.resource and not isinstance(route.resource, web.StaticResource)
        if is_known and not includes(role, needed):
            raise refusal(web.HTTPForbidden, not_allowed(role))

    def role_of(self, request: web.Request) -> Role | None:
        if token := token_of(request):
            tokens = self.current_tokens()
            role = tokens.role_of(token.removeprefix(WATCH_ONLY)) if tokens else None
            return "watch" if role and token.startswith(WATCH_ONLY) else role
        is_relayed = {hdrs.FORWARDED, hdrs.X_FORWARDED_FOR} & request.headers.keys()
        # `hosts` suggests a proxy, through which anybody can reach the loopback address.
        is_private = self._settings.host.is_loopback and not self._settings.hosts
        return "watch" if is_private and not is_relayed else None

    def venue_role_of(self, request: web.Request) -> Role | None:
        """Return the role at other daemons' boards, which have owners of their own."""
        role, tokens = self.role_of(request), self.current_tokens()
        if role == "control" or (role == "play" and tokens and tokens.serves_venue):
            return "play"
        return "watch" if role else None

    def screen_of(self, request: web.Request) -> Screen | None:
        tokens = self.current_tokens()
        return tokens.screen_of(token_of(request)) if tokens else None

    async def origin_for_phones(self, request: web.Request) -> str | None:
        """Return where a phone beside the sender finds the page now, or None if no phone can."""
        host, named = _origin(f"http://{request.host}"), None
        if host and host[0] in self._settings.hosts:
            is_plain = host[1] == self._settings.port and not self._settings.host.is_loopback
            named = f"{'http' if is_plain else 'https'}://{request.host}"
        arrived_at = request.get_extra_info("sockname", ["127.0.0.1"])[0]
        return await asyncio.to_thread(origin_for_phones, self._settings, named, arrived_at)

    def allows(self, address: str | None) -> bool:
        """Count a request against the rate limit. Each leaky bucket is kept as when it empties."""
        now = time.monotonic()
        due = max(now, self._empty_at.pop(address, now))
        is_allowed = due - now < BURST / REQUESTS_A_SECOND
        self._empty_at[address] = due + is_allowed / REQUESTS_A_SECOND
        if len(self._empty_at) > MOST_ADDRESSES:
            del self._empty_at[next(iter(self._empty_at))]
        return is_allowed

    def current_tokens(self) -> Tokens | None:
        """Return the tokens, and read their file again if `boardd pair` has replaced it."""
        version = (0, 0)
        with suppress(OSError):
            status = (self._data_dir / FILE_NAME).stat()
            version = status.st_ino, status.st_mtime_ns
        if version != self._version:
            self._version, self._tokens = version, None
            try:
                self._tokens = load_tokens(self._data_dir) if any(version) else None
            except BoarddError as error:
                log.error("%s", error)
        return self._tokens


def token_of(request: web.Request) -> str:
    if hdrs.AUTHORIZATION in request.headers:
        scheme, _, token = request.headers[hdrs.AUTHORIZATION].partition(" ")
        if scheme.lower() == "bearer":
            return token.strip()
    offers = map(str.strip, request.headers.get(hdrs.SEC_WEBSOCKET_PROTOCOL, "").split(","))
    tokens = (each for each in offers if each.startswith(TOKEN_PROTOCOL))
    return next(tokens, "").removeprefix(TOKEN_PROTOCOL)


def _origin(text: str) -> tuple[str, int | None] | None:
    """Return a URL's host and port. Its scheme is left out, as a proxy may have changed it."""
    try:
        url = URL(text)
        return (url.host.rstrip("."), url.explicit_port) if url.host else None
    except ValueError:
        return None


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
