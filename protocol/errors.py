"""Errors whose message is fit to show to a user as it stands."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

ErrorCode = Literal[
    "malformed",
    "too_large",
    "invalid",
    "illegal",
    "conflict",
    "duplicate",
    "stale",
    "forbidden",
    "busy",
    "internal",
    "unconfirmed",
]

LONGEST_QUOTE = 40


class BoarddError(Exception):
    """The root of boardd's errors."""


class ConfigError(BoarddError):
    """The configuration is wrong, so trying again cannot help."""


class Offer(NamedTuple):
    """A command that would work in place of a refused one."""

    label: str
    command: dict[str, Any]


class Refusal(BoarddError):
    """A command was turned down, and nothing changed.

    The message is a sentence for a player. If one value of the command is at fault, `field` is
    its dotted path, such as `options.legs`, so that a form can show the message beside it.
    """

    def __init__(
        self, message: str, code: ErrorCode = "illegal", *, field: str | None = None
    ) -> None:
        super().__init__(message)
        self.code = code
        self.field = field
        self.offers: list[Offer] = []


def quoted(value: object) -> str:
    """Return someone's input in quotes, made safe and short enough for a message."""
    text = repr(value)
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."


def closest(word: str, choices: Iterable[str]) -> str | None:
    # This is imported here because it is needed only after a mistake.
    from difflib import get_close_matches

    return next(iter(get_close_matches(word, choices, n=1)), None)


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """Say that a name is not known, with the likely fix."""
    choices = sorted(known)
    if likely := closest(str(name)[:LONGEST_QUOTE], choices):
        advice = f"did you mean {likely!r}?"
    else:
        advice = f"choose from {', '.join(choices)}" if choices else "there are none here"
    return f"unknown {kind} {quoted(name)}; {advice}"
