"""A match on several boards. Each board has a referee, who hears only of what happens there."""

from boardd.engine.referee.referee import Referee, TakeoutSettings
from boardd.engine.session.entries import ByBot, Entry, Ignore
from boardd.engine.session.session import Session
from boardd.protocol.commands import Dart
from boardd.protocol.signals import Cue, Hit


class Rooms:
    def __init__(self, session: Session, home: str, habits: TakeoutSettings, now: float) -> None:
        self._session = session
        self._home = home.casefold()
        self._referees = {self._home: Referee(session, habits)}
        self._referees[self._home].take_over(now)
        self._thrower = self._room_of_thrower()
        self._with_darts = {self._thrower}

    def rule(
        self, signal: Hit | Cue, now: float, guest: tuple[str, TakeoutSettings] | None = None
    ) -> Entry | None:
        room = guest[0].casefold() if guest else self._home
        if guest:
            self._referees.setdefault(room, Referee(self._session, guest[1])).habits = guest[1]
        referee, sheet, phase = self._referees[room], self._session.sheet, self._session.phase
        if not sheet or phase == "finished" or signal is Cue.UNDO or not (guest or sheet.rooms):
            return referee.rule(signal, now)
        due = self._room_of(sheet.match.upcoming.player) if phase == "takeout" else self._thrower
        if isinstance(signal, Hit) and room != due:
            return Ignore.of(signal, "waiting")
        if room not in (due, self._thrower):
            return None
        return referee.rule(signal, now, is_empty=room not in self._with_darts)

    def note(self, entry: Entry, now: float) -> None:
        entry = entry.move if isinstance(entry, ByBot) else entry
        sheet, before = self._session.sheet, self._thrower
        self._thrower = self._room_of_thrower()
        if not sheet or not sheet.rooms:
            self._with_darts = {self._home}
            self._referees[self._home].note(entry, now)
            return
        if isinstance(entry, Ignore):
            return
        if isinstance(entry, Dart):
            is_first = sheet.match.game.darts_in_board == 1
            self._with_darts = {self._thrower, *(() if is_first else self._with_darts)}
        else:
            self._with_darts.add(before)
        for room, referee in self._referees.items():
            if room in self._with_darts:
                referee.note(entry, now)
            else:
                referee.overhear()

    def _room_of_thrower(self) -> str:
        sheet = self._session.sheet
        return self._room_of(sheet.match.game.turn.player) if sheet else self._home

    def _room_of(self, player: str) -> str:
        return self._session.in_hand().rooms.get(player, self._home)
