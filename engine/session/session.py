"""One board's play: the game in hand, those put aside, and the numbering of events."""

from random import Random
from typing import NamedTuple

from boardd.engine.session.entries import Entry, Ignore
from boardd.engine.session.scoresheet import Games, Scoresheet
from boardd.engine.session.state import state_of
from boardd.protocol.commands import Abort, Rematch, Resume, Start
from boardd.protocol.errors import Refusal
from boardd.protocol.events import Aborted, Event, Ignored, Resumed
from boardd.protocol.state import Phase, State

# Unfinished games held in memory. A daemon fetches older ones from its journal.
SHELF_SIZE = 16


class Step(NamedTuple):
    """An entry, with everything that was left to chance settled, and what followed from it."""

    entry: Entry
    events: list[Event]


class Session:
    def __init__(self, games: Games, luck: Random) -> None:
        self.games = games
        self.seq = 0
        self.state_seq = 0
        self.sheet: Scoresheet | None = None
        self.last_start: Start | None = None
        self.shelf: dict[int, Scoresheet] = {}
        self._luck = luck

    @property
    def phase(self) -> Phase:
        return self.sheet.match.phase if self.sheet else "idle"

    @property
    def game_id(self) -> int | None:
        return self.sheet.game_id if self.sheet else None

    def state(self) -> State:
        return state_of(self.sheet, self.state_seq) if self.sheet else State(seq=self.state_seq)

    def in_hand(self) -> Scoresheet:
        if not self.sheet:
            raise Refusal("no game is in play; start one")
        return self.sheet

    def apply(self, entry: Entry, time: float = 0) -> Step:
        """Make an entry, or raise `Refusal` and change nothing."""
        if getattr(entry, "if_seq", None) not in (None, self.state_seq):
            raise Refusal("stale: the game has moved on since that was chosen", "stale")
        events: list[Event]
        match entry:
            case Start() | Rematch():
                sheet = Scoresheet(self.games, self._settled(entry), self.seq + 1)
                entry, events = sheet.start, sheet.opening
                self._take_up(sheet)
            case Abort():
                events = [Aborted(game_id=self.in_hand().game_id)]
                self._take_up(None)
            case Resume():
                sheet = self._off_the_shelf(entry.game_id)
                events = [Resumed(game_id=sheet.game_id)]
                self._take_up(sheet)
            case Ignore() if not self.sheet:
                events = [Ignored(segment=entry.segment, reason=entry.reason)]
            case _:
                events = self.in_hand().apply(entry, self.seq + 1)
        for event in events:
            self.seq += 1
            event.seq, event.time = self.seq, time
        if not isinstance(entry, Ignore):
            self.state_seq = self.seq
        return Step(entry, events)

    def _settled(self, entry: Start | Rematch) -> Start:
        if isinstance(entry, Start):
            start = entry
        elif self.last_start:
            start = self.last_start.model_copy(update={"id": entry.id, "seed": None})
        else:
            raise Refusal("there is no game to play again; start one")
        if start.seed is None:
            return start.model_copy(update={"seed": self._luck.getrandbits(48)})
        return start

    def _off_the_shelf(self, game_id: int | None) -> Scoresheet:
        if game_id is None:
            if not self.shelf:
                raise Refusal("there is no unfinished game to resume")
            game_id = max(self.shelf)
        if game_id == self.game_id:
            raise Refusal(f"game {game_id} is on the board already")
        if game_id not in self.shelf:
            raise Refusal(f"there is no unfinished game {game_id}")
        return self.shelf.pop(game_id)

    def _take_up(self, sheet: Scoresheet | None) -> None:
        if self.sheet and self.phase != "finished":
            self.shelf[self.sheet.game_id] = self.sheet
            if len(self.shelf) > SHELF_SIZE:
                del self.shelf[min(self.shelf)]
        self.sheet = sheet
        if sheet:
            self.last_start = sheet.start
