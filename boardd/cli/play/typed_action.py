"""Reads a typed action, with the help of the schema that the state lists for it."""

import json

from boardd.protocol.errors import BoarddError, quoted
from boardd.protocol.models import Json, identifier


def read_action(name: str, words: list[str], state: Json) -> Json:
    """Return the `action` command that the words stand for.

    They are typed like `measure 6.5 off_board`, `use power_up=remove` or `score_round Ann closest,
    Bo on=0`.
    """
    listed = {action["name"]: action["parameters"] for action in state["actions"]}
    if name in listed:
        parameters = _fill(listed[name], words, listed[name].get("$defs", {}), state)
    elif all("=" in word for word in words):
        parameters = read_settings(words)  # the daemon will name the rule against it
    else:
        raise BoarddError(f"no {quoted(name)} now; the actions are: {', '.join(listed) or 'none'}")
    return {**parameters, "type": "action", "name": name}


def read_settings(words: list[str]) -> Json:
    settings = {}
    for word in words:
        key, _, text = word.partition("=")
        if key in settings:
            raise BoarddError(f"{quoted(key)} is given twice")
        settings[key] = _value(text)
    return settings


def _value(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _fill(schema: Json, words: list[str], definitions: Json, state: Json) -> Json:
    fields = schema["properties"]
    match list(fields.items()):
        case [(key, {"type": "string"})]:
            return {key: " ".join(words).removeprefix(f"{key}=")}
        case [(key, {"items": {"$ref": reference}})]:
            item = definitions[reference.rpartition("/")[2]]
            groups = [group.split() for group in " ".join(words).split(",") if group.strip()]
            return {key: [_fill(item, group, definitions, state) for group in groups]}
    filled = read_settings([word for word in words if "=" in word])
    flags = [key for key, field in fields.items() if _is_flag(field)]
    free = [key for key in fields if key not in filled and key not in flags]
    lone = [key for key in fields if key not in flags]
    for word in (word for word in words if "=" not in word):
        if identifier(word) in flags:
            filled[identifier(word)] = True
        elif free:
            key = free.pop(0)
            filled[key] = word if key == "player" else _value(word)
        elif len(lone) == 1 and fields[lone[0]].get("type") == "number":
            # A measure may take several words, such as `12 1/2` or `12 in`.
            filled[lone[0]] = f"{filled[lone[0]]} {word}"
        else:
            raise BoarddError(f"{quoted(word)} fits none of: {', '.join(fields) or 'nothing'}")
    if isinstance(filled.get("side"), str):
        filled["side"] = side_called(filled["side"], state["sides"])
    return {key: False for key in flags if key in schema.get("required", ())} | filled


def _is_flag(field: Json) -> bool:
    kinds = [choice.get("type") for choice in field.get("anyOf", [field])]
    return "boolean" in kinds or any(isinstance(value, bool) for value in field.get("enum", ()))


def side_called(name: str, sides: list[Json]) -> int:
    for index, side in enumerate(sides):
        if name.casefold() in (known.casefold() for known in (side["name"], *side["players"])):
            return index
    raise BoarddError(f"nobody here is called {quoted(name)}")
