"""One run of a broker's program."""

import asyncio
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from boardd.config.own_port import why_taken
from boardd.drivers.transports.broker import LOOPBACK
from boardd.mqtt.own_broker.programs import Program
from boardd.protocol.errors import BoarddError
from boardd.system.tether import tethered

START_SECONDS = 30
POLL_SECONDS = 0.01
# The settings are written to memory, so that a full or read-only card does not stop the broker.
MEMORY_FOLDER = "/dev/shm"
# Mosquitto would report to systemd in the daemon's name, and change its user.
WITHHELD_VARIABLES = ("NOTIFY_SOCKET", "PUID", "PGID")


class BrokerProcess:
    def __init__(self, child: asyncio.subprocess.Process) -> None:
        self._child = child
        self.ended = asyncio.create_task(self._cause_of_end())

    def memory_mib(self) -> float:
        with suppress(OSError):
            pages = int(Path(f"/proc/{self._child.pid}/statm").read_text().split()[1])
            return pages * os.sysconf("SC_PAGE_SIZE") / 2**20
        return 0

    async def wait_until_listening(self, port: int) -> None:
        while not self.ended.done():
            with suppress(OSError):
                _, writer = await asyncio.open_connection(LOOPBACK, port)
                writer.close()
                return
            await asyncio.sleep(POLL_SECONDS)
        raise BoarddError(self.ended.result())

    async def kill(self) -> None:
        """The broker stores nothing, and a jammed one might not heed a gentler signal."""
        with suppress(ProcessLookupError):
            self._child.kill()
        await self.ended

    async def _cause_of_end(self) -> str:
        last = b""
        while self._child.stderr and (output := await self._child.stderr.read(4096)):
            last = output
        code = await self._child.wait()
        if code < 0:
            return f"it was ended by signal {-code}"
        said = last.decode(errors="replace").strip().rpartition("\n")[2]
        return f"it exited with code {code}{said and f': {said}'}"


async def start_broker(program: Program, port: int) -> BrokerProcess:
    """Return once it listens, or raise `BoarddError` with the cause."""
    if cause := why_taken(port):
        raise BoarddError(
            f'{cause}. If a broker is there already, set url = "mqtt://{LOOPBACK}:{port}" under '
            "[mqtt]; otherwise change or remove `embedded_port`"
        )
    try:
        with _settings_file(program, port) as settings:
            process = BrokerProcess(await _spawn(*program.command, str(settings)))
            try:
                async with asyncio.timeout(START_SECONDS):
                    await process.wait_until_listening(port)
            except BaseException:
                await process.kill()
                raise
    except TimeoutError:
        raise BoarddError(f"it was not listening after {START_SECONDS} s") from None
    except OSError as error:
        raise BoarddError(str(error)) from None
    return process


@contextmanager
def _settings_file(program: Program, port: int) -> Iterator[Path]:
    parent = MEMORY_FOLDER if os.access(MEMORY_FOLDER, os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="boardd-", dir=parent) as folder:
        file = Path(folder, program.settings_file)
        file.write_text(program.settings.format(port=port))
        yield file


async def _spawn(*command: str) -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        *tethered(*command),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
        env={key: value for key, value in os.environ.items() if key not in WITHHELD_VARIABLES},
        # Ctrl-C must not reach it, as it has the daemon's last messages to carry.
        start_new_session=True,
    )
