"""Every game in every phase, from the real engine, and a page that can be shown any of them."""

import json
from contextlib import suppress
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
    "x01": {"start": 170, "out": "double", "legs": 2},
    "cricket": {"round_limit": 4},
    "count-up": {"round_limit": 2},
    "around-the-clock": {"round_limit": 3},
    "fight": {"round_limit": 3},
    "gg": {"wall": 60},
    "football": {"clock": 9},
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


def phases_of(game, players, **options):
    """Return the state of each phase that has the most to show."""
    states = random_states(game, players, OPTIONS.get(game, {}) | options)
    wordiest = {state.phase: state for state in sorted(states, key=wordiness)}
    found = {phase: wordiest[phase] for phase in get_args(Phase) if phase in wordiest}
    return {
        phase: state.model_dump(mode="json") | {"ready": phase == "throwing"}
        for phase, state in found.items()
    }


def scenes_of(game, sizes=None):
    """Return states by their titles. `sizes` keeps to those of the line-ups."""
    ways = [{}]
    if "input" in GAMES[game].options_model.model_fields:
        ways.append({"input": "entered"})
    return {
        " ".join([game, *way.values(), size, phase]): state
        for way in ways
        for size, players in line_ups(game).items()
        if not sizes or size in sizes
        for phase, state in phases_of(game, players, **way).items()
    }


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
        super().__init__(browser, "about:blank", **DEVICES[device], reduced_motion="reduce")
        self.page.add_init_script("""window.WebSocket = class extends WebSocket {
            constructor(...given) { super(...given); window.socket = this; }
        }""")
        control, watch = daemon.links()
        self.page.goto((watch if device == "tv" else control) + view)
        self.page.wait_for_selector(".tile" if view else ".tv, .remote")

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

    def flaws(self):
        return self.page.evaluate(FIND_FLAWS)


FIND_FLAWS = (Path(__file__).parent / "find_flaws.js").read_text()
