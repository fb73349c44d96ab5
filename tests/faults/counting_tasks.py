"""boardd, which on SIGUSR1 writes the number of its asyncio tasks to the file `tasks`."""

import asyncio
import signal
from pathlib import Path

from boardd.cli import main


def report(*_):
    draft = Path("tasks.new")
    draft.write_text(str(len(asyncio.all_tasks())))
    draft.rename("tasks")


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, report)
    main()
