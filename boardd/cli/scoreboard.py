"""Draws a state, as it comes over MQTT, in a terminal. It knows no game's rules."""

from collections.abc import Iterator
from typing import Any

from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

Json = dict[str, Any]

MARKS = ("", "/", "X", "O")

# Names are text, whatever brackets or colons they hold.
console = Console(markup=False, emoji=False, highlight=False)


def scoreboard(state: Json) -> RenderableType:
    if not state["sides"]:
        return Panel(Text("No game. Start one: boardd play cricket Ann Bo"), expand=False)
    return Panel(Group(_sides(state), Text(), *_lines(state)), title=_title(state), expand=False)


def _title(state: Json) -> Text:
    counts = [unit for unit in ("set", "leg") if state["options"][f"{unit}s"] > 1] + ["round"]
    return Text(", ".join([state["game"], *(f"{unit} {state[unit]}" for unit in counts)]))


def _sides(state: Json) -> Table:
    sides = state["sides"]
    columns = {"score": [side["score"] for side in sides]}
    for key, first in sides[0]["detail"].items():
        values = [side["detail"].get(key) for side in sides]
        if key == "marks":
            columns |= {label: [MARKS[marks[label]] for marks in values] for label in first}
        elif len(set(map(str, values))) > 1 or not isinstance(first, bool | None):
            columns[key] = values
    for unit in ("sets", "legs"):
        if state["options"][unit] > 1:
            columns[unit] = [side[unit] for side in sides]
    columns |= {key: [side["stats"].get(key) for side in sides] for key in sides[0]["stats"]}
    if any(side["rank"] for side in sides):
        columns["rank"] = [side["rank"] for side in sides]

    headings = (Column(key.replace("_", " "), justify="right") for key in columns)
    table = Table("", *headings, box=None, pad_edge=False, header_style="dim")
    for index, side in enumerate(sides):
        is_up = index == state["turn"]["side"] and state["phase"] != "finished"
        cells = (_plain(values[index]) for values in columns.values())
        name = f"{'>' if is_up else ' '} {side['name']}"
        table.add_row(name, *cells, style="bold" if is_up else None)
    return table


def _lines(state: Json) -> Iterator[Text]:
    turn = state["turn"]
    darts = [f"{dart['segment']} (#{dart['n']})" for dart in turn["darts"]]
    outcome = "  BUST" if turn["bust"] else f"  = {turn['total']}" if turn["total"] else ""
    yield Text(f"{turn['player']}: {'  '.join(darts + ['-'] * turn['darts_left'])}{outcome}")
    details = [
        key.replace("_", " ") + ("" if value is True else f": {_plain(value)}")
        for key, value in state["detail"].items()
        if value is not False and value not in (None, [], "")
    ]
    if details:
        yield Text("; ".join(details), "dim")
    if state["phase"] == "finished":
        winner = state["winner"]
        result = "A draw." if winner is None else f"The winner is {state['sides'][winner]['name']}."
        yield Text(result, "bold green")
    elif state["phase"] == "takeout":
        yield Text(f"Pull the darts. Next: {turn['next']['player']}", "yellow")
    elif state["hint"]:
        yield Text(f"Finish: {' '.join(state['hint'])}", "cyan")
    elif state["targets"]:
        aims = (f"{aim['segment']} ({aim['purpose']})" for aim in state["targets"][:3])
        yield Text(f"Aim: {', '.join(aims).replace('_', ' ')}", "cyan")
    if state["actions"]:
        yield Text(f"Actions: {', '.join(action['name'] for action in state['actions'])}", "cyan")


def _plain(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.10g}"
        case list():
            return " ".join(map(_plain, value))
        case dict():
            return " ".join(f"{key}={_plain(item)}" for key, item in value.items())
    return str(value)
