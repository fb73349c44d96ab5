"""Learning a board's map by asking for each bed in turn. No I/O."""

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel

from boardd.drivers.calibration.packet_counter import counter_mask
from boardd.drivers.codes import Meaning, masked, meaning_of
from boardd.drivers.mapped import MappedDriver
from boardd.protocol.geometry import CLOCKWISE
from boardd.protocol.segments import SINGLE, Segment
from boardd.protocol.signals import Hit

# The beds are asked for ring by ring, which is the shortest way for a finger.
BEDS = (*(f"{ring}{n}" for ring in ("D", "SO", "T", "SI") for n in CLOCKWISE), "SB", "DB")
EXTRAS = ("BUTTON", "UNDO", "MISS")
# A second press of the first bed shows which bytes of a packet only count packets.
AGAIN = "AGAIN"


class Progress(BaseModel):
    """The answers so far, which are saved so that an interrupted calibration can go on."""

    family: str
    answers: list[str | None] = []  # a code for each step so far, or None if it was skipped
    noise: list[str] = []  # codes that the person said no bed gave
    trailers: list[str] = []  # codes that came just after a bed's, such as its release


class Clash(Exception):
    """The code already belongs to another step, whose name is the exception's message."""


class Calibration:
    def __init__(self, driver: MappedDriver[Any], progress: Progress) -> None:
        self.progress = progress
        self._driver = driver
        self._disowned_at: int | None = None
        again = (AGAIN,) if driver.may_count_packets else ()
        self.steps = (BEDS[0], *again, *BEDS[1:], *EXTRAS)

    @property
    def asked(self) -> str | None:
        """The step that is being asked for, or None when all are done."""
        done = len(self.progress.answers)
        return None if done >= len(self.steps) or self._shortcut() else self.steps[done]

    def learnt(self, *latest: str) -> dict[str, str]:
        """Return each step's code with any counter masked. `latest` helps to find the counter."""
        pairs, mask = (
            zip(self.steps, self.progress.answers, strict=False),
            self._counter_mask(*latest),
        )
        return {step: masked(code, mask) for step, code in pairs if code and step != AGAIN}

    def is_among(self, code: str, codes: Iterable[str]) -> bool:
        mask = self._counter_mask(code)
        return any(masked(code, mask) == masked(other, mask) for other in codes)

    def answer(self, code: str) -> None:
        asked, steady = self.asked, masked(code, self._counter_mask(code))
        owners = [step for step, known in self.learnt(code).items() if known == steady]
        # Most home boards wire a number's two singles together.
        if owners and asked != AGAIN and owners != [str(asked).replace("SI", "SO")]:
            raise Clash(owners[0])
        self.progress.answers.append(code)

    def trailer(self, code: str) -> None:
        if not self.is_among(code, self.progress.trailers):
            self.progress.trailers.append(code)

    def skip(self) -> None:
        self.progress.answers.append(None)

    def back(self) -> None:
        if self._disowned_at == len(self.progress.answers):
            self.progress.answers.append(self.progress.noise.pop())
        else:
            del self.progress.answers[-1:]
        self._disowned_at = None

    def disown(self) -> None:
        """Take back the last answer and ignore its code, which came unasked as a heartbeat does."""
        if self.progress.answers and (code := self.progress.answers.pop()):
            self.progress.noise.append(code)
            self._disowned_at = len(self.progress.answers)

    def map(self) -> dict[str, Meaning]:
        if shortcut := self._shortcut():
            return shortcut
        meanings: dict[str, Meaning] = {}
        for step, code in self.learnt().items():
            is_shared = code in meanings
            meanings[code] = meaning_of(SINGLE[Segment(step).number] if is_shared else step)
        unwanted = [*self.progress.noise, *self.progress.trailers]
        own = self._driver.own_codes()
        if any(own.get(code, meaning) != meaning for code, meaning in meanings.items()):
            # The board has other wiring, so a skipped bed must not score by the family's table.
            unwanted += [code for code, hit in own.items() if isinstance(hit, Hit) and hit.points]
        mask = self._counter_mask()
        for code in unwanted:
            meanings.setdefault(masked(code, mask), None)
        return meanings

    def _shortcut(self) -> dict[str, Meaning] | None:
        first = next(iter(self.progress.answers), None)
        whole = self._driver.map_from_the_20(first) if first else None
        return dict(whole) if whole else None

    def _counter_mask(self, *latest: str) -> str:
        progress = self.progress
        if AGAIN not in self.steps or None in progress.answers[:2]:
            return ""
        taps = [*filter(None, progress.answers), *latest]
        return counter_mask(taps, progress.noise + progress.trailers)
