"""Every game in every phase, from the real engine, and a page that can be shown any of them."""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from typing import get_args

from boardd.plugins import GAMES
from boardd.protocol.commands import build_command
from boardd.protocol.errors import Refusal
from boardd.protocol.state import Phase
from tests.rigs.browser import PHONE, TV, Screen
from tests.rigs.play import Play
from tests.rigs.random_play import legal_command

DEVICES = {
    "phone": PHONE | {"viewport": {"width": 390, "height": 664}},
    "sideways": PHONE | {"viewport": {"width": 844, "height": 390}},
    "tv": TV,
}
SHORT_NAMES = [
    "Ann",
    "Bo",
    "Cy",
    "Di",
    "Émile",
    "Fen",
    "Gus",
    "Hana",
    "Ivo",
    "Jo",
    "Kit",
    "Lu",
    "Max",
    "Nia",
    "Oz",
    "Pia",
]
# Short games, so that each soon reaches its end.
OPTIONS = {
    "121": {"attempts": 2, "start": 61},
    "x01": {"start": 170, "out": "double", "legs": 2},
    "cricket": {"round_limit": 4},
    "count-up": {"round_limit": 2},
    "around-the-clock": {"round_limit": 3},
    "fight": {"round_limit": 3},
    "killer": {"round_limit": 4, "ring": "any"},
    "gotcha": {"round_limit": 3},
    "eagles-eye": {"round_limit": 2},
    "gg": {"wall": 60},
    "football": {"clock": 9},
}
SIZES = ("two", "two long", "four long", "most", "most long")
WAYS = {
    "cricket": [{"numbers": "tactics"}, {"numbers": "hidden"}],
    "gg": [{"input": "entered"}],
    "football": [{"input": "entered"}],
    "popdarts": [
        {"input": "entered"},
        {"format": "apl"},
        {"format": "board-play"},
        {"format": "apl", "input": "entered"},
    ],
}
TOSS = "T5 D1 next"
# Random play seldom or never comes to these. Each is darts, with the names of actions among them.
SCRIPTS = {
    "football": {
        "toss": "T5",
        "deferring": TOSS,
        "last down": f"{TOSS} S5 S20 S3 S3 S3",
        "punt": f"{TOSS} S3 S3 S3 !punt",
        "field goal": f"{TOSS} S5 S20 !field_goal",
        "extra point": f"{TOSS} DB",
        "overtime": f"{TOSS}{' DB S3' * 36}",
    },
    "popdarts": {"round over": "S1 S20 T5 S3 SB D7", "stacked": "T5 T5"},
}
MOST_COMMANDS = 900


def line_ups(game):
    fewest = max(2, GAMES[game].min_sides)
    most = SHORT_NAMES[: GAMES[game].max_sides]
    long_names = [{"name": f"{name} Wolfeschlegel-Montgomery"} for name in most]
    if GAMES[game].handicap:
        long_names[0]["handicap"] = 12
    found = {"two": SHORT_NAMES[:fewest], "two long": long_names[:fewest]}
    if len(most) > fewest:
        found |= {"four long": long_names[:4], "most": most, "most long": long_names}
    return found


def wordiness(state):
    return len(state.prompt) + len(state.recap or "") + 10 * len(state.turn.darts)


def random_states(game, players, options):
    for seed in range(3):
        session, random = Play(game, players, **options).session, Random(seed)
        for _ in range(MOST_COMMANDS):
            yield (state := session.state())
            if state.phase == "finished":
                break
            with suppress(Refusal):
                session.apply(build_command(legal_command(state.model_dump(), random)))


def as_sent(state):
    return state.model_dump(mode="json") | {"ready": state.phase == "throwing"}


def looks_of(state):
    """Two states that differ in this may be laid out differently."""
    names = tuple(action.name for action in state.actions)
    return state.phase, names, state.zones is None, bool(getattr(state.detail, "extra_rule", None))


def scripted(game, players, script):
    play = Play(game, players, **OPTIONS.get(game, {}))
    for word in script.split():
        play.act(word[1:]) if word.startswith("!") else play.throw(word)
    return as_sent(play.session.state())


@cache
def matches_of(game, size):
    """Return, by title, each match's wordiest state of every look, and its scripted states."""
    matches, players = {}, line_ups(game).get(size)
    for way in [{}, *WAYS.get(game, ())] if players else ():
        if len(players) > 2 and "format" in way:
            continue
        states = sorted(random_states(game, players, OPTIONS.get(game, {}) | way), key=wordiness)
        wordiest = sorted({looks_of(state): state for state in states}.values(), key=wordiness)
        scripts = SCRIPTS.get(game, {}) if len(players) == 2 and not way else {}
        matches[" ".join([game, *way.values(), size])] = (
            [as_sent(state) for state in wordiest],
            {name: scripted(game, players, script) for name, script in scripts.items()},
        )
    return matches


def scenes_of(game, sizes=SIZES):
    """Return states by their titles: the wordiest of each phase, and the scripted ones."""
    scenes = {}
    for size in sizes:
        for title, (states, scripts) in matches_of(game, size).items():
            found = {state["phase"]: state for state in states}
            phases = {phase: found[phase] for phase in get_args(Phase) if phase in found}
            scenes |= {f"{title} {name}": state for name, state in (phases | scripts).items()}
    return scenes


def medley_scenes(sizes=SIZES):
    """Return the states of a medley's corks, its choice and its legs, by their titles."""
    scenes, short = {}, {"game": "x01", "options": {"start": 60}}
    for size in sizes:
        players = line_ups("cricket")[size]
        others = " S1" * (len(players) - 2)
        play = Play(
            "medley", players, games=[short, "choice", "cricket", "fight", short], cork=True
        )
        for name, darts in {
            "level cork": f"SB SB{others}",
            "cork won": "DB S1",
            "leg won": "T20",
            "choice": f"DB S1{others}",
        }.items():
            scenes[f"medley {size} {name}"] = as_sent(play.throw(darts).session.state())
        play.act("choose_game", game="cricket").throw("T20")
        scenes[f"medley {size} cricket"] = as_sent(play.session.state())
    return scenes


def walls(states):
    """Return sets of the states to show side by side. Each has the one with the most sides."""
    fullest = max(states, key=lambda state: (len(state["sides"]), len(state["sides"][0]["name"])))
    return {
        f"wall of {count}": [fullest, *Random(count).sample(states, count - 1)]
        for count in (1, 2, 4, 6, 9, 12)
    }


class Stage(Screen):
    """The daemon's own page, but the test chooses what comes down its socket."""

    def __init__(self, browser, daemon, device, view=""):
        super().__init__(browser, "about:blank", **DEVICES[device])
        self.page.add_init_script("""window.WebSocket = class extends WebSocket {
            constructor(...given) { super(...given); window.socket = this; }
        }""")
        control, watch = daemon.links()
        self.page.goto((watch if device == "tv" else control) + view)
        self.page.wait_for_selector(".tile" if "wall" in view else ".tv, .remote, .contest")

    def show(self, **news):
        """Return once it has been painted."""
        self.page.evaluate(
            """(data) => new Promise((done) => {
                socket.onmessage({ data });
                requestAnimationFrame(() => setTimeout(done));
            })""",
            json.dumps(news),
        )

    def show_wall(self, states):
        tiles = {f"Board {n}": {"state": state, "isOnline": True} for n, state in enumerate(states)}
        self.show(tiles=dict.fromkeys(self.page.locator(".tile h2").all_inner_texts()) | tiles)

    def places(self):
        """Return the box of each thing that is tapped, by its name."""
        return self.page.evaluate(FIND_PLACES)

    def flaws(self):
        return self.page.evaluate(FIND_FLAWS)


FIND_FLAWS = (Path(__file__).parent / "find_flaws.js").read_text()
FIND_PLACES = (Path(__file__).parent / "find_places.js").read_text()
