"""One board's play: the current game, those put aside, and the numbering of events."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from boardd.engine.match.edits import Edit
from boardd.engine.session import storage
from boardd.engine.session.drills import drill_state, new_best_in
from boardd.engine.session.entries import Entry, Ignore, Judged, Revision, TakeBackDart
from boardd.engine.session.handlers import handle, ignored_event, is_handled
from boardd.engine.session.offers import offers_for
from boardd.engine.session.scoresheet import Scoresheet
from boardd.engine.session.set_up import Games, rules_for
from boardd.engine.session.starter import next_first
from boardd.engine.session.state import state_of
from boardd.engine.session.version4 import TakeBack
from boardd.protocol.commands import Abort, Discard, Rematch, Repair, Resume, Start, Undo
from boardd.protocol.errors import Refusal
from boardd.protocol.events import (
    Aborted,
    Discarded,
    Event,
    Ready,
    Resumed,
    Wait,
)
from boardd.protocol.state import Phase, State

# This many unfinished games are held in memory. A daemon fetches older ones from its journal.
GAMES_PUT_ASIDE = 16
PLAY_ON = "start a rematch or a new game"
NO_GAME = "no game is in play; start one"


@dataclass(slots=True)
class Step:
    """What an entry did."""

    events: list[Event]
    # This is the text that the journal stores.
    stored: str
    earlier_game: int | None
    was_finished: bool
    changes_state: bool
    # This is true if the moves changed, or if another game became the current one.
    changes_game: bool


class Session:
    def __init__(self, games: Games, luck: Random) -> None:
        self.games = games
        self.seq = 0
        self.state_seq = 0
        self.sheet: Scoresheet | None = None
        self.last_start: Start | None = None
        self.put_aside: dict[int, Scoresheet] = {}  # in the order in which they were left
        # This maps a game's id to the game that its start put aside. None stands for `abort`.
        self._replaced: dict[int | None, int] = {}
        # The board's menu adds itself to each state through this.
        self.overlay: Callable[[State], State] | None = None
        # In a drill, the daemon sets this from the records. No move depends on it.
        self.best_to_beat: float | None = None
        self._kept: Scoresheet | None = None  # a finished game to which the next one can be undone
        self._luck = luck
        self._finished_state: State | None = None
        self._is_waiting = False
        # An `if_seq` as old as this is still accepted, because the game has not changed since.
        self._oldest_current_seq: int | None = None

    @property
    def phase(self) -> Phase:
        return self.sheet.match.phase if self.sheet else "idle"

    @property
    def game_id(self) -> int | None:
        return self.sheet.game_id if self.sheet else None

    @property
    def is_ready(self) -> bool:
        return not self._is_waiting and self.expects_a_dart

    @property
    def expects_a_dart(self) -> bool:
        """Say whether a person throws next, even if they must first wait for the takeout."""
        sheet = self.sheet
        return (
            sheet is not None
            and sheet.match.phase in ("throwing", "takeout")
            and not (sheet.bots and sheet.match.due.player in sheet.bots)
            and not sheet.match.game_due.is_entered
        )

    @property
    def is_untouched(self) -> bool:
        """Nothing has been done since the last start or abort, so an undo takes that back."""
        return not self.sheet or self.sheet.is_untouched

    def state(self) -> State:
        if self.sheet:
            state = state_of(self.sheet, self.state_seq, ready=self.is_ready)
            if drill := drill_state(self.sheet, self.best_to_beat):
                state.drill = drill
                if state.phase == "finished":
                    state.prompt = f"{drill.in_words(state.sides[0].name)}; {PLAY_ON}."
        elif self._finished_state:
            state = self._finished_state.model_copy(update={"seq": self.state_seq})
        else:
            state = State(seq=self.state_seq)
        return self.overlay(state) if self.overlay else state

    def keep_finished_game(self) -> None:
        """Let the next start be taken back, although it replaces a game that is finished."""
        self._kept = self.sheet if self.phase == "finished" else None

    def announce(self, event: Event, step: Step | None) -> Step:
        """Add an event that changes what is shown but not the game, so no command goes stale."""
        step = step or self.empty_step()
        if not step.changes_game:
            self._oldest_current_seq = self._oldest_current_seq or self.state_seq
        self._add(step, [event], True)
        return step

    def show_finished(self, state: State) -> None:
        """Show a finished game's stored state, without running its rules, until another begins."""
        self._switch_to(None)
        self._finished_state = state

    def in_hand(self) -> Scoresheet:
        if not self.sheet:
            raise Refusal(NO_GAME)
        return self.sheet

    def check_is_current(self, seq: int | None) -> None:
        """Refuse a command that was chosen in an earlier state, unless the game is the same."""
        oldest = self._oldest_current_seq or self.state_seq
        if seq is not None and not oldest <= seq <= self.state_seq:
            raise Refusal("the game has moved on since that was chosen", "stale")

    def apply(self, entry: Entry | TakeBack) -> Step:
        """Apply an entry, or raise `Refusal` and change nothing."""
        self.check_is_current(getattr(entry, "if_seq", None))
        if isinstance(entry, Undo) and self.is_untouched:
            replaced = self._replaced.get(self.game_id)
            entry = Resume(game_id=replaced) if replaced in self.put_aside else entry
        step = self.empty_step()
        events: list[Event]
        match entry:
            case Undo() | TakeBackDart() if kept := self._kept_game_for(entry):
                events = [Resumed(game_id=kept.game_id)]
                kept.confirm_judgements()
                step.stored = storage.dump_edits(kept, _take_edits(kept))
                self._switch_to(kept)
            case _ if self.sheet and is_handled(entry):
                events = self._apply_to_match(self.sheet, entry, step)
            case Ignore(signal=signal) | Judged(signal=signal):
                events = [ignored_event(signal, entry.reason)]
            case Start() | Rematch():
                sheet = Scoresheet(self.games, self._with_a_seed(entry), self.seq + 1)
                events, step.stored = sheet.opening, storage.dump_start(sheet.start)
                self._replace_with(sheet)
            case Abort():
                events = [Aborted(game_id=self.in_hand().game_id)]
                self._replace_with(None)
            case Discard():
                return self.discard(self._take_from_put_aside(entry.game_id).game_id)
            case Resume():
                sheet = self._take_from_put_aside(entry.game_id)
                events = [Resumed(game_id=sheet.game_id)]
                sheet.confirm_judgements()
                step.stored = storage.dump_edits(sheet, _take_edits(sheet))
                self._switch_to(sheet)
            case _ if is_handled(entry):
                raise Refusal(NO_GAME)
            case _:
                raise Refusal("this needs a running daemon, with a board and a journal")
        step.changes_game |= self.game_id != step.earlier_game
        self._add(step, events, step.changes_game)
        if step.changes_game:
            self._oldest_current_seq = None
        return step

    def discard(self, game_id: int) -> Step:
        """Forget a game, which the caller knows to be unfinished and put aside."""
        self.put_aside.pop(game_id, None)
        step = self.empty_step()
        step.stored = storage.dump_discard(game_id)
        self._add(step, [Discarded(game_id=game_id)], False)
        return step

    def refusal_to_find(self, game_id: int | None) -> Refusal:
        if game_id is None:
            return Refusal("there is no unfinished game to resume")
        if game_id == self.game_id:
            return Refusal(f"game {game_id} is on the board", field="game_id")
        return Refusal(f"there is no unfinished game {game_id}", field="game_id")

    def empty_step(self) -> Step:
        return Step([], storage.NOTHING, self.game_id, self.phase == "finished", False, False)

    def set_waiting(self, is_waiting: bool, step: Step, was_ready: bool) -> None:
        """Set whether players must wait, and add any `ready` or `wait` event to the step."""
        self._is_waiting = is_waiting
        if self.is_ready == was_ready:
            return
        if not step.changes_game:
            self._oldest_current_seq = self._oldest_current_seq or self.state_seq
        if self.is_ready:
            self._add(step, [Ready(**self.in_hand().match.due._asdict())], True)
        else:
            self._add(step, [] if step.events else [Wait()], True)

    def stop_waiting(self) -> None:
        self._is_waiting = False

    def _apply_to_match(
        self, sheet: Scoresheet, entry: Entry | TakeBack, step: Step
    ) -> list[Event]:
        result, people = sheet.match.result(), (sheet.match.joined, sheet.match.absent)
        best_before = new_best_in(sheet, self.best_to_beat)
        sheet.edits = []
        try:
            events = handle(entry, sheet, self.seq + 1)
        except Refusal as refusal:
            if isinstance(entry, Repair):
                refusal.field = refusal.field or "dart"
                refusal.offers = offers_for(entry, refusal, sheet, self.seq + 1)
            raise
        step.changes_game = storage.changes_moves(sheet.edits)
        if step.changes_game and not isinstance(entry, (Judged, Revision)):
            # Once a command or a bot has changed the game, earlier signals are never revised.
            sheet.confirm_judgements()
        new_result = sheet.match.result()
        if new_result and new_result != result and new_result not in events:
            events = [*events, new_result]
        if (best := new_best_in(sheet, self.best_to_beat)) and best != best_before:
            events = [*events, best]
        step.stored = storage.dump_edits(sheet, _take_edits(sheet))
        if people != (sheet.match.joined, sheet.match.absent):
            self.last_start = sheet.roster().start_again(self.games)
        return events

    def _add(self, step: Step, events: list[Event], changes_state: bool) -> None:
        for event in events:
            self.seq += 1
            event.seq = self.seq
        step.events += events
        step.changes_state |= changes_state
        if step.changes_state:
            self.state_seq = self.seq

    def _with_a_seed(self, entry: Start | Rematch) -> Start:
        if isinstance(entry, Start):
            start = entry
        elif self.last_start:
            try:
                _, sides, options = rules_for(self.games, self.last_start)
            except Refusal as refusal:
                raise Refusal(
                    f"a rematch is for those who stayed, but {refusal}; start a new game"
                ) from None
            again = self.last_start.options | {"first": next_first(options, sides)}
            start = self.last_start.model_copy(
                update={"id": entry.id, "seed": None, "options": again}
            )
        else:
            raise Refusal("there is no game to play again; start one")
        if start.seed is None:
            return start.model_copy(update={"seed": self._luck.getrandbits(48)})
        return start

    def _kept_game_for(self, entry: Undo | TakeBackDart) -> Scoresheet | None:
        """Return the finished game, if the one that replaced it has nothing to take back."""
        sheet, kept = self.sheet, self._kept
        if not sheet or not kept or kept is sheet or not kept.match.ranks:
            return None
        if isinstance(entry, Undo):
            return kept if sheet.is_untouched else None
        return None if sheet.last_thrown_before(entry.since) else kept

    def _take_from_put_aside(self, game_id: int | None) -> Scoresheet:
        if game_id is None and (sheets := list(self.put_aside.values())):
            played = [sheet for sheet in sheets if sheet.moves or not sheet.is_untouched]
            game_id = (played or sheets)[-1].game_id
        if game_id not in self.put_aside:
            raise self.refusal_to_find(game_id)
        return self.put_aside.pop(game_id)

    def _replace_with(self, sheet: Scoresheet | None) -> None:
        """Switch to a new game or to none, in a way that an undo can take back."""
        pairs = [*self._replaced.items(), (sheet.game_id if sheet else None, self.game_id)]
        self._switch_to(sheet)
        self._replaced = {new: old for new, old in dict(pairs).items() if old in self.put_aside}

    def _switch_to(self, sheet: Scoresheet | None) -> None:
        if self.sheet and self.phase != "finished":
            self.put_aside[self.sheet.game_id] = self.sheet
            if len(self.put_aside) > GAMES_PUT_ASIDE:
                del self.put_aside[next(iter(self.put_aside))]
        if self._kept is not self.sheet:
            self._kept = None
        self.sheet, self._finished_state, self.best_to_beat = sheet, None, None
        if sheet:
            self.last_start = sheet.roster().start_again(self.games)


def _take_edits(sheet: Scoresheet) -> list[Edit]:
    edits, sheet.edits = sheet.edits, []
    return edits
