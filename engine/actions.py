"""Things that a player declares, where a game has more to it than darts."""

from collections.abc import Collection, Mapping
from functools import cache
from inspect import cleandoc
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field, ValidationError

from boardd.protocol.commands import MAX_SIDES
from boardd.protocol.errors import Refusal, unknown
from boardd.protocol.invalid import refusal_for
from boardd.protocol.models import AS_NUMBER, Input, identifier
from boardd.protocol.schemas import form_schema

SideIndex = Annotated[int, Field(ge=0, lt=MAX_SIDES), AS_NUMBER]
# `Round Half` and `round-half` both mean `round_half`.
AS_IDENTIFIER = BeforeValidator(lambda name: identifier(name) if isinstance(name, str) else name)


class Action(Input):
    """Each subclass is one action, and its fields are the action's parameters.

    Its docstring is the line of help that players see. A parameter called `dart` holds a dart's
    number, which follows that dart through repairs.
    """

    name: ClassVar[str]

    @classmethod
    def why_not(cls, game: Any) -> str | None:
        """Return the rule that forbids this action now, in words for a player, or None."""
        return None

    @classmethod
    def help_now(cls, game: Any) -> str:
        """Return what the action would do now, in a line for a player."""
        return _help_of(cls)

    @classmethod
    def parameters(cls, game: Any) -> dict[str, Any]:
        """Return a JSON Schema of the parameters. Use `narrowed` if only some values are legal."""
        return _schema_of(cls)

    def rule_against(self, game: Any) -> str | None:
        """Return the rule that forbids this action with these parameters, or None."""
        return self.why_not(game)

    def apply(self, game: Any) -> None:
        """Change the game, or raise `Refusal`."""
        raise NotImplementedError


def narrowed(
    action: type[Action], required: tuple[str, ...] = (), **choices: Collection[object]
) -> dict[str, Any]:
    """Return the action's schema with only these parameters, each limited to the given values.

    Where the values are a mapping's keys, it gives each one's line of help.
    """
    schema = _schema_of(action)
    properties = {
        key: {"description": schema["properties"][key]["description"], "enum": list(values)}
        | ({"help": dict(values)} if isinstance(values, Mapping) else {})
        for key, values in choices.items()
        if values
    }
    return {**schema, "properties": properties, "required": list(required)}


@cache
def _schema_of(action: type[Action]) -> dict[str, Any]:
    return form_schema(action)


@cache
def _help_of(action: type[Action]) -> str:
    return " ".join(cleandoc(action.__doc__ or "").split("\n\n")[0].split())


def read_action(
    known: tuple[type[Action], ...], name: str, parameters: Mapping[str, object]
) -> Action:
    by_name = {action.name: action for action in known}
    if identifier(name) not in by_name:
        raise Refusal(unknown("action", name, by_name), "invalid", field="name")
    try:
        return by_name[identifier(name)].model_validate(parameters)
    except ValidationError as error:
        raise refusal_for(error) from None
