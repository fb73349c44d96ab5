"""The engine without a daemon, driven by the documented commands and read through the state."""

import json
from random import Random

import pytest

from boardd.engine.referee.referee import Referee, TakeoutSettings
from boardd.engine.session.session import Session
from boardd.plugins import GAMES
from boardd.protocol.commands import FetchDarts, build_command
from boardd.protocol.errors import Refusal
from boardd.protocol.segments import Segment
from boardd.protocol.signals import Cue, Hit

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
DOUBLES = [
    {"name": "Ann", "team": "Red"},
    {"name": "Bo", "team": "Blue"},
    {"name": "Cy", "team": "Red"},
    {"name": "Di", "team": "Blue"},
]


class Play:
    def __init__(self, game, players=2, seed=1, **options):
        self.session = Session(GAMES, Random(seed))
        self.events = []
        self.entries = []
        names = list(NAMES[:players]) if isinstance(players, int) else players
        self.do("start", game=game, players=names, options=options)

    def apply(self, entry):
        step = self.session.apply(entry)
        self.entries.append(step.entry)
        self.events += [event.model_dump() for event in step.events]

    def do(self, command, /, **fields):
        self.apply(build_command({"type": command, **fields}))
        return self

    def throw(self, darts):
        """Segments, and `next` or `undo` between them."""
        for word in darts.split():
            self.do(word) if word.islower() else self.do("dart", segment=word)
        return self

    def act(self, name, /, **parameters):
        return self.do("action", name=name, **parameters)

    def refused(self, command, /, **fields):
        """The message of a refusal, which must have changed nothing."""
        before = self.state, self.sheet()
        with pytest.raises(Refusal) as refusal:
            self.do(command, **fields)
        assert (self.state, self.sheet()) == before
        return str(refusal.value)

    def cannot(self, name, /, **parameters):
        return self.refused("action", name=name, **parameters)

    @property
    def state(self):
        return json.loads(self.session.state().model_dump_json())

    @property
    def position(self):
        """The state, but for `seq`."""
        return {**self.state, "seq": None}

    @property
    def phase(self):
        return self.session.phase

    @property
    def winner(self):
        return self.state["winner"]

    @property
    def detail(self):
        return self.state["detail"]

    @property
    def up(self):
        """Who throws the next dart."""
        turn = self.state["turn"]
        return (turn["next"] or turn)["player"]

    @property
    def scores(self):
        return self.each("score")

    @property
    def targets(self):
        return [(target["segment"], target["purpose"]) for target in self.state["targets"]]

    def each(self, key):
        """For each side: a field, a detail or a statistic."""
        return [(side | side["detail"] | side["stats"])[key] for side in self.state["sides"]]

    def of_type(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def sheet(self):
        """The last hundred darts, as `Ann: T20 (S5) | Bo: S1`. One in brackets does not count."""
        if not self.session.sheet:
            return ""
        words, thrower = [], None
        for dart in self.session.sheet.list_darts(FetchDarts()).darts:
            if dart.player != thrower:
                words.append(f"{'| ' if thrower else ''}{dart.player}:")
                thrower = dart.player
            words.append(dart.segment if dart.counted else f"({dart.segment})")
        return " ".join(words)


class AtTheBoard(Play):
    """The same behind the referee, on a clock that the test moves."""

    def __init__(self, game, takeout_seconds=5, turn_change="auto", **more):
        self.now, self.referee = 0.0, None
        super().__init__(game, **more)
        self.referee = Referee(
            self.session, TakeoutSettings(takeout_seconds, turn_change == "button")
        )

    def apply(self, entry):
        super().apply(entry)
        if self.referee:
            self.referee.note(entry, self.now)

    def signal(self, signal):
        if entry := self.referee.rule(signal, self.now):
            self.apply(entry)

    def live(self, happenings):
        """Segments, `BUTTON` and `TAKEOUT` from the board; `+2.5` lets seconds pass."""
        for word in happenings.split():
            if word.startswith("+"):
                self.now += float(word)
            else:
                self.signal(Cue[word] if word in Cue.__members__ else Hit.on(Segment(word)))
        return self

    @property
    def ignored(self):
        return " ".join(event["segment"] for event in self.of_type("ignored"))
