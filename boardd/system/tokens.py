"""The secrets that open the page: one for the owner, one for players and one only to watch."""

import hmac
import secrets
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from boardd.drivers.files import read_small
from boardd.protocol.errors import BoarddError
from boardd.protocol.models import Output
from boardd.system.files import why_not, write_whole

FILE_NAME = "tokens.json"

Role = Literal["control", "play", "watch"]
# Each role may do all that those after it may.
ROLES: tuple[Role, ...] = ("control", "play", "watch")
Token = Annotated[str, StringConstraints(pattern=r"^[\w-]{20,}$")]


def includes(role: Role | None, needed: Role) -> bool:
    return role is not None and ROLES.index(role) <= ROLES.index(needed)


def _first_play_token(stored: dict[str, str]) -> str:
    """A file of 0.1.0 has none. Deriving it needs no write, and gives every process the same."""
    return hmac.digest(stored.get("control", "").encode(), b"play", "sha256").hex()[:32]


class Tokens(Output):
    control: Token
    play: Token = Field(default_factory=_first_play_token)
    watch: Token

    def role_of(self, token: str) -> Role | None:
        given = token.encode(errors="replace")
        return next(
            (r for r in ROLES if secrets.compare_digest(given, getattr(self, r).encode())), None
        )


def load_tokens(data_dir: Path, renew: tuple[Role, ...] = ()) -> Tokens:
    """Read the tokens. Those that are missing or named in `renew` are made and saved."""
    file = data_dir / FILE_NAME
    try:
        kept = {}
        if file.exists() and renew != ROLES:
            tokens = Tokens.model_validate_json(read_small(file))
            if not renew:
                return tokens
            kept = {role: getattr(tokens, role) for role in ROLES if role not in renew}
        tokens = Tokens(**{role: secrets.token_hex(16) for role in ROLES} | kept)
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(file, tokens.model_dump_json(), mode=0o600)
    except OSError as error:
        raise BoarddError(f"cannot use {file}: {why_not(error)}") from None
    except ValueError:
        raise BoarddError(f"{file} is damaged; `boardd pair --revoke all` replaces it") from None
    return tokens
