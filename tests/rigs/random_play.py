"""Commands chosen at random, from nothing but the published state."""

from boardd.protocol.segments import SEGMENTS


def legal_command(state, random):
    """Something that the state says may be done, with enough aim that games end."""
    is_entered = state["options"].get("input") == "entered"
    if state["actions"] and (is_entered or random.random() < (0.15 if state["targets"] else 0.7)):
        action = random.choice(state["actions"])
        return {"type": "action", "name": action["name"], **parameters_for(action, state, random)}
    if state["phase"] != "throwing" or random.random() < 0.05:
        return {"type": "next"}
    aims = [target["segment"] for target in state["targets"]]
    return {"type": "dart", "segment": random.choice(random.choice([aims or SEGMENTS, SEGMENTS]))}


def parameters_for(action, state, random):
    schema = action["parameters"]
    if action["name"] == "score_round":
        return {"darts": possible_round(state, random)}
    return {key: value_for(schema["properties"][key], random) for key in schema.get("required", ())}


def possible_round(state, random):
    darts = [
        {"side": index}
        for index, side in enumerate(state["sides"])
        for _ in range(random.randint(0, side["detail"]["darts_left"]))
    ]
    if darts and state["options"]["format"] != "board-play":
        random.choice(darts)["closest"] = True
    return darts


def value_for(schema, random):
    if "enum" in schema:
        return random.choice(schema["enum"])
    if schema["type"] == "string":
        return "Throw from behind the couch"
    return random.randint(int(schema["minimum"]), int(min(schema["maximum"], 40)))


def coming_or_going(state, random):
    """A join, a leave, a substitute or a concession, legal or not."""
    playing = [name for side in state["sides"] for name in side["players"]]
    name = random.choice([*playing, *state.get("waiting", ()), "Ivy", "Jo", "Kit"])
    if name not in state.get("left", ()) and name in playing + state.get("waiting", []):
        kind, more = random.choice(
            [
                ("leave", {}),
                ("leave", {}),
                ("substitute", {"by": random.choice(["Ann", "Bo", "Ivy", "Lou", "Max"])}),
                ("concede", {"what": random.choice(["leg", "leg", "match"])}),
            ]
        )
        return {"type": kind, "player": name, **more}
    more = random.choice([{}, {}, {}, {"team": random.choice(playing or ["Red"])}, {"handicap": 2}])
    return {"type": "join", "player": {"name": name, **more}}


def any_command(state, darts, random):
    """Legal or not."""
    dart, segment = random.randint(max(0, darts - 12), darts + 2), random.choice(SEGMENTS)
    return random.choice(
        [
            {"type": "undo"},
            {"type": "redo"},
            {"type": "next"},
            {"type": "count"},
            {"type": "dart", "segment": segment},
            {"type": "correct", "dart": dart, "segment": segment},
            {"type": "insert", "dart": dart, "segment": segment},
            {"type": "remove", "dart": dart},
            {"type": "split_turn", "dart": dart},
            coming_or_going(state, random),
        ]
    )
