"""The interface between a transport and the driver that uses it."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from typing import NoReturn, Protocol

from boardd.protocol.errors import BoarddError
from boardd.protocol.signals import Signal

Write = Callable[[bytes], Awaitable[None]]


class BoardUnavailable(BoarddError):
    """The board cannot be reached now. The message says why, and what to do."""


async def no_writing(data: bytes) -> None:
    raise NotImplementedError("this transport is only read from")


class Link:
    """The receiving end of one connection. Call it from the event loop."""

    def __init__(self, decode: Callable[[bytes], None], report: Callable[[Signal], None]) -> None:
        self.report = report  # for signals that need no decoder, such as the battery's level
        self._decode = decode
        self._cause: asyncio.Future[BaseException] = asyncio.get_running_loop().create_future()

    def receive(self, data: bytes) -> None:
        try:
            self._decode(data)
        except Exception as error:
            self.end(error)

    def end(self, cause: BaseException) -> None:
        if not self._cause.done():
            self._cause.set_result(cause)

    @contextmanager
    def alongside(self, job: Coroutine[None, None, None]) -> Iterator[None]:
        """Run a job for the length of the block. Its failure ends the link."""
        task = asyncio.create_task(job)
        task.add_done_callback(self._end_if_failed)
        try:
            yield
        finally:
            task.cancel()

    def _end_if_failed(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            self.end(error)

    async def until_lost(self) -> NoReturn:
        raise await self._cause


class Transport(Protocol):
    def open(self, link: Link) -> AbstractAsyncContextManager[Write]:
        """Connect and feed `link`, or raise `BoardUnavailable`."""
