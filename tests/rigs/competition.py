"""Runs a competition's engine as a daemon would, and keeps its log."""

import json

from boardd.engine.competition.calling import calls_due, open_calls
from boardd.engine.competition.competition import Competition
from boardd.engine.competition.draw import draw
from boardd.engine.competition.parsing import parse_entry, parse_setup
from boardd.engine.competition.state import all_matches, state_of
from boardd.protocol.competition import Created

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", *(f"P{n}" for n in range(9, 129))]


def drawn(kind, players, ratings=None, seed=1, **more):
    players = NAMES[:players] if isinstance(players, int) else players
    setup = {"name": "Cup", "format": kind, "game": "x01", "players": players, **more}
    return draw(parse_setup(setup), id="cup", organizer="bar", ratings=ratings or {}, seed=seed)


class Night:
    def __init__(self, kind, players, **more):
        self.competition = Competition(drawn(kind, players, **more))
        self.log = []

    @property
    def state(self):
        return state_of(self.competition)

    @property
    def matches(self):
        return {match.number: match for match in all_matches(self.competition)}

    @property
    def calls(self):
        return {call.match: call for call in open_calls(self.competition)}

    def apply(self, entry):
        if has_changed := self.competition.apply(entry):
            self.log.append(entry)
        return has_changed

    def send(self, kind, **fields):
        return self.apply(parse_entry({"type": kind, **fields}))

    def call(self, *boards, away=()):
        due = calls_due(self.competition, boards, away)
        assert all(map(self.apply, due))
        return [called.match for called in due]

    def begin(self, match, board=None):
        """Begin a match, on a board of its own unless it has been called, and return its call."""
        if match not in self.calls:
            self.send("move", match=match, board=board or f"board-{match}")
        self.send("began", call=self.calls[match].number)
        return self.calls[match].number

    def play(self, match, *legs, ranks=()):
        call = self.begin(match)
        assert self.send("reported", call=call, revision=1, result={"legs": legs, "ranks": ranks})
        return call

    def play_all(self, results):
        """Play matches that are given as "Ann 2-1 Bo, Cy 0-2 Di"."""
        for result in results.split(", "):
            first, score, second = result.split()
            legs = dict(zip((first, second), map(int, score.split("-")), strict=True))
            match = next(n for n in self.matches if self.is_due(n, legs))
            self.play(match, *(legs[name] for name in self.sides(match)))

    def is_due(self, match, names):
        return self.matches[match].status != "finished" and {*self.sides(match)} == {*names}

    def sides(self, match):
        sides = self.matches[match].sides
        return [side.source if side.entrant is None else NAMES[side.entrant] for side in sides]

    def table(self, index=0):
        return " ".join(f"{r.place}:{NAMES[r.entrant]}" for r in self.state.tables[index].rows)

    def recovered(self):
        stored = self.competition.created.model_dump_json()
        competition = Competition(Created.model_validate_json(stored))
        for entry in self.log:
            assert competition.apply(parse_entry(json.loads(entry.model_dump_json())))
        return competition
