"""Makes a board's calls, and passes them to its listeners and its speaker."""

import json
import logging
from collections.abc import Callable, Sequence

from boardd.board.listener import BoardListener, SavedEvent
from boardd.board.speaker_control import SpeakerControl
from boardd.config.board_setup import BoardSetup, takeout_settings_of
from boardd.engine.calling.caller import Caller
from boardd.engine.calling.moments import EventFields
from boardd.protocol.signals import Cue, Hit
from boardd.protocol.state import State

log = logging.getLogger(__name__)


class Calls(BoardListener):
    def __init__(
        self,
        setup: BoardSetup,
        own_state: Callable[[], State | None],
        listeners: Sequence[BoardListener],
        on_fault: Callable[[str | None], None],
    ) -> None:
        """`own_state` returns None while the board plays in another's match."""
        self._setup = setup
        self._own_state = own_state
        self._listeners = listeners
        self._state = own_state() or State(seq=0)
        self._caller = Caller(self._state)
        self._speaker = SpeakerControl(setup.name, on_fault)

    def start(self) -> None:
        self._speaker.start(self._setup.sound)

    async def use(self, setup: BoardSetup) -> None:
        earlier, self._setup = self._setup, setup
        if setup.sound != earlier.sound:
            await self._speaker.change(setup.sound)

    async def stop(self) -> None:
        await self._speaker.stop()

    def on_signal(self, signal: Hit | Cue) -> None:
        # A hit that comes while the darts are being pulled must not cut the total short.
        if isinstance(signal, Hit) and self._state.ready and not self._state.menu:
            self._speaker.expect(signal.segment)

    def on_events(self, events: list[SavedEvent]) -> None:
        if state := self._own_state():
            self._call([vars(event) for event, _ in events], state)

    def on_shared_state(self, state_json: str, events_json: list[str]) -> None:
        # Practice between games is for the room in which it is thrown.
        events = [each for each in map(json.loads, events_json) if each.get("type") != "free_throw"]
        self._call(events, State.model_validate_json(state_json))

    def _call(self, events: list[EventFields], state: State) -> None:
        self._state = state
        waits_for_button = takeout_settings_of(self._setup.driver.settings).waits_for_button
        try:
            call = self._caller.call_for(events, state, waits_for_button)
        except Exception:
            # A host's events come from the broker, where anybody could have published them.
            log.exception("%s: no call could be made", self._setup.name)
            return
        self._speaker.play(call, {event["type"] for event in events})
        if call:
            call_json = call.model_dump_json()
            for listener in self._listeners:
                listener.on_call(call_json)
