"""A board with its menu, on a clock that the test moves. It does what the daemon would."""

import re
from functools import cache, partial
from random import Random

from boardd.drivers.codes import meaning_of
from boardd.engine.menu.board_menu import BoardMenu
from boardd.engine.menu.catalogue import Catalogue, ListedGame
from boardd.engine.referee.judge import TakeoutSettings
from boardd.engine.referee.referee import Referee
from boardd.engine.session.session import Session
from boardd.plugins import GAMES, STARTABLE
from boardd.protocol.errors import Refusal
from tests.rigs import cable_clock
from tests.rigs.play import AtTheBoard
from tests.rigs.waiting import until

SPEED = 6
FAST_CLOCK = cable_clock.launcher(SPEED)


@cache
def listed_games():
    return [*STARTABLE.map_working(lambda name, _: ListedGame.of(GAMES, name)).values()]


def input_for(menu, label):
    """The signal that makes a choice, read off the state as a person reads the TV."""
    if menu["button"] == label:
        return "BUTTON"
    numbers = {each["label"]: each["number"] for each in menu["choices"]}
    assert label in numbers, f"{label} is not among {menu}"
    return "SB" if numbers[label] == 25 else f"SO{numbers[label]}"


class WithMenu(AtTheBoard):
    def __init__(self, game=None, players=2, people=(), **more):
        self.people, self.starts, self.menu, self.inputs = people, [], None, 0
        if game:
            super().__init__(game, players=players, **more)
        else:
            self.now, self.referee, self.settings = 0.0, None, TakeoutSettings(5, False)
            self.session, self.events, self.rows = Session(GAMES, Random(0)), [], []
            self.referee = Referee(self.session, "den", self.settings)
        self.menu = BoardMenu(self.session, self.referee)

    def note(self, step):
        if step and self.menu:
            self.menu.follow(step, self.now)
        if step and step.events[0].type == "started":
            self.starts.insert(0, self.session.last_start)
        super().note(step)

    def signal(self, signal, reason=None, board=None):
        if self.menu.may_open(signal, self.now):
            self.menu.catalogue = Catalogue.of(listed_games(), self.starts, self.people)
        guest = board and (board, self.settings)
        play = partial(self.referee.take_signal, signal, self.now, reason, guest)
        self.note(self.menu.take_signal(signal, self.now, reason, play, board or ""))

    def wait(self, seconds):
        until = self.now + seconds
        while (due := self.menu.seconds_to_change(self.now)) and self.now + due <= until:
            self.now += due
            if command := self.menu.take_command(self.now):
                self._give(command)
            self.note(self.menu.take_time(self.now))
        super().wait(until - self.now)

    def _give(self, command):
        try:
            self.apply(command)
        except Refusal as refusal:
            self.note(self.menu.take_answer(str(refusal), self.now))

    def choose(self, *labels, pace=1.5, board=None):
        """Make each choice by hand, turning the page if it is not on this one."""
        for label in labels:
            self.wait(pace)
            menu = self.state["menu"]
            is_here = label in (menu["button"], *self.choices)
            self.signal(meaning_of(input_for(menu, label if is_here else "More")), board=board)
            self.inputs += 1
            if not is_here:
                self.choose(label, pace=pace, board=board)
        return self

    @property
    def page(self):
        return self.state.get("menu", {}).get("page")

    @property
    def choices(self):
        return {each["label"]: each["number"] for each in self.state["menu"]["choices"]}

    @property
    def chosen(self):
        return [event["chosen"] for event in self.of_type("menu") if event.get("chosen")]


class Stranger:
    """Somebody at a real daemon's board, who reads its state and has only the cable to act with."""

    def __init__(self, board, cable, look=None):
        self.board, self.cable = board, cable
        self.look = look or board.state

    def do(self, happenings):
        """Signals come 2 s apart by the daemon's clock, unless `+4` gives the seconds."""
        signals = re.findall(r"(\+\S+ )?(\S+)", happenings)
        timed = " ".join(f"{gap or '+2'} {signal}" for gap, signal in signals)
        cable_clock.perform(self.cable, timed, SPEED)

    def menu(self, page=None):
        def is_open():
            menu = self.look().get("menu")
            return menu and menu["page"] != "wait" and page in (None, menu["page"]) and menu

        return until(is_open, lambda: f"the menu's page {page} in {self.look()}")

    def choose(self, *labels):
        for label in labels:
            menu = self.menu()
            self.do(f"+1 {input_for(menu, label)}")
            until(lambda menu=menu: self.look().get("menu") != menu, f"{label} to be chosen")
