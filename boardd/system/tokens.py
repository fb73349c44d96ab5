"""The secrets that open the page: a token for each role, and the chosen screens."""

import hashlib
import hmac
import re
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from boardd.drivers.files import read_small
from boardd.protocol.errors import BoarddError
from boardd.protocol.models import Output
from boardd.system.files import why_not, write_whole

FILE_NAME = "tokens.json"
# Without it, choosing a screen could write back a token that another thread has just revoked.
_CHANGING = threading.RLock()

Role = Literal["control", "play", "watch"]
# Each role may do all that those after it may.
ROLES: tuple[Role, ...] = ("control", "play", "watch")
Token = Annotated[str, StringConstraints(pattern=r"^[\w-]{20,}$")]


def includes(role: Role | None, needed: Role) -> bool:
    return role is not None and ROLES.index(role) <= ROLES.index(needed)


def _first_play_token(stored: dict[str, str]) -> str:
    """A file of 0.1.0 has none. Deriving it needs no write, and gives every process the same."""
    return hmac.digest(stored.get("control", "").encode(), b"play", "sha256").hex()[:32]


def is_screen_secret(token: str) -> bool:
    """No link's token has this form, so a link that many people share cannot become a screen."""
    return re.fullmatch(r"screen-[0-9a-f]{32}", token) is not None


def screen_id(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Screen(Output):
    """A screen that the owner has chosen. It watches with a secret of its own."""

    id: str
    name: str
    shows_link: bool = True
    board: str | None = None


class Tokens(Output):
    control: Token
    play: Token = Field(default_factory=_first_play_token)
    watch: Token
    screens: list[Screen] = Field(default_factory=list)
    serves_venue: bool = False  # The player link also plays on other daemons' boards.

    def role_of(self, token: str) -> Role | None:
        given = token.encode(errors="replace")
        roles = (r for r in ROLES if secrets.compare_digest(given, getattr(self, r).encode()))
        return next(roles, None) or ("watch" if self.screen_of(token) else None)

    def screen_of(self, secret: str) -> Screen | None:
        wanted = screen_id(secret)
        return next((screen for screen in self.screens if screen.id == wanted), None)


def load_tokens(data_dir: Path, renew: tuple[Role, ...] = (), owners: str | None = None) -> Tokens:
    """Read the tokens. Those that are missing or named in `renew` are made and saved.

    Renewing all of them also forgets the chosen screens and `serves_venue`. `owners` is the
    owner's next token, if the caller has made that up.
    """
    with _using(data_dir) as file:
        if file.exists() and not renew:
            return Tokens.model_validate_json(read_small(file))
        with _CHANGING:
            fresh = {role: secrets.token_hex(16) for role in ROLES}
            fresh["control"] = owners or fresh["control"]
            if not file.exists() or renew == ROLES:
                return _save(file, Tokens.model_validate(fresh))
            renewed: dict[str, str] = {role: fresh[role] for role in renew}
            return _save(file, load_tokens(data_dir).model_copy(update=renewed))


def change_screens(data_dir: Path, edit: Callable[[list[Screen]], list[Screen]]) -> Tokens:
    with _using(data_dir) as file, _CHANGING:
        tokens = load_tokens(data_dir)
        return _save(file, tokens.model_copy(update={"screens": edit(tokens.screens)}))


def set_serves_venue(data_dir: Path, serves_venue: bool) -> Tokens:
    with _using(data_dir) as file, _CHANGING:
        return _save(file, load_tokens(data_dir).model_copy(update={"serves_venue": serves_venue}))


def add_screen(data_dir: Path, name: str) -> str:
    """Choose a screen in place of any of that name, and return its secret."""
    secret = f"screen-{secrets.token_hex(16)}"
    added = Screen(id=screen_id(secret), name=name)
    change_screens(data_dir, lambda screens: [*(s for s in screens if s.name != name), added])
    return secret


@contextmanager
def _using(data_dir: Path) -> Iterator[Path]:
    file = data_dir / FILE_NAME
    try:
        yield file
    except OSError as error:
        raise BoarddError(f"cannot use {file}: {why_not(error)}") from None
    except ValueError:
        raise BoarddError(f"{file} is damaged; `boardd pair --revoke all` replaces it") from None


def _save(file: Path, tokens: Tokens) -> Tokens:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_whole(file, tokens.model_dump_json(), mode=0o600)
    return tokens
