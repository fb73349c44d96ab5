"""Keeps a board's record ready during play, so that it is saved together with the winning dart."""

import asyncio
import logging

from boardd.engine.session.scoresheet import Scoresheet
from boardd.engine.session.session import Session, Step
from boardd.journal.store import Draft
from boardd.records.builder import RecordBuilder

log = logging.getLogger(__name__)

# A dart's state and events go out first.
FOLLOW_AFTER_SECONDS = 0.004
MOVES_AT_A_TIME = 2
PAUSE_SECONDS = 0.001
# Play does not wait for an unfinished game's record if more moves than this are left to do.
MOST_MOVES_TO_WAIT_FOR = 50


class Drafter:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._sheet = session.sheet
        self._builder: RecordBuilder | None = None
        self._has_failed = False
        self._timer: asyncio.TimerHandle | None = None

    def follow(self) -> None:
        """Call this after each change to the game has been saved and shown."""
        if self._session.sheet is not self._sheet:
            self._sheet, self._builder, self._has_failed = self._session.sheet, None, False
        if not self._timer:
            self._catch_up_in(FOLLOW_AFTER_SECONDS)

    def draft_for(self, step: Step) -> Draft | None:
        """Return the record of the game that a step has ended, reopened or put aside, if any."""
        is_left = self._session.sheet is not self._sheet
        return (
            self._draft(self._sheet)
            if self._sheet and not (is_left and step.was_finished)
            else None
        )

    def draft_if_unfinished(self) -> Draft | None:
        """Return the record of the game in play, for when the daemon stops."""
        return self._draft(self._sheet) if self._sheet and not self._sheet.match.ranks else None

    def _draft(self, sheet: Scoresheet) -> Draft:
        """A draft without a record leaves it to the recorder to make one from the journal."""
        seq = self._session.state_seq
        try:
            builder = self._builder_of(sheet)
            if sheet.match.ranks or builder.moves_behind() <= MOST_MOVES_TO_WAIT_FOR:
                return Draft(sheet.game_id, seq, builder.record().model_dump_json())
        except Exception as error:
            log.warning("the rules of %s failed to make a record: %r", sheet.start.game, error)
            self._builder = None
        return Draft(sheet.game_id, seq, None)

    def _builder_of(self, sheet: Scoresheet) -> RecordBuilder:
        if not self._builder or self._builder.sheet is not sheet:
            self._builder = RecordBuilder(sheet)
        return self._builder

    def _catch_up_in(self, seconds: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, self._catch_up)

    def _catch_up(self) -> None:
        self._timer = None
        if not self._sheet or self._has_failed:
            return
        try:
            builder = self._builder_of(self._sheet)
            behind = builder.moves_behind()
            for _ in range(min(behind, MOVES_AT_A_TIME)):
                builder.play_next()
        except Exception:
            # `draft` tries once more, and logs the plugin's fault if it is still there.
            self._builder, self._has_failed = None, True
            return
        if behind > MOVES_AT_A_TIME:
            self._catch_up_in(PAUSE_SECONDS)
