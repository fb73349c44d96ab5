"""Each board's recent set-ups, from which Home Assistant starts a game."""

import logging
import sqlite3
from contextlib import suppress
from functools import partial
from pathlib import Path

from boardd.board.running import RunningBoards
from boardd.engine.menu.catalogue import Catalogue, ListedGame
from boardd.journal.reader import read
from boardd.journal.store import Store
from boardd.plugins import GAMES, PLUGIN_FAULTS
from boardd.protocol.commands import Start
from boardd.records.recent import recent_at
from boardd.records.seats import players_mark

log = logging.getLogger(__name__)

MOST_SET_UPS = 10
LONGEST_LABEL = 120

# Each has its label, and its `start` command as JSON. The latest comes first.
SetUps = list[tuple[str, str]]


class RecentSetUps:
    def __init__(self, boards: RunningBoards, data_dir: Path) -> None:
        self._boards = boards
        self._data_dir = data_dir
        self._set_ups: dict[str, SetUps] = {}
        self._read_for: dict[str, object] = {}

    def of(self, board: str) -> SetUps:
        return self._set_ups.get(board, [])

    async def refresh(self) -> None:
        """Read a board's set-ups again if its game or any player has changed."""
        try:
            revision = await self._boards.journal.call(players_mark)
        except sqlite3.Error:
            return  # The boards report a failing disk.
        for board in self._boards:
            state, name = board.state, board.name
            facts = revision, state.game_id, [side.players for side in state.sides], state.left
            if facts != self._read_for.get(name):
                self._read_for[name] = facts
                try:
                    self._set_ups[name] = await read(self._data_dir, partial(_set_ups, board=name))
                except Exception as error:
                    log.error("%s: cannot read the recent set-ups: %s", name, error)


def _set_ups(store: Store, board: str) -> SetUps:
    starts, games = recent_at(store, board).starts, []
    for name in {start.game for start in starts if start}:
        # A plugin that fails here cannot be played either.
        with suppress(*PLUGIN_FAULTS):
            games.append(ListedGame.of(GAMES, name))
    catalogue = Catalogue.of(games, starts, [])
    set_ups: dict[str, str] = {}
    for start in catalogue.recent[:MOST_SET_UPS]:
        set_ups.setdefault(_shortened(catalogue.describe(start)), _as_new(start))
    return [*set_ups.items()]


def _shortened(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else f"{label[: LONGEST_LABEL - 1]}…"


def _as_new(start: Start) -> str:
    """Leave out the id, which works only once, and the seed, which would repeat the luck."""
    return start.model_dump_json(exclude={"id", "seed"})
