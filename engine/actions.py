"""Things that a player declares, where a game has more to it than darts."""

from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar

from pydantic import ValidationError

from boardd.protocol.errors import Refusal, unknown
from boardd.protocol.models import Input, explain, identifier


class Action(Input):
    """A subclass is one action, and its fields are the parameters."""

    name: ClassVar[str]

    @classmethod
    def why_not(cls, game: Any) -> str | None:
        """The rule that forbids this action now, if any does."""
        return None

    @classmethod
    def parameters(cls, game: Any) -> dict[str, Any]:
        """A JSON Schema of the parameters. Narrow it where only some values are legal now."""
        return _schema_of(cls)

    def apply(self, game: Any) -> None:
        """Change the game, or raise `Refusal`."""
        raise NotImplementedError


@cache
def _schema_of(action: type[Action]) -> dict[str, Any]:
    return action.model_json_schema()


def read_action(
    known: tuple[type[Action], ...], name: str, parameters: Mapping[str, object]
) -> Action:
    by_name = {action.name: action for action in known}
    if identifier(name) not in by_name:
        raise Refusal(unknown("action", name, by_name), "invalid")
    try:
        return by_name[identifier(name)].model_validate(parameters)
    except ValidationError as error:
        raise Refusal(explain(error), "invalid") from None
