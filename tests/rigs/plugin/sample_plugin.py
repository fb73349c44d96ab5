"""Somebody else's package. With this folder on the path, it is installed."""

import asyncio
from typing import ClassVar

from boardd.drivers.driver import Driver
from boardd.engine.game import Game
from boardd.protocol.signals import Battery


class FirstBull(Game):
    """The first to hit a bull wins."""

    def set_up(self):
        self.darts = [0] * len(self.sides)

    def throw(self, segment):
        self.darts[self.turn.side] += 1
        if segment.number == 25:
            self.finish(winner=self.turn.side)

    def score(self, side):
        return self.darts[side]


class NearMiss(FirstBull):
    """Has its own picture, and its own award for a turn of three inner singles."""

    award_titles: ClassVar = {"so close: ½": "<b>So-close</b> & yet"}
    picture = "near_miss.js"

    def awards(self):
        rings = [segment.ring for segment in self.turn.segments]
        return ["so close: ½"] if rings == ["inner_single"] * 3 else []


class Faulty(FirstBull):
    """Cannot score a 13, or show a turn with a 7."""

    def throw(self, segment):
        super().throw(segment)
        if segment.number == 13:
            raise KeyError("unlucky")

    def hint(self):
        if "S7" in self.turn.segments:
            raise KeyError("unshowable")


class Crashing(Driver):
    """Fails at once."""

    async def run(self, listener):
        raise KeyError("a bug")


class WeakBattery(Driver):
    """Has only a battery."""

    async def run(self, listener):
        listener.connected()
        listener.signal(Battery(15))
        await asyncio.Event().wait()
