"""The engine without a daemon, driven by the documented commands and read through the state."""

import json
from random import Random

import pytest

from boardd.drivers.codes import meaning_of
from boardd.engine.referee.judge import TakeoutSettings
from boardd.engine.referee.referee import Referee
from boardd.engine.session.session import Session
from boardd.engine.session.storage import restore_sheet
from boardd.plugins import GAMES
from boardd.protocol.commands import FetchDarts, build_command
from boardd.protocol.errors import Refusal

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
DOUBLES = [
    {"name": "Ann", "team": "Red"},
    {"name": "Bo", "team": "Blue"},
    {"name": "Cy", "team": "Red"},
    {"name": "Di", "team": "Blue"},
]


def position_of(state):
    return {**state, "seq": None, "ready": None}


class Play:
    def __init__(self, game, players=2, seed=1, **options):
        self.session = Session(GAMES, Random(seed))
        self.events = []
        self.rows = []
        names = list(NAMES[:players]) if isinstance(players, int) else players
        self.do("start", game=game, players=names, options=options)

    def apply(self, entry):
        self.note(self.session.apply(entry))

    def note(self, step):
        if step:
            self.rows.append((self.session.game_id, step.events[0].seq, step.stored))
            self.events += [event.model_dump() for event in step.events]

    def restored(self):
        """The game in hand, from what a journal would hold of it."""
        game_id = self.session.game_id
        rows = [(seq, stored) for game, seq, stored in self.rows if game == game_id]
        return restore_sheet(GAMES, game_id, rows)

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
        """The state, but for `seq`, and for `ready`, which goes by the clock."""
        return position_of(self.state)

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
        self.settings = TakeoutSettings(takeout_seconds, turn_change == "button")
        super().__init__(game, **more)

    def apply(self, entry):
        self.referee = self.referee or Referee(self.session, "den", self.settings)
        self.note(self.referee.take_command(entry, self.now))

    def signal(self, signal, reason=None, board=None):
        guest = board and (board, self.settings)
        self.note(self.referee.take_signal(signal, self.now, reason, guest))

    def wait(self, seconds):
        self.now += seconds
        self.note(self.referee.take_time(self.now))

    def live(self, happenings):
        """Signals from the board come 2 s apart, unless `+2.5` gives the seconds.

        `>T20` is from the board called shed, `tap` is Next on a phone, and other words in lower
        case are commands.
        """
        gap = 2
        for word in happenings.split():
            if word.startswith("+"):
                self.wait(float(word))
                gap = 0
                continue
            self.wait(gap)
            gap = 2
            if word.islower():
                self.do("next", tapped=True) if word == "tap" else self.do(word)
            else:
                self.signal(meaning_of(word.lstrip(">")), board="shed" if ">" in word else None)
        return self

    @property
    def said(self):
        """What the referee has announced."""
        return [event["message"] for event in self.events if event.get("message")]

    @property
    def ignored(self):
        return " ".join(event["segment"] for event in self.of_type("ignored"))
