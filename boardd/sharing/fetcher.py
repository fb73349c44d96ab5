"""Fetches what another daemon has and this one lacks, without making darts wait."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path

from boardd.board.running import RunningBoards
from boardd.journal.reader import read
from boardd.records.seats import seat_some_games
from boardd.sharing.answers import places_in
from boardd.sharing.matches import Checked, check_matches, differing_spans, take_matches
from boardd.sharing.messages import BadMessage, Question
from boardd.sharing.players import plan_players, take_players
from boardd.sharing.worker import Worker

Ask = Callable[[Question], Awaitable[bytes]]

# While one batch is written, the next is fetched and checked.
SPANS_AT_A_TIME = 2
# After a write, the journal is left to the boards for this many times as long as it took.
REST = 2
# A question lists these, and a span of 64 counts has them only with over 50 daemons apart.
MOST_PLACES_A_SPAN = 3500


class Fetcher:
    def __init__(self, boards: RunningBoards, data_dir: Path) -> None:
        self.worker = Worker(data_dir)
        self._boards = boards
        self._journal = boards.journal
        self._data_dir = data_dir
        self._writing = asyncio.Lock()

    async def fetch_players(self, ask: Ask) -> None:
        payload = await ask(Question(about="players"))
        while (plan := await self.worker.read(plan_players, payload)).rows:
            has_unseated = bool(plan.moves)
            while has_unseated:
                has_unseated = await self._journal.call(seat_some_games)
            if await self._journal.call(take_players, plan):
                return

    async def fetch_matches(self, ask: Ask) -> dict[int, str]:
        """Return why each match was refused, by its place. The others are taken all the same."""
        spans = iter(await self.worker.read(differing_spans, await ask(Question(about="spans"))))
        refused: dict[int, str] = {}
        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(SPANS_AT_A_TIME):
                    group.create_task(self._fetch_spans(ask, spans, refused))
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None
        return refused

    async def _fetch_spans(self, ask: Ask, spans: Iterator[int], refused: dict[int, str]) -> None:
        for span in spans:
            seen, has_more = {*await read(self._data_dir, partial(places_in, span=span))}, True
            while has_more:
                if len(seen) > MOST_PLACES_A_SPAN:
                    raise BadMessage("too many of its matches have one place in the history")
                payload = await ask(Question(about="matches", span=span, without=sorted(seen)))
                batch = await self.worker.read(check_matches, payload)
                await self._write(batch.matches)
                refused |= batch.refused
                places = {match.place for match in batch.matches} | batch.refused.keys()
                has_more = batch.more and not places <= seen
                seen |= places

    async def _write(self, matches: list[Checked]) -> None:
        async with self._writing:
            while matches:
                began = time.monotonic()
                taken = await self._journal.call(take_matches, matches, self._is_dart_waiting)
                matches = matches[taken:]
                await asyncio.sleep(REST * (time.monotonic() - began))

    def _is_dart_waiting(self) -> bool:
        return any(board.unsaved for board in self._boards)
