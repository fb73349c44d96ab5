"""One opening of the menu: its pages so far, and what it is waiting for."""

import math
from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from boardd.engine.menu import assumptions as assume
from boardd.engine.menu.beds import Beds
from boardd.engine.menu.page import BACK_NUMBER, Choice, Page, prompt_of, shown, zones_of
from boardd.protocol.commands import Act, Command
from boardd.protocol.signals import Cue, Hit

WAIT = Page("wait", "Pull the darts", notice="Pull the darts; the menu opens in a moment.")


class Opener(Enum):
    """How the menu was opened."""

    BUTTON = auto()
    HAND = auto()
    DARTS = auto()


class OpenMenu:
    def __init__(
        self, beds: Beds, first: Page, now: float, opener: Opener, waits: bool = False
    ) -> None:
        """If it `waits`, it takes no choice until the darts have had time to be pulled."""
        self.is_closed = False
        self.command: Command | None = None  # what was chosen, which is given at `due_at`
        self.chosen: str | None = None
        self._beds = beds
        self._pages = [first]
        self._opener = opener
        self._by_button = opener is Opener.BUTTON
        self._places: dict[int, Choice] = {}
        self._misses = 0
        self._follows_miss = False
        self._is_wanted = not self._by_button  # somebody has shown that they are reading it
        self._with_darts: list[int] = []
        self._pulled_at = -math.inf
        self._signal_at = self._starts_at = now
        self._waits_until = now + assume.VISIT_SECONDS if waits else None
        self._lay_out(now)

    @property
    def page(self) -> Page:
        return self._pages[-1] if self._waits_until is None else WAIT

    @property
    def due_at(self) -> float:
        """Return when it stops waiting, gives its command, or closes."""
        if self.is_closed or isinstance(self.command, Act):
            return self._signal_at
        if self._waits_until is None and not self.command:
            return self._signal_at + assume.CLOSE_SECONDS
        return max(self._waits_until or self._starts_at, self._signal_at + assume.QUIET_SECONDS)

    @property
    def has_missed(self) -> bool:
        """The latest dart chose nothing."""
        return self._follows_miss

    def fields(self) -> dict[str, Any]:
        """Return the fields of the state that show it."""
        view = self.page, self._places, self._by_button
        return {
            "menu": shown(*view),
            "prompt": prompt_of(*view),
            "zones": zones_of(self._places) or None,
            "targets": [],
            "hint": None,
        }

    def take_time(self, now: float) -> bool:
        """Return whether anything has changed."""
        if now < self.due_at or self.command:
            return False
        self.is_closed, self._waits_until = self._waits_until is None, None
        self._signal_at, self.chosen = now, None
        self._lay_out(now)
        return True

    def note_signal(self, now: float) -> None:
        """Somebody is still at the board."""
        self._signal_at = now

    def take(self, signal: Hit | Cue, now: float, may_be_a_dart: bool) -> bool:
        """Return whether anything has changed."""
        is_deaf = now - self._signal_at < assume.SLIP_SECONDS or self._waits_until is not None
        self._signal_at = now
        if isinstance(signal, Cue):
            # A press after darts that chose nothing is a habit, and not an answer to the menu.
            follows_miss, self._follows_miss = self._follows_miss, False
            choice = None if is_deaf or follows_miss else self.page.usual
        elif not (choice := self._places.get(signal.number)):
            if may_be_a_dart and not self.command:
                self._note_miss()
            elif signal.number in self._with_darts:
                self._pulled_at = now
        elif is_deaf or now - self._pulled_at < assume.QUIET_SECONDS:
            choice = None
        if choice:
            is_thrown = isinstance(signal, Hit) and self._opener is Opener.DARTS
            self._choose(choice, now, assume.THROWN_START_SECONDS if is_thrown else 0)
        return bool(choice) or self.is_closed

    def choose_the_usual(self, now: float, pull_seconds: float = 0) -> None:
        """The press that opened the menu was an answer already."""
        if usual := self.page.usual:
            self._choose(usual, now, pull_seconds)

    def refuse(self, reason: str, now: float) -> None:
        """The command was refused, so say why, and offer the way back."""
        self._pages[-1] = Page("refused", reason[0].upper() + reason[1:])
        self.command, self.chosen, self._signal_at = None, None, now
        self._lay_out(now)

    def _note_miss(self) -> None:
        self._misses, self._follows_miss = self._misses + 1, True
        # While the darts are being pulled, a hit is less surely a dart.
        allowed = assume.MISSES_ALLOWED if self._is_wanted else int(self._waits_until is not None)
        self.is_closed = self._misses > allowed

    def _choose(self, choice: Choice, now: float, pull_seconds: float) -> None:
        """A game that is chosen begins only after `pull_seconds`, for darts in the board."""
        then: Callable[[], Page] | Command | None = choice.then
        self.chosen, self.command, self._follows_miss = choice.label, None, False
        # One choice may be a practice dart's luck, but hardly two in a row.
        self._is_wanted |= len(self._pages) > 1
        self._misses = 0
        if then is None:
            self.is_closed = len(self._pages) == 1
            self._pages = self._pages[:-1] or self._pages
        elif isinstance(then, Command):
            self.command = then
            self._starts_at = now + pull_seconds
            title = self.page.title
            notice = f"Starting {title}{', so pull the darts' if pull_seconds else ''}."
            notice = f"{title}." if isinstance(then, Act) else notice
            self._pages.append(Page("starting", title, notice=notice))
        else:
            self._pages.append(then())
        self._lay_out(now)

    def _lay_out(self, now: float) -> None:
        page = self.page
        choices = [*page.choices]
        # Where the button opened the menu, practice darts at the bull must not start a game.
        if page.usual and not self._by_button:
            choices.insert(0, page.usual)
        if len(self._pages) > 1:
            choices.append(Choice(BACK_NUMBER, "Back", None, phrase="to go back"))
        elif page is not WAIT:
            choices.append(Choice(BACK_NUMBER, "Close", None, phrase="to close"))
        self._places, self._with_darts = self._beds.place(choices, now), self._beds.with_darts
