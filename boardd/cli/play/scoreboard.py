"""Draws a state, as it comes over MQTT, in a terminal. It knows no game's rules."""

from collections.abc import Iterator
from datetime import datetime

from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from boardd.protocol.models import Json
from boardd.protocol.segments import BULL
from boardd.protocol.state import State

MARKS = ("", "/", "X", "O")
DARTS_SHOWN = 6
# If a game has more statistics than this, they are shown only once it ends.
STATS_SHOWN = 2
# These details are an index into the sides.
SIDE_KEYS = {"first", "offense"}

# Names are text, whatever brackets or colons they hold.
console = Console(markup=False, emoji=False, highlight=False)


def scoreboard(given: Json) -> RenderableType:
    # The model fills in what an older state lacks, such as its prompt.
    state = State.model_validate(given).model_dump()
    if "menu" in state:
        return _menu(state["menu"], state["prompt"])
    if state["phase"] == "idle":
        how = Text("No game. Start one: boardd play cricket Ann Bo")
        return Panel(Group(how, *_free_throw(state)), expand=False)
    if not state["sides"]:
        return Panel(Text(state["prompt"]), expand=False)
    parts = Group(
        _sides(state),
        Text(),
        *_match(state),
        *(() if _is_choice(state) else _details(state)),
        _turn(state["turn"]),
        *_prompts(state),
    )
    signal = "wait" if _must_wait(state) else "throw" if state["ready"] else None
    return Panel(parts, title=_title(state), subtitle=signal, expand=False)


def unfinished_game(game: Json) -> str:
    sides = (f"{side['name']} {_plain(side['score'])}".rstrip() for side in game["standings"])
    started = f"{datetime.fromtimestamp(game['time']):%Y-%m-%d %H:%M}"
    return f"{game['seq']:>6}  {started}  {game['game']}: {', '.join(sides)}"


def _menu(menu: Json, prompt: str) -> RenderableType:
    table = Table(
        Column(justify="right", style="bold cyan"),
        "",
        Column(style="dim"),
        box=None,
        show_header=False,
    )
    if menu["button"]:
        table.add_row("button", menu["button"])
    for choice in menu["choices"]:
        bed = "bull" if choice["number"] == BULL else str(choice["number"])
        table.add_row(bed, choice["label"], choice.get("help", ""))
    is_notice = menu["page"] in ("wait", "starting")
    return Panel(
        Group(Text(prompt if is_notice else menu["title"], "bold"), table),
        title="menu",
        expand=False,
    )


def _free_throw(state: Json) -> Iterator[Text]:
    if hand := state.get("free_throw"):
        yield Text(f"Free throw: {'  '.join(hand['darts'])}  = {hand['total']}")


def _is_choice(state: Json) -> bool:
    """During a choice leg's cork, the state's game and scores are those of a stand-in."""
    return bool(state.get("cork", {}).get("purpose") == "choice")


def _title(state: Json) -> Text:
    units = [unit for unit in ("set", "leg") if state["options"][f"{unit}s"] > 1]
    stage = "cork" if "cork" in state else f"round {state['round']}"
    game = "choice" if _is_choice(state) else state["game"]
    return Text(", ".join([game, *(f"{unit} {state[unit]}" for unit in units), stage]))


def _sides(state: Json) -> Table:
    sides = state["sides"]
    columns = {"score": [side["score"] for side in sides]}
    for key, first in sides[0]["detail"].items():
        values = [side["detail"].get(key) for side in sides]
        if key == "marks" and isinstance(first, dict):
            # Between legs, a side that has just come or gone has the next leg's numbers.
            rows = values[state["turn"]["side"]]
            columns |= {row: [MARKS[marks.get(row, 0)] for marks in values] for row in rows}
        elif len(set(map(str, values))) > 1 or not isinstance(first, bool | None):
            columns[key] = values
    for unit in ("sets", "legs"):
        if state["options"][unit] > 1:
            columns[unit] = [side[unit] for side in sides]
    if len(stats := sides[0]["stats"]) <= STATS_SHOWN:
        columns |= {key: [side["stats"].get(key) for side in sides] for key in stats}
    if any(side["rank"] for side in sides):
        columns["rank"] = [side["rank"] for side in sides]
    if _is_choice(state):
        columns = {"legs": [side["legs"] for side in sides]}

    headings = (Column(key.replace("_", "\n"), justify="right", overflow="fold") for key in columns)
    table = Table("", *headings, box=None, pad_edge=False, header_style="dim")
    for index, side in enumerate(sides):
        is_up = index == state["turn"]["side"] and state["phase"] != "finished"
        cells = (_plain(values[index]) for values in columns.values())
        has_left = {*side["players"]} <= {*state.get("left", ())}
        name = f"{'>' if is_up else ' '} {side['name']}{' (left)' if has_left else ''}"
        table.add_row(name, *cells, style="bold" if is_up else None)
    return table


def _turn(turn: Json) -> Text:
    darts = [f"{dart['segment']} (#{dart['n']})" for dart in turn["darts"][-DARTS_SHOWN:]]
    outcome = "  BUST" if turn["bust"] else f"  = {_plain(turn['total'])}" if turn["total"] else ""
    return Text(f"{turn['player']}: {'  '.join(darts + ['-'] * turn['darts_left'])}{outcome}")


def _details(state: Json) -> Iterator[Text]:
    detail = dict(state["detail"])
    names = [side["name"] for side in state["sides"]]
    if waiting := state.get("waiting"):
        yield Text(f"From the next leg: {', '.join(waiting)}", "dim")
    if (drill := state.get("drill")) and drill["best"] is not None and drill["result"] is None:
        yield Text(f"{drill['figure']} to beat: {_plain(drill['best'])}", "dim")
    if isinstance(ball := detail.pop("ball", None), int):
        yield Text(_field(ball), "green")
    if darts := detail.pop("darts", None):
        for index, name in enumerate(names):
            own = (dart for dart in darts if dart["side"] == index)
            said = ([dart.get("segment", ""), *dart["lie"], f"({dart['points']})"] for dart in own)
            yield Text(f"{name}: {', '.join(' '.join(words).strip() for words in said)}", "dim")
    for key in SIDE_KEYS & detail.keys():
        if isinstance(detail[key], int):
            detail[key] = names[detail[key]]
    if text := _pairs(detail):
        yield Text(text, "dim")


def _match(state: Json) -> Iterator[Text]:
    names = [side["name"] for side in state["sides"]]
    if medley := state.get("medley"):
        legs = (
            leg["title"] + ("" if leg["winner"] is None else f" ({names[leg['winner']]})")
            for leg in medley["legs"]
        )
        yield Text(f"Medley: {', '.join(legs)}", "dim")
    if darts := state.get("cork", {}).get("darts"):
        thrown = (
            f"{dart['player']} {dart['segment']}" + (f" {dart['mm']:g} mm" if "mm" in dart else "")
            for dart in darts
        )
        yield Text(f"Cork: {', '.join(thrown)}")


def _field(ball: int) -> str:
    lines = (f"({yard})" if yard == ball else str(yard) for yard in range(0, 101, 10))
    return "Ball: " + " ".join(lines)


def _prompts(state: Json) -> Iterator[Text]:
    if state["recap"]:
        yield Text(state["recap"])
    colour = "green" if state["phase"] == "finished" else "yellow" if _must_wait(state) else "cyan"
    yield Text(state["prompt"], f"bold {colour}")
    yield from _free_throw(state)
    if state["hint"]:
        yield Text(f"Finish: {' '.join(state['hint'])}", "cyan")
    elif state["targets"] and state["phase"] != "takeout":
        aims = (f"{aim['segment']} ({aim['purpose']})" for aim in state["targets"][:3])
        yield Text(f"Aim: {', '.join(aims).replace('_', ' ')}", "cyan")
    for action in state["actions"]:
        yield Text.assemble((_usage(action, state), "cyan"), f"  {action['help']}".rstrip())
    if state["phase"] == "finished" and len(state["sides"][0]["stats"]) > STATS_SHOWN:
        for side in state["sides"]:
            yield Text(f"{side['name']}: {_pairs(side['stats'])}", "dim")


def _must_wait(state: Json) -> bool:
    return state["phase"] == "takeout" and not state["ready"]


def _usage(action: Json, state: Json) -> str:
    schema = action["parameters"]
    choices = {key: schema["properties"][key].get("enum") for key in schema.get("required", ())}
    if sides := choices.get("side"):
        choices["side"] = [state["sides"][side]["name"] for side in sides]
    words = ("|".join(map(str, each)) if each else key.upper() for key, each in choices.items())
    return " ".join((action["name"], *words))


def _pairs(fields: Json) -> str:
    return "; ".join(
        key.replace("_", " ") + ("" if value is True else f": {_plain(value)}")
        for key, value in fields.items()
        if value is not False and value not in (None, [], "")
    )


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
