"""What the player link may do at a board. It plays, and leaves earlier matches as they are."""

import asyncio
import json
import time
from collections.abc import Callable, Iterable

from boardd.board.board import Board
from boardd.board.listener import BoardListener, SavedEvent
from boardd.journal.store import Store
from boardd.protocol.commands import (
    COMMANDS,
    Command,
    Join,
    Player,
    Resume,
    Start,
    Substitute,
    Undo,
)
from boardd.protocol.errors import Refusal
from boardd.protocol.state import State
from boardd.records.unfinished import game_to_resume

# For this long after a game has been won or put aside, a player can still take that back.
MOMENT_SECONDS = 300

REPAIRS = {"correct", "insert", "remove", "count", "split_turn"}
# These could change a game that is over.
REVISING = REPAIRS | {"undo", "redo", "action", "join", "leave", "substitute", "concede"}
# Any other command that changes something is the owner's, and so is each new one.
PLAYING = REVISING | {"start", "rematch", "abort", "resume", "dart", "next"}

OWNERS_ONLY = "only the owner's link can do that"
EARLIER_MATCH = "that is an earlier match, which only the owner can reopen"
OTHER_BOARDS = "only the owner can bring another board into a game"
OWN_SEED = "only the owner can give a seed, since it fixes what is drawn or hidden"
HOSTS_START = "only the owner can take back the start of another board's match"

Watcher = Callable[[str], None]


class PlayerLimits(BoardListener):
    def __init__(self, board: Board) -> None:
        self._watchers: dict[Watcher, str] = {}  # with what each was last told
        self._board = board
        # These map the games of a moment ago to when they become earlier matches. The clock is
        # one that never jumps, so after a restart there are none.
        self._won: dict[tuple[str | None, int | None], float] = {}
        self._put_aside: dict[int, float] = {}
        self._own = board.state
        self._shown = self._game_shown()
        self._was_finished = self._state.phase == "finished"
        self._has_seen_play = False
        board.add_listener(self)

    async def check(self, command: Command) -> None:
        """Refuse what a player may not do. In the board's queue, nothing can overtake it."""
        if command.is_query:
            return
        reason = self._reason_against(command.type)
        if self._reaches_out(_newcomers(command)):
            reason = OTHER_BOARDS
        if isinstance(command, Start) and command.seed is not None:
            reason = OWN_SEED
        if not reason and await self._brings_back_an_earlier_match(command):
            reason = EARLIER_MATCH
        if reason:
            raise Refusal(reason, "forbidden")

    def add_watcher(self, watcher: Watcher) -> None:
        """Have it told the limits now, and whenever they change."""
        self._watchers[watcher] = ""
        self._tell()

    def remove_watcher(self, watcher: Watcher) -> None:
        self._watchers.pop(watcher, None)

    def _for_pages(self) -> str:
        """Return, as JSON, the commands that would be refused and the games that can be resumed."""
        refused = {
            name
            for name, kind in COMMANDS.items()
            if not kind.is_query and self._reason_against(name)
        }
        resumable = [game for game in self._put_aside if game != self._own.game_id]
        if not resumable and not self._board.guest.match and self._board.session.is_untouched:
            refused.add("undo")
        return json.dumps({"refused": sorted(refused), "resumable": resumable})

    def on_events(self, events: list[SavedEvent]) -> None:
        self._follow()

    def on_shared_state(self, state_json: str, events_json: list[str]) -> None:
        self._follow(
            any(json.loads(each).get("type") in ("dart", "action") for each in events_json)
        )

    @property
    def _state(self) -> State:
        match = self._board.guest.match
        return match.state if match else self._board.state

    def _game_shown(self) -> tuple[str | None, int | None]:
        return self._board.guest.host, self._state.game_id

    def _follow(self, is_play: bool = False) -> None:
        earlier, self._own = self._own, self._board.state
        until = time.monotonic() + MOMENT_SECONDS
        if earlier.game_id and earlier.game_id != self._own.game_id and earlier.phase != "finished":
            self._put_aside[earlier.game_id] = until
            self._expire_later()
        shown, is_finished = self._game_shown(), self._state.phase == "finished"
        if shown != self._shown:
            self._has_seen_play = False
        elif is_finished and not self._was_finished:
            self._won[shown] = until
            self._expire_later()
        self._shown, self._was_finished = shown, is_finished
        self._has_seen_play |= is_play or self._state.round > 1
        self._tell()

    def _expire_later(self) -> None:
        # A timer may fire a little early.
        asyncio.get_running_loop().call_later(MOMENT_SECONDS + 0.1, self._expire)

    def _expire(self) -> None:
        now = time.monotonic()
        self._won = {game: until for game, until in self._won.items() if until > now}
        self._put_aside = {game: until for game, until in self._put_aside.items() if until > now}
        self._tell()

    def _tell(self) -> None:
        limits = self._for_pages() if self._watchers else ""
        for watcher, told in self._watchers.items():
            if limits != told:
                self._watchers[watcher] = limits
                watcher(limits)

    def _reason_against(self, kind: str) -> str | None:
        is_guest, last_start = bool(self._board.guest.match), self._board.session.last_start
        if kind not in PLAYING:
            return OWNERS_ONLY
        if kind in REVISING and self._state.phase == "finished":
            return None if self._game_shown() in self._won else EARLIER_MATCH
        if kind == "undo" and is_guest and not self._has_seen_play:
            # The host would bring back whichever game it had before, however old.
            return HOSTS_START
        if kind == "rematch" and not is_guest and last_start:
            return OTHER_BOARDS if self._reaches_out(last_start.players) else None
        return None

    def _reaches_out(self, players: Iterable[Player]) -> bool:
        """Say whether any of them would throw at a board that is not in the game that is shown."""
        playing = self._board.name, self._board.guest.host, *self._state.boards.values()
        return not _folded(player.board for player in players) <= _folded(playing)

    async def _brings_back_an_earlier_match(self, command: Command) -> bool:
        board = self._board
        name, in_play, call = board.name, board.session.game_id, board.journal.call
        if isinstance(command, Resume):
            game = command.game_id or await call(game_to_resume, name, in_play)
        elif isinstance(command, Undo) and board.session.is_untouched and not board.guest.match:
            game = await call(Store.game_replaced, name, in_play)
        else:
            return False
        if not game or game == in_play or game in self._put_aside:
            return False
        return await call(Store.is_unfinished, name, game)


def _newcomers(command: Command) -> list[Player]:
    if isinstance(command, Join):
        return [command.player]
    if isinstance(command, Substitute):
        return [command.by]
    return command.players if isinstance(command, Start) else []


def _folded(boards: Iterable[str | None]) -> set[str]:
    return {board.casefold() for board in boards if board}
