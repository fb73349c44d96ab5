"""Says in plain words what is wrong with input that a model has rejected.

None of pydantic's own sentences is shown. A validator's `ValueError` is: one that begins with
"expected", "must" or "cannot" is said of its field, and any other stands as it is.
"""

import re

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from boardd.protocol.errors import Refusal, quoted

Place = tuple[str | int, ...]

MOST_PROBLEMS_SHOWN = 5
MUST_BE = "must be "
NOT_ALLOWED = "cannot have that value"
# Pydantic puts these into an error's place, to say which member of a union it tried.
UNION_MEMBER = re.compile(r"constrained-\w+|.*\[.*\]|int|float|str|bool|list|dict")

# Each pattern matches some of pydantic's error types. Its words are filled in from the error.
FAULTS = {
    "missing|union_tag_not_found": "must be given",
    "int_parsing_size": "must be a smaller number",
    "int_.*": "must be a whole number",
    "(float|decimal)_(type|parsing)|finite_number": "must be a number",
    "bool_.*": "must be true or false",
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than": "must be less than {lt}",
    "less_than_equal": "must be at most {le}",
    "multiple_of": "must be in steps of {multiple_of}",
    "string_(type|unicode)|path_type": "must be text",
    "string_too_short": "must have at least {min_length} characters",
    "string_too_long": "can have at most {max_length} characters",
    "too_short": "must list at least {min_length}",
    "too_long": "can list at most {max_length}",
    "(list|tuple|set|frozen_set|iterable)_type": "must be a list",
    "(dict|mapping|model|model_attributes|dataclass)_type": "must be keys with values",
    "literal_error|enum": "must be {expected}",
    "union_tag_invalid": "must be one of {expected_tags}",
    "json_.*": "must be JSON",
    "recursion_.*": "cannot be nested so deeply",
    "extra_forbidden": "cannot be given here",
}


def refusal_for(
    error: ValidationError, *within: str | int, model: type[BaseModel] | None = None
) -> Refusal:
    """Return the first problem in a player's words, with the field that it belongs beside.

    A field of `model` that has a title is called by that.
    """
    place, fault = next(iter(_faults(error, within).items()))
    field = model.model_fields.get(str(place[-1])) if model and place else None
    name = quoted(field.title) if field and field.title else _name_of(place)
    message = f"{name} {fault}" if _is_predicate(fault) else fault
    return Refusal(message, "invalid", field=_dotted(place) or None)


def explain(error: ValidationError, *within: str) -> str:
    """Return one line on the problems of a file, which names each key as the file spells it."""
    problems = []
    for place, fault in list(_faults(error, within).items())[:MOST_PROBLEMS_SHOWN]:
        if _is_predicate(fault):
            problems.append(f"{_dotted(place) or 'it'} {fault}")
        else:
            problems.append(f"in {_dotted(place)}, {fault}" if place else fault)
    return "; ".join(problems)


def _faults(error: ValidationError, within: Place) -> dict[Place, str]:
    """Return what is wrong at each place. A union has one problem for each of its members."""
    problems: dict[Place, list[ErrorDetails]] = {}
    for problem in error.errors():
        parts = (part for part in problem["loc"] if not UNION_MEMBER.fullmatch(str(part)))
        problems.setdefault((*within, *parts), []).append(problem)
    return {place: _either(found) for place, found in problems.items()}


def _either(problems: list[ErrorDetails]) -> str:
    """Join the problems of one value. It is quoted only beside a fixed set, as it may be secret."""
    first, *others = dict.fromkeys(map(_fault, problems))
    if others and all(fault.startswith(MUST_BE) for fault in (first, *others)):
        return " or ".join([first, *(fault.removeprefix(MUST_BE) for fault in others)])
    if problems[0]["type"] in ("literal_error", "enum"):
        return f"{first}, not {quoted(problems[0]['input'])}"
    if problems[0]["type"] == "union_tag_invalid":
        return f"{first}, not {quoted(problems[0]['ctx']['tag'])}"
    return first


def _fault(problem: ErrorDetails) -> str:
    kind, context = problem["type"], problem.get("ctx", {})
    if kind in ("value_error", "assertion_error"):
        return re.sub("^expected ", MUST_BE, str(context["error"])) or NOT_ALLOWED
    if context.get("min_length") == 1:
        return "cannot be empty"
    words = next((text for kinds, text in FAULTS.items() if re.fullmatch(kinds, kind)), NOT_ALLOWED)
    # Pydantic quotes each choice, and writes a limit of 10 as 10.0 if fractions are allowed.
    plain = {key: re.sub(r"'|\.0$", "", str(value)) for key, value in context.items()}
    return words.format_map(plain)


def _is_predicate(fault: str) -> bool:
    return fault.startswith(("must ", "can ", "cannot "))


def _dotted(place: Place) -> str:
    return ".".join(map(str, place))


def _name_of(place: Place) -> str:
    """Return "'Round limit'" for an option, or "the 2nd player's handicap" within a list."""
    match place:
        case (*_, str(things), int(index)):
            return f"the {ordinal(index + 1)} {_spaced(things).removesuffix('s')}"
        case (*outer, str(key)) if outer and isinstance(outer[-1], int):
            return f"{_name_of(tuple(outer))}'s {_spaced(key)}"
        case (*_, str(key)):
            return quoted(_spaced(key).capitalize())
    return "it"


def _spaced(key: str) -> str:
    return key.replace("_", " ")


def ordinal(number: int) -> str:
    endings = {} if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
