"""Stands before the referee, and decides which of a board's signals work its menu.

Between games the referee still hears every signal, so it can revise the win, and five presses
still take back the winning dart. In a game, an open menu keeps its board's signals from it.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from boardd.engine.menu import action_pages, up_next
from boardd.engine.menu import assumptions as assume
from boardd.engine.menu.beds import WAY_IN_WORDS, Beds, SeenHit, WayIn
from boardd.engine.menu.catalogue import Catalogue
from boardd.engine.menu.open_menu import Opener, OpenMenu
from boardd.engine.menu.page import Page
from boardd.engine.menu.set_up_pages import SetUpPages
from boardd.engine.referee.assumptions import PRACTICE_HAND
from boardd.engine.referee.expectation import THROWS, Deed
from boardd.engine.referee.habits import Habits
from boardd.engine.referee.referee import Referee
from boardd.engine.session.drills import drill_in
from boardd.engine.session.entries import Ignore, TakeBackTo
from boardd.engine.session.session import Session, Step
from boardd.protocol.commands import Command, Next
from boardd.protocol.events import FreeThrow, IgnoreReason, MenuChanged
from boardd.protocol.segments import Segment
from boardd.protocol.signals import Amendment, Cue, Hit
from boardd.protocol.state import FreeHand, State, UpNext, result_in_words

HOME = ""
BETWEEN_GAMES = ("idle", "finished")
HOW_TO_OPEN = f"press the board's button, or hit {WAY_IN_WORDS}"
HOW_TO_GO_AGAIN = f"press the button to go again, or hit {WAY_IN_WORDS} for the menu"

Signal = Hit | Cue | Amendment
# This hands the signal in question to the referee, here or at the board that keeps the match.
Play = Callable[[], Step | None]


class BoardMenu:
    def __init__(self, session: Session, referee: Referee) -> None:
        self.catalogue = Catalogue({})  # set it afresh whenever `may_open` says so
        self.up_next: UpNext | None = None  # the match that a competition has called here
        self._session = session
        self._referee = referee
        self._beds: dict[str, Beds] = defaultdict(Beds)  # by room
        self._open: OpenMenu | None = None
        self._room = HOME  # where it was opened
        self._is_giving = False  # its command is on its way
        self._habits: Habits | None = None  # as they were before fingers worked the menu
        self._joined: State | None = None
        self._free_throw: list[Segment] = []
        self._dart_at = self._worked_at = -math.inf
        session.overlay = self.shown_on

    def shown_on(self, state: State) -> State:
        """Return the state with the menu on it, or else with the way to open it."""
        if self._open:
            shown = {"free_throw": None, "up_next": self._called, **self._open.fields()}
            return state.model_copy(update=shown)
        if state.phase not in BETWEEN_GAMES:
            if not state.actions or self._joined or not self._asks_for_a_choice:
                return state
            how = f"{state.prompt.removesuffix('.')}; to choose, tap {WAY_IN_WORDS} on the board."
            return state.model_copy(update={"prompt": how})
        prompt = f"To start a game, {HOW_TO_OPEN}."
        if state.phase == "finished":
            prompt = f"{result_in_words(state.winner, state.sides)}; to play on, {HOW_TO_OPEN}."
            if state.drill:
                how = HOW_TO_GO_AGAIN if self._is_after_a_drill else f"to play on, {HOW_TO_OPEN}"
                prompt = f"{state.drill.in_words(state.sides[0].name)}; {how}."
        hand = self._free_hand if self._free_throw and not self._joined else None
        closed = {"menu": None, "zones": None, "free_throw": hand, "up_next": None}
        state = state.model_copy(update=closed | {"prompt": prompt})
        return up_next.calling(state, called, HOW_TO_OPEN) if (called := self._called) else state

    def may_open(self, signal: Signal, now: float) -> bool:
        if isinstance(signal, Hit):
            return bool(self._way_in(signal, now, HOME))
        return signal is Cue.BUTTON and self._is_between_games and not self._open

    def take_signal(
        self, signal: Signal, now: float, reason: IgnoreReason | None, play: Play, room: str = HOME
    ) -> Step | None:
        """`room` names the board, if it is another one that plays in this one's match."""
        is_between = self._is_between_games
        if not (isinstance(signal, Hit) or signal is Cue.BUTTON) or (is_between and room):
            return play()
        menu = (
            self._open if self._open and not self._open.is_closed and room == self._room else None
        )
        if reason:
            if menu and signal is Cue.BUTTON:
                menu.note_signal(now)
            return play() if is_between or not menu else None
        sheet, beds, way_in = self._session.sheet, self._beds[room], None
        if isinstance(signal, Hit):
            way_in = self._way_in(signal, now, room)
            is_own_game = sheet and not is_between and not self._joined
            beds.note(SeenHit(signal.number, now, sheet.changes if sheet and is_own_game else None))
        if menu:
            self._worked_at = -math.inf if is_between else now
            return self._work(menu, signal, now, play() if is_between else None)
        is_double_tap = now - self._worked_at < assume.DOUBLE_TAP_SECONDS and room == self._room
        if signal is Cue.BUTTON and is_double_tap:
            return None
        if way_in:
            return self._go_in(way_in, now, room)
        step = play()
        if not is_between or (step and step.changes_game) or self._open:
            return step
        if isinstance(signal, Hit):
            return self._note_free_throw(signal, now, step)
        if self._called:
            return self._press_for_the_call(now, step)
        if self._is_after_a_drill and self.catalogue.has_rematch:
            return self._press_to_go_again(now, step)
        waits = now - self._dart_at < assume.FETCHED_SECONDS
        set_up = SetUpPages(self.catalogue)
        page = set_up.after_practice() if self._free_throw else set_up.first(is_in_play=False)
        return self._begin(OpenMenu(beds, page, now, Opener.BUTTON, waits), HOME, step)

    def follow(self, step: Step, now: float) -> None:
        """Call this with every step before it is saved. Any change to the game closes the menu."""
        if not step.changes_game or (self._open and isinstance(step.events[-1], MenuChanged)):
            return
        self._dart_at, self._free_throw = now, []
        if self._open:
            self._close(step)

    def join(self, state: State | None, now: float) -> None:
        """This board now shows another's match, or none. A change to that closes the menu."""
        earlier, self._joined = self._joined, state
        if (earlier and (earlier.game_id, earlier.phase)) != (
            state and (state.game_id, state.phase)
        ):
            self._dart_at = now
            if self._open:
                self._open.is_closed = True

    def close_for_a_call(self) -> Step | None:
        """A call that comes, goes or changes closes the menu, unless another game is starting."""
        menu = self._open
        if menu and self._is_between_games and (not menu.command or isinstance(menu.command, Next)):
            return self._close(None)
        return None

    def seconds_to_change(self, now: float) -> float | None:
        """Return when to call `take_time` and `take_command`, if at all."""
        if self._is_giving or not (self._open or self._free_throw):
            return None
        due_at = self._open.due_at if self._open else self._dart_at + assume.CLOSE_SECONDS
        # A timer may fire a little early.
        return max(0, due_at - now) + 0.002

    def take_time(self, now: float) -> Step | None:
        if menu := self._open:
            return self._announce(menu, None) if menu.is_closed or menu.take_time(now) else None
        if not self._free_throw or now < self._dart_at + assume.CLOSE_SECONDS:
            return None
        self._free_throw = []
        return self._session.announce(FreeThrow(darts=[], total=0), None)

    def take_command(self, now: float) -> Command | None:
        """Return the command that was chosen, once it is due. Then call `take_answer`."""
        menu = self._open
        if not menu or menu.is_closed or not menu.command or now < menu.due_at or self._is_giving:
            return None
        self._is_giving = True
        self._session.keep_finished_game()
        return menu.command

    def take_answer(self, refusal: str | None, now: float) -> Step | None:
        was_giving, self._is_giving = self._is_giving, False
        if not self._open or not was_giving:
            return None
        if not refusal:
            return self._close(None)
        self._open.refuse(refusal, now)
        return self._announce(self._open, None)

    @property
    def _free_hand(self) -> FreeHand:
        return FreeHand(darts=self._free_throw, total=sum(dart.points for dart in self._free_throw))

    @property
    def _called(self) -> UpNext | None:
        return self.up_next if self._is_between_games and not self._joined else None

    @property
    def _is_between_games(self) -> bool:
        return (self._joined or self._session).phase in BETWEEN_GAMES

    @property
    def _is_after_a_drill(self) -> bool:
        """Between games, one press plays it again, unless somebody has gone on to free throws."""
        sheet = self._session.sheet
        return bool(sheet and drill_in(sheet) and not self._joined and not self._free_throw)

    @property
    def _asks_for_a_choice(self) -> bool:
        sheet = self._session.in_hand()
        game = sheet.match.game
        return (
            game.asks_for_a_choice()
            and not (game.is_entered or sheet.match.between_legs)
            and sheet.match.due.player not in sheet.bots
        )

    @property
    def _is_in_anothers_game(self) -> bool:
        """The board that keeps that match has its menu."""
        return bool(self._joined) and not self._is_between_games

    def _way_in(self, hit: Hit, now: float, room: str) -> WayIn | None:
        """Where hits score, only a hand is quick enough to be told from three real darts."""
        way_in = None if self._open else self._beds[room].way_in(hit.number, now)
        if not way_in or self._is_in_anothers_game:
            return None
        sheet = self._session.sheet
        if way_in.is_by_hand or not sheet or (way_in.changes is None and self._is_between_games):
            return way_in
        return (
            way_in if (sheet.match.phase, sheet.changes) == ("deciding", way_in.changes) else None
        )

    def _go_in(self, way_in: WayIn, now: float, room: str) -> Step:
        """Open the menu, and take back whatever the way in has scored."""
        (changes, is_by_hand), step = way_in, None
        sheet, set_up = self._session.sheet, SetUpPages(self.catalogue)
        if sheet and changes is not None and sheet.changes > changes:
            step = self._referee.take_command(TakeBackTo(changes), now)
        if self._is_between_games:
            page = self._first_page()
        else:
            new_game = None if room else partial(set_up.first, is_in_play=True)
            page = action_pages.first_page(self._session.state(), new_game)
        self._beds[room].note_way_in(is_by_hand)
        opener = Opener.HAND if is_by_hand else Opener.DARTS
        return self._begin(OpenMenu(self._beds[room], page, now, opener), room, step)

    def _first_page(self) -> Page:
        set_up = partial(SetUpPages(self.catalogue).first, is_in_play=False)
        return up_next.page_for(called, set_up) if (called := self._called) else set_up()

    def _press_for_the_call(self, now: float, step: Step | None) -> Step:
        """One press starts the match, unless it may be that of somebody who is pulling darts."""
        waits = now - self._dart_at < assume.CALLED_FETCHED_SECONDS
        menu = OpenMenu(self._beds[HOME], self._first_page(), now, Opener.BUTTON, waits)
        if not waits:
            menu.choose_the_usual(now)
        return self._begin(menu, HOME, step)

    def _press_to_go_again(self, now: float, step: Step | None) -> Step | None:
        """Whoever presses before pulling the darts is given time to, so that no pull scores."""
        since = now - self._dart_at
        if since < assume.DOUBLE_TAP_SECONDS:
            return step
        menu = OpenMenu(self._beds[HOME], self._first_page(), now, Opener.BUTTON)
        menu.choose_the_usual(now, assume.VISIT_SECONDS if since < assume.FETCHED_SECONDS else 0)
        return self._begin(menu, HOME, step)

    def _begin(self, menu: OpenMenu, room: str, step: Step | None) -> Step:
        self._open, self._room, self._free_throw = menu, room, []
        self._referee.think()
        self._habits = self._referee.home.judge.habits
        return self._announce(menu, step)

    def _work(
        self, menu: OpenMenu, signal: Hit | Cue, now: float, step: Step | None
    ) -> Step | None:
        if (step and step.changes_game) or self._is_giving:
            return step
        has_changed = menu.take_time(now)
        may_be_a_dart = not step or self._referee.home.latest_deed in THROWS
        has_changed |= not menu.is_closed and menu.take(signal, now, may_be_a_dart)
        if not self._is_between_games and not menu.is_closed and not has_changed:
            if isinstance(signal, Hit):
                # It may have been a dart of somebody who did not see the menu, so keep it.
                return self._session.apply(Ignore(signal, "deciding"))
            # A page with nothing for the button to do gives it back to the game.
            menu.is_closed = has_changed = not menu.page.usual and not menu.command
        if menu.is_closed and menu.has_missed and step and isinstance(signal, Hit):
            return self._note_free_throw(signal, now, self._close(step))
        return self._announce(menu, step) if has_changed else step

    def _announce(self, menu: OpenMenu, step: Step | None) -> Step:
        if menu.is_closed:
            return self._close(step)
        return self._session.announce(MenuChanged(page=menu.page.name, chosen=menu.chosen), step)

    def _close(self, step: Step | None) -> Step:
        if self._habits and step and self._session.game_id != step.earlier_game:
            self._referee.think()
            self._referee.home.judge.use_habits(self._habits)
        self._open, self._habits, self._is_giving = None, None, False
        self._beds[self._room].note_menu_closed()
        return self._session.announce(MenuChanged(page=None), step)

    def _note_free_throw(self, hit: Hit, now: float, step: Step | None) -> Step | None:
        self._dart_at, deed = now, self._referee.home.latest_deed
        if self._joined or deed not in THROWS:
            return step
        is_new_hand = deed is Deed.FIRST_THROW or len(self._free_throw) == PRACTICE_HAND
        self._free_throw = [*(() if is_new_hand else self._free_throw), hit.segment]
        return self._session.announce(FreeThrow(**dict(self._free_hand)), step)
