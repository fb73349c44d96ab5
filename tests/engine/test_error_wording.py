"""Whatever a user gets wrong, the refusal is in players' words and names the field."""

import re
from itertools import product

import pytest
from pydantic import ValidationError

from boardd.engine.actions import read_action
from boardd.engine.session.scoresheet import Scoresheet
from boardd.plugins import GAMES
from boardd.protocol.commands import COMMANDS, Player, build_command
from boardd.protocol.errors import Refusal
from boardd.protocol.invalid import NOT_ALLOWED
from boardd.protocol.replies import Reply

VALUES = [None, True, -(10**9), -1, 0, 0.3, 7, 10**9, 1e999, "9" * 5000, "", "x", "1.2.3", "\x1b"]
VALUES += [{}, {"x": 1}, [], [1] * 200]
VALUES += [[value] for value in VALUES]
CLASHING_OPTIONS = [
    ("x01", {"freeze": True}),
    ("x01", {"first": 3}),
    ("fight", {"numbers": [1, 1, 2]}),
    ("gg", {"wall_per_extra_side": -1000}),
    ("popdarts", {"format": "apl"}),
]
JARGON = re.compile(
    r"^[\w.]+: |should|valid |Value error|Field required|after validation|constrained|function-"
    rf"|[a-z]\.\d|could not convert|{NOT_ALLOWED}"
)


def keys_of(model):
    return [field.alias or name for name, field in model.model_fields.items()] + ["nonsense"]


def start(game="x01", players=("Ann", "Bo"), **options):
    fields = {"type": "start", "game": game, "players": list(players), "options": options}
    return Scoresheet(GAMES, build_command(fields), 1)


def refusal_of(attempt, /, *arguments, **fields):
    try:
        attempt(*arguments, **fields)
    except Refusal as refusal:
        return refusal


def every_mistake():
    """Each attempt's refusal, if any, and the field that it should name."""
    for game, count, size in product(GAMES, range(1, 18), (1, 2, 3)):
        players = [{"name": f"P{n}", "team": n // size} for n in range(count)]
        yield refusal_of(start, game, players), "players"
        yield refusal_of(start, game, [each | {"handicap": 9999} for each in players]), "players"
    for game, options in CLASHING_OPTIONS:
        with pytest.raises(Refusal) as clash:
            start(game, ["A", "B", "C"], **options)
        yield clash.value, "options."
    for value in VALUES:
        for game, rules in GAMES.items():
            for key in keys_of(rules.options_model):
                yield refusal_of(start, game, **{key: value}), "options"
            for action in rules.actions:
                for key in keys_of(action):
                    yield refusal_of(read_action, rules.actions, action.name, {key: value}), ""
        for key in keys_of(Player):
            yield refusal_of(start, players=["Ann", {"name": "Bo", key: value}]), "players.1"
        for kind, command in COMMANDS.items():
            for key in keys_of(command):
                yield refusal_of(build_command, {"type": kind, key: value}), ""


def test_no_refusal_has_pydantics_words_or_a_path():
    kinds = set()
    for refusal, within in every_mistake():
        if refusal:
            assert not JARGON.search(str(refusal)), str(refusal)
            assert (refusal.field or "").startswith(within), str(refusal)
            assert re.fullmatch(r"[\w.]*", refusal.field or "")
            if isinstance(cause := refusal.__context__, ValidationError):
                kinds |= {problem["type"] for problem in cause.errors()}
    provoked = (
        "missing int_type int_parsing int_parsing_size int_from_float float_type float_parsing "
        "finite_number bool_type bool_parsing greater_than_equal less_than less_than_equal "
        "multiple_of string_type too_short too_long list_type dict_type model_type literal_error "
        "value_error"
    )
    assert kinds >= set(provoked.split())


def second(**fields):
    return {"players": ["Ann", {"name": "Bo", **fields}]}


@pytest.mark.parametrize(
    ("given", "field", "message"),
    [
        ({"legs": "two"}, "options.legs", "'Legs' must be a whole number"),
        ({"legs": True}, "options.legs", "'Legs' must be a number, not true or false"),
        ({"round_limit": 0}, "options.round_limit", "'Round limit' must be at least 1"),
        ({"out": "x"}, "options.out", "'Out' must be straight, double or master, not 'x'"),
        (
            {"game": "fight", "numbers": [7, 25]},
            "options.numbers.1",
            "the 2nd number must be at most 20",
        ),
        ({"players": []}, "players", "add a player first"),
        ({"game": "popdarts", "to": 0}, "options.to", "'Winning score' must be at least 1"),
        (second(name=" "), "players.1.name", "the 2nd player's name cannot be empty"),
        (second(name="ann"), "players.1.name", "two players are called 'ann'"),
        (
            second(handicap="lots"),
            "players.1.handicap",
            "the 2nd player's handicap must be a whole number or auto",
        ),
        (
            second(bot="1.2.3"),
            "players.1.bot",
            "the 2nd player's bot must be a rating from 1 to 18, or a player's name",
        ),
    ],
)
def test_a_reply_says_what_is_wrong_and_where(given, field, message):
    error = Reply.refusing(None, refusal_of(start, **given)).model_dump()["error"]
    assert error == {"code": "invalid", "message": message, "field": field}
