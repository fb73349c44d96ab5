"""Turns what people type at `boardd play` into commands."""

import json
import re
import shlex
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from boardd.cli.play.typed_action import read_action, read_settings
from boardd.protocol.errors import BoarddError, unknown
from boardd.protocol.models import Json, identifier, keyword
from boardd.protocol.segments import Segment

if TYPE_CHECKING:
    from boardd.engine.game import Game

# The words that follow a command's name fill these keys, in order.
WORDS = {
    "next": (),
    "undo": (),
    "redo": (),
    "correct": ("dart", "segment"),
    "insert": ("dart", "segment"),
    "remove": ("dart",),
    "count": ("seq",),
    "split_turn": ("dart",),
    "darts": ("since",),
    "leave": ("player",),
    "concede": ("player", "what"),
    "rematch": (),
    "abort": (),
    "resume": ("game_id",),
    "unfinished": ("before",),
    "discard": ("game_id",),
    "release": (),
    "reclaim": (),
}

RING_WORDS = {"s", "si", "so", "d", "t", "single", "double", "triple", "treble", "inner", "outer"}

# A line's only double quote, after a number, is an inch mark and opens nothing.
INCH_MARK = re.compile(r'^([^"]*[\d¼-¾⅐-⅞]\s*)"(?!\S)(?=[^"]*$)')

HELP = """\
t20 s5 miss            darts: S, D or T and a number; SB, DB; MISS
next, undo, redo       next does what the board's button does
darts                  list the darts with their numbers
correct 7 s20          also: insert 7 s20, remove 7, split_turn 7, count
start x01 Ann Bo out=double      a team is Ann+Cy, and may have handicap:50+10
  after a name: bot:9, bot:Ann, handicap:50, handicap:auto, rating:9, or @shed for that board
start medley Ann Bo games=701,cricket,choice      or a preset: preset=bar
  games=501/out:double,cricket gives a leg its options; cork and starts=loser suit any game
join Cy, leave Bo      join takes the same after a name, and team:Ann
substitute Cy for Bo   Cy takes over Bo's score and turn
concede Bo             gives up the leg; or: concede Bo match
rematch, abort         undo straight afterwards brings the old game back
unfinished             list the games put aside; then resume 12, or discard 12
release, reclaim       free the board for its phone app, and take it back
measure 6.5 off_board  an action, with its values in order or as KEY=VALUE
score_round Ann closest kiss, Bo, Bo on=0      a comma between darts
{"type": ...}          any command, as JSON
help, quit"""


def read_line(line: str, fetch_state: Callable[[], Json]) -> list[Json]:
    """Return a line's darts, or its one command. Any mistake refuses the whole line."""
    try:
        if line.lstrip().startswith("{"):
            return [json.loads(line)]
        words = _words(line)
    except (ValueError, RecursionError) as error:
        raise BoarddError(f"cannot read that: {error}") from None
    if not words:
        return []
    first, *rest = words
    name = identifier(first)
    if name == "start":
        return [read_start(rest)]
    if name == "join":
        return [_read_join(rest)]
    if name == "substitute":
        return [_read_substitute(rest)]
    if name in WORDS:
        values = [word for word in rest if "=" not in word]
        if len(values) > len(WORDS[name]):
            raise BoarddError(f"write: {' '.join((name, *map(str.upper, WORDS[name])))}")
        settings = read_settings([word for word in rest if "=" in word])
        return [settings | {"type": name} | dict(zip(WORDS[name], values, strict=False))]
    try:
        return [{"type": "dart", "segment": Segment(word)} for word in _darts(words)]
    except ValueError as error:
        if not name.replace("_", "").isalpha() or name in RING_WORDS | {"miss", "bull"}:
            raise BoarddError(str(error)) from None
    return [read_action(name, rest, fetch_state())]


def as_typed(command: Json) -> str:
    """Return the line that `read_line` would turn into this command."""
    fields = dict(command)
    name = fields.pop("type")
    values = [str(fields.pop(key)) for key in WORDS[name]]
    return " ".join([name, *values, *(f"{key}={json.dumps(each)}" for key, each in fields.items())])


def read_start(words: list[str]) -> Json:
    if not words:
        raise BoarddError("write: start GAME PLAYER... OPTION=VALUE...")
    game, *rest = _with_whole_settings(words)
    switches = _switches_of(game)
    rest = [f"{word}=true" if word in switches else word for word in rest]
    players = _read_players([word for word in rest if "=" not in word])
    options = read_settings([word for word in rest if "=" in word])
    if keyword(game) == "medley" and isinstance(legs := options.get("games"), str | int):
        options["games"] = [_read_leg(leg) for leg in str(legs).split(",") if leg]
    if "preset" in options:
        options = _preset(game, str(options.pop("preset"))) | options
    return {"type": "start", "game": game, "players": players, "options": options}


def _read_leg(typed: str) -> Json:
    """Read a medley's leg, such as `cricket` or `501/out:double`. A number but 121 is X01."""
    game, *settings = typed.split("/")
    if game.isdigit() and not _rules_of(game):
        game, settings = "x01", [f"start:{game}", *settings]
    words = [each.replace(":", "=", 1) if ":" in each else f"{each}=true" for each in settings]
    return {"game": game, "options": read_settings(words)}


def _preset(game: str, name: str) -> Json:
    rules = _rules_of(game)
    presets = {identifier(key): each for key, each in rules.presets.items()} if rules else {}
    if rules and identifier(name) not in presets:
        raise BoarddError(unknown("preset", name, presets))
    return dict(presets.get(identifier(name), {}))


def _read_join(words: list[str]) -> Json:
    teams = [word for word in words[1:] if word.lower().startswith("team:")]
    players = _read_players([word for word in words if word not in teams])
    if len(players) != 1:
        raise BoarddError('write: join NAME, one at a time, with "quotes" if it has a space')
    team = teams[-1].partition(":")[2] if teams else None
    return {"type": "join", "player": players[0] | {"team": team}}


def _read_substitute(words: list[str]) -> Json:
    players = _read_players(words[:-2])
    if len(players) != 1 or words[-2].lower() != "for":
        raise BoarddError('write: substitute NEW for OLD, with "quotes" if a name has a space')
    return {"type": "substitute", "player": words[-1], "by": players[0]}


def _read_players(words: list[str]) -> list[Json]:
    players: list[Json] = []
    side: list[Json] = []
    for word in words:
        key, _, value = word.partition(":")
        if side and word.startswith("@"):
            for player in side:
                player["board"] = word[1:]
        elif side and key.lower() == "handicap" and value:
            _share_out(side, "handicap", value.lower())
        elif side and key.lower() == "rating" and value:
            _share_out(side, "rating", value)
        elif side and key.lower() == "bot" and value:
            side[-1]["bot"] = value
        else:
            side = [
                {"name": name, "team": word if "+" in word else None} for name in word.split("+")
            ]
            players += side
    return players


def _share_out(side: list[Json], field: str, typed: str) -> None:
    """Share out `50+10` among a team's players, in their order."""
    values = re.split(r"(?<=\d)\+", typed)
    if len(values) > len(side):
        raise BoarddError(f"{field}:{typed} has more {field}s than players")
    for player, value in zip(side, values, strict=False):
        player[field] = value


def _with_whole_settings(words: list[str]) -> list[str]:
    """Join the words of each setting, so that `numbers = [20, 5]` is one word."""
    whole: list[str] = []
    for word in words:
        last = whole[-1] if whole else ""
        is_open = "=" in last and (last.endswith(("=", ",")) or last.count("[") > last.count("]"))
        if last and (is_open or word.startswith("=")):
            whole[-1] += word
        else:
            whole.append(word)
    return whole


def _rules_of(game: str) -> "type[Game[Any]] | None":
    from boardd.plugins import STARTABLE  # only a start needs the rules

    return STARTABLE.get(str(keyword(game)))


def _switches_of(game: str) -> list[str]:
    """Return the game's on-or-off options, whose names would otherwise be taken for players."""
    rules = _rules_of(game)
    fields = rules.options_model.model_fields if rules else {}
    return [name for name, field in fields.items() if field.annotation is bool]


def _words(line: str) -> list[str]:
    lexer = shlex.shlex(INCH_MARK.sub(r"\1″", line), posix=True)
    # Only double quotes group words, as names have apostrophes.
    lexer.whitespace_split, lexer.quotes, lexer.commenters = True, '"', ""
    return list(lexer)


def _darts(words: list[str]) -> list[str]:
    """Regroup words into one for each dart, so that `T 20, 5` is two darts."""
    darts: list[str] = []
    for word in " ".join(words).replace(",", " ").split():
        if darts and darts[-1].lower() in RING_WORDS:
            darts[-1] += word
        else:
            darts.append(word)
    return darts
