"""Learning a board's map by asking for each bed in turn. No I/O."""

from typing import Any

from pydantic import BaseModel

from boardd.drivers.codes import ANY_BYTE, Meaning, masked, meaning_of
from boardd.drivers.mapped import MappedDriver
from boardd.protocol.geometry import CLOCKWISE
from boardd.protocol.segments import SINGLE, Segment

# Ring by ring, which is the shortest way for a finger.
BEDS = (*(f"{ring}{n}" for ring in ("D", "SO", "T", "SI") for n in CLOCKWISE), "SB", "DB")
EXTRAS = ("BUTTON", "UNDO", "MISS")
# A second press of the first bed shows which bytes of a packet only count packets.
AGAIN = "AGAIN"


class Progress(BaseModel):
    """All that it takes to go on after an interruption."""

    family: str
    answers: list[str | None] = []  # a code for each step so far, or None if it was skipped
    noise: list[str] = []  # codes that the person said no bed gave
    trailers: list[str] = []  # codes that came on the heels of a bed's, such as its release


class Clash(Exception):
    """The code is another step's. That step is the message."""


class Calibration:
    def __init__(self, driver: MappedDriver[Any], progress: Progress) -> None:
        self.progress = progress
        self._driver = driver
        again = (AGAIN,) if driver.may_count_packets else ()
        self.steps = (BEDS[0], *again, *BEDS[1:], *EXTRAS)

    @property
    def asked(self) -> str | None:
        """The step in hand, or None when all is learnt."""
        done = len(self.progress.answers)
        return None if done >= len(self.steps) or self._shortcut() else self.steps[done]

    @property
    def learnt(self) -> dict[str, str]:
        """Each step's code."""
        pairs = zip(self.steps, self.progress.answers, strict=False)
        return {step: self.steady(code) for step, code in pairs if code and step != AGAIN}

    def steady(self, code: str) -> str:
        """A code without its counter, if the board has one."""
        return masked(code, self._counter_mask())

    def is_noise(self, code: str) -> bool:
        return self.steady(code) in map(self.steady, self.progress.noise)

    def answer(self, code: str) -> None:
        asked = self.asked
        owners = [step for step, known in self.learnt.items() if known == self.steady(code)]
        # Most home boards wire a number's two singles together.
        if owners and asked != AGAIN and owners != [str(asked).replace("SI", "SO")]:
            raise Clash(owners[0])
        self.progress.answers.append(code)

    def trailer(self, code: str) -> None:
        if self.steady(code) not in map(self.steady, self.progress.trailers):
            self.progress.trailers.append(code)

    def skip(self) -> None:
        self.progress.answers.append(None)

    def back(self) -> None:
        del self.progress.answers[-1:]

    def disown(self) -> None:
        """The last code came by itself, as a heartbeat does."""
        self.progress.noise += filter(None, self.progress.answers[-1:])
        self.back()

    def map(self) -> dict[str, Meaning]:
        if shortcut := self._shortcut():
            return shortcut
        meanings: dict[str, Meaning] = {}
        for step, code in self.learnt.items():
            is_shared = code in meanings
            meanings[code] = meaning_of(SINGLE[Segment(step).number] if is_shared else step)
        for code in (*self.progress.noise, *self.progress.trailers):
            meanings.setdefault(self.steady(code), None)
        return _thinned(meanings, self._counter_mask())

    def _shortcut(self) -> dict[str, Meaning] | None:
        first = next(iter(self.progress.answers), None)
        whole = self._driver.map_from_the_20(first) if first else None
        return dict(whole) if whole else None

    def _counter_mask(self) -> str:
        first, second = (*self.progress.answers, None, None)[:2]
        if AGAIN not in self.steps or not first or not second or len(first) != len(second):
            return ""
        pairs = ((first[n : n + 2], second[n : n + 2]) for n in range(0, len(first), 2))
        return "".join(one if one == other else ANY_BYTE for one, other in pairs)


def _thinned(meanings: dict[str, Meaning], mask: str) -> dict[str, Meaning]:
    """A counter's high bytes look constant for a while, so keep only what tells codes apart."""
    if ANY_BYTE not in mask:
        return meanings
    # The bytes that vary least go first: a carry makes two values, where beds make many.
    places = range(len("0x"), len(mask), 2)
    for place in sorted(places, key=lambda n: len({code[n : n + 2] for code in meanings})):
        trial = mask[:place] + ANY_BYTE + mask[place + 2 :]
        thinner: dict[str, Meaning] = {}
        if all(thinner.setdefault(masked(c, trial), m) == m for c, m in meanings.items()):
            meanings, mask = thinner, trial
    return meanings
