"""A stream of commands, in which legal ones keep a game going between the spoiled ones."""

from boardd.plugins import GAMES
from tests.fuzz.mutation import as_json, mutated, odd, spoiled
from tests.rigs.random_play import any_command, legal_command

HIT = {"segment": "T20", "number": 20, "multiplier": 3, "ring": "triple", "points": 60}
RARER = [
    *({"type": kind} for kind in ("rematch", "abort", "release", "reclaim")),
    {"type": "resume", "game_id": 1},
    {"type": "count", "seq": 3},
    {"type": "join", "player": {"name": "Cy", "team": "Ann", "bot": 9, "handicap": 0}},
    {"type": "join", "player": {"name": "Di", "board": "attic"}},
    {"type": "leave", "player": "Bo"},
    {"type": "substitute", "player": "Bo", "by": {"name": "Cy", "bot": 9}},
    {"type": "concede", "player": "Bo", "what": "leg"},
    {"type": "events", "since": 1},
    {"type": "darts", "since": 1},
    {"type": "dart", "segment": "T20", "x": 0, "y": 103},
    {"type": "discard", "game_id": 1},
    {"type": "insert", "dart": 1, "segment": "S5", "reassign": True, "drop_after": 2},
    {"type": "relay", "board": "attic", "game_id": 1, "signal": HIT, "age": 0}
    | {"takeout_seconds": 0, "waits_for_button": False},
]
EXTRAS = [{}, {"team": "Red"}, {"bot": 9}, {"bot": "Ann"}, {"handicap": 2}, {"handicap": "auto"}]


def plain_start(game, random):
    has_input = "input" in GAMES[game].options_model.model_fields
    options = {"input": random.choice(["board", "entered"])} if has_input else {}
    return {"type": "start", "game": game, "players": ["Ann", "Bo"], "options": options}


def odd_start(game, random):
    start = plain_start(game, random) | {"seed": 1, "recorded": True}
    if random.random() < 0.6:
        defaults = GAMES[game].options_model().model_dump(mode="json")
        for key in random.sample(list(defaults), random.choice([1, 1, 2])):
            start["options"][key] = mutated(defaults[key], random)
        return as_json(start).encode()
    names = ["Ann", "Bo", "Cy", "Di"][: random.randint(1, 4)]
    players = [{"name": name, **random.choice([{}, random.choice(EXTRAS)])} for name in names]
    players = random.choice([players, mutated(players, random)])
    start["players"] = players
    return random.choice([as_json(start).encode(), spoiled(start, random)])


def odd_action(state, random):
    action = random.choice(state["actions"])
    command = {"type": "action", "name": action["name"]}
    for key, schema in action["parameters"].get("properties", {}).items():
        if random.random() < 0.7:
            command[key] = random.choice([odd(random, 1), *schema.get("enum", [1])[:2]])
    return as_json(command).encode()


def next_payload(game, state, random):
    roll = random.random()
    if state["phase"] == "idle" or (state["phase"] == "finished" and roll < 0.3):
        return as_json(plain_start(game, random)).encode()
    if roll < 0.12:
        return odd_start(game, random)
    if roll < 0.2 and state["actions"]:
        return odd_action(state, random)
    if roll < 0.26:
        return spoiled(random.choice(RARER) | {"id": random.getrandbits(40)}, random)
    repair = any_command(state, random.choice([2, 12, 30]), random)
    if roll < 0.36:
        return as_json(repair).encode()
    if roll < 0.44:
        return spoiled(repair | random.choice([{}, {"if_seq": state["seq"]}]), random)
    legal = legal_command(state, random)
    return spoiled(legal, random) if roll < 0.6 else as_json(legal).encode()


def assert_clear(reply, payload):
    if not reply["ok"]:
        assert reply["error"]["code"] != "internal", (reply, payload[:500])
        assert 0 < len(reply["error"]["message"]) < 2000, (str(reply)[:500], payload[:500])


def assert_no_fault(daemon):
    assert daemon.process.poll() is None, daemon.log
    for sign in ("Traceback", "failed", "was lost"):
        assert sign not in daemon.log, daemon.log[-4000:]
