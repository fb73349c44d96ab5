import asyncio
import threading

import pytest

from boardd.journal.journal import open_journal


def test_queries_run_in_order_even_after_one_fails_or_is_cancelled(tmp_path):
    disk, done = threading.Event(), []

    async def call():
        async with open_journal(tmp_path) as journal:
            journal.call(lambda store: (disk.wait(), done.append("stalled")))
            journal.call(lambda store: done.append("cancelled")).cancel()
            failing = journal.call(lambda store: 1 / 0)
            last = journal.call(lambda store: [*done])
            await asyncio.sleep(0)
            disk.set()
            with pytest.raises(ZeroDivisionError):
                await failing
            return await last

    assert asyncio.run(call()) == ["stalled", "cancelled"]
