"""Takes people's names out of what is stored, so that a rename or a deletion rewrites nothing."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic_core import to_json

from boardd.protocol.commands import Player
from boardd.protocol.models import Json
from boardd.protocol.record import placeholder

# These parts of a state hold keywords and segments, which a player's name may happen to match.
WITHOUT_NAMES = frozenset(
    {"game", "options", "phase", "targets", "zones", "hint", "segment", "actions"}
    | {"medley", "purpose"}
)
KEYED_BY_NAME = frozenset({"bots", "boards"})


class Placeholders:
    """Replaces each name that stands as a whole word, as in "Ann & Cy" and "Ann's bot"."""

    def __init__(self, players: Sequence[Player]) -> None:
        self._of = {each.name: placeholder(n) for n, each in enumerate(players) if each.has_career}
        longest_first = sorted(self._of, key=len, reverse=True)
        # With no people, the pattern is one that never matches.
        names = "|".join(map(re.escape, longest_first)) or "(?!)"
        self._pattern = re.compile(rf"(?<!\w)(?:{names})(?!\w)")
        self._as_json = [to_json(name)[1:-1] for name in self._of]

    def in_text(self, text: str) -> str:
        return self._of.get(text) or self._pattern.sub(lambda found: self._of[found[0]], text)

    def in_state(self, state: Json) -> bytes:
        """Return the state as JSON."""
        hidden = self._in_value(state)
        hidden["actions"] = [
            action
            | {
                "help": self.in_text(action.get("help", "")),
                "parameters": self._in_schema(action["parameters"]),
            }
            for action in state["actions"]
        ]
        return to_json(hidden, inf_nan_mode="null")

    def _in_schema(self, schema: Json) -> Any:
        """Skip the schemas that name nobody, as they are large and nearly all do not."""
        text = to_json(schema)
        return self._in_value(schema) if any(name in text for name in self._as_json) else schema

    def _in_value(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.in_text(value)
        if isinstance(value, list):
            return [self._in_value(each) for each in value]
        if not isinstance(value, dict):
            return value
        hidden = dict(value)
        for key, each in value.items():
            if key in KEYED_BY_NAME and isinstance(each, dict):
                hidden[key] = {self.in_text(name): about for name, about in each.items()}
            elif key not in WITHOUT_NAMES and isinstance(each, str | list | dict):
                hidden[key] = self._in_value(each)
        return hidden
