"""`make test-arm`: boardd installed and played on Debian for ARM, under QEMU's user mode.

Only the installed boardd is emulated. The broker and the simulated boards run on this machine.
"""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path
from random import Random

import pytest

from boardd.protocol.geometry import segment_at, throw_at
from boardd.protocol.segments import DB
from tests.outside.debian import debian
from tests.rigs import waiting
from tests.rigs.bluez import MODELS
from tests.rigs.daemon import NO_FILTERS, boardd
from tests.rigs.site import Site

pytestmark = pytest.mark.timeout(7200)

ADDRESS = "AA:BB:CC:DD:EE:01"
# Debian's architecture, and the machine that the kernel reports.
MACHINES = {
    "arm64": ("arm64", "aarch64"),
    "armhf": ("armhf", "armv7l"),
    "armhf-on-64-bit-kernel": ("armhf", "aarch64"),
}
BINFMT = Path("/proc/sys/fs/binfmt_misc")
# Emulated floating point is so slow that advice can outlast its time limit.
PATIENT_BOARDD = (
    "from boardd.cli import main; from boardd.system import child;"
    " child.LONGEST_SECONDS = 600; main()"
)
WITHOUT_DOCS = "--dpkgopt=path-exclude=/usr/share/doc/*"


@pytest.fixture(scope="module", autouse=True)
def emulators():
    """The Makefile gives this process mounts of its own, so the machine's are left alone."""
    subprocess.run(["mount", "-t", "binfmt_misc", "none", BINFMT], check=True)
    for name in ("qemu-aarch64", "qemu-arm"):
        if not (BINFMT / name).exists():
            (BINFMT / "register").write_text(Path(f"/usr/lib/binfmt.d/{name}.conf").read_text())


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    for rig in ("waiting", "daemon", "site"):
        monkeypatch.setattr(f"tests.rigs.{rig}.PATIENCE_SECONDS", 600)


@contextmanager
def pi(machine):
    architecture, reported = MACHINES[machine]
    with debian(architecture, "make pipx", WITHOUT_DOCS) as system:
        # Compiling every module, used or not, is slow under emulation.
        system.path("/etc/pip.conf").write_text("[install]\ncompile = no\n")
        if (architecture, reported) == ("armhf", "aarch64"):
            source, library = Path(__file__).with_name("uname_aarch64.c"), "/usr/lib/uname.so"
            compiler = ("arm-linux-gnueabihf-gcc", "-shared", "-fPIC")
            subprocess.run([*compiler, source, "-o", system.path(library)], check=True)
            system.path("/etc/ld.so.preload").write_text(f"{library}\n")
        assert system.run("python3 -c 'import os; print(os.uname().machine)'").strip() == reported
        yield system


@pytest.fixture
def evening(launch, client, bluez, cable, home):
    def evening(system):
        """Plays by Bluetooth and serial. Gives the event loop's library and the player's advice."""
        program = (*system.enter, "/opt/boardd/bin/python", "-Pc", PATIENT_BOARDD)
        bluez.in_range[ADDRESS] = MODELS["granboard"]
        bluez.start()
        boards = {
            "lounge": {"driver": "granboard", **NO_FILTERS},
            "den": {"driver": "lines", "port": cable.plug().path, **NO_FILTERS},
        }
        daemon, lounge, den = launch(boards, program=program), *map(client.board, boards)
        lounge.connected()
        lounge.start(players=["Bo"], start=180)
        bluez.notify(ADDRESS, b"3.4@", b"3.4@", b"3.4@")
        lounge.state(phase="finished", winner=0)

        den.connected()
        den.start("count-up", ["Ann"], round_limit=40)
        random = Random(1)
        darts = [segment_at(*throw_at(DB, 25, random)) for _ in range(120)]
        cable.say(" ".join(darts))
        den.state(phase="finished")
        assert [hit["segment"] for hit in den.all("hit")] == darts

        stats = boardd(home, "stats", "Ann", "--json", "-c", daemon.config, program=program)
        assert stats.returncode == 0, stats.stderr
        advice, site = json.loads(stats.stdout)["advice"], Site(daemon)
        # Advice takes minutes here, so the page is only asked why there is none.
        if not advice["spread_mm"]:
            assert json.loads(site.ask("/api/advice?name=Ann", site.watch).body) == advice
        is_on_uvloop = "/uvloop/" in Path(f"/proc/{daemon.process.pid}/maps").read_text()
        assert daemon.stop() == 0
        assert "Traceback" not in daemon.log + stats.stderr
        return "uvloop" if is_on_uvloop else "asyncio", advice

    return evening


def test_a_64_bit_system_has_uvloop_and_advice(evening):
    with pi("arm64") as system:
        system.run_installer()
        loop, advice = evening(system)
    assert (loop, advice["aim"]["segment"]) == ("uvloop", "DB")


def test_a_32_bit_system_plays_without_them(evening):
    with pi("armhf") as system:
        system.run_installer()
        loop, advice = evening(system)
    assert (loop, "NumPy" in advice["reason"]) == ("asyncio", True)


def test_on_a_64_bit_kernel_it_installs_and_plays_though_they_are_there_and_broken(evening):
    with pi("armhf-on-64-bit-kernel") as system:
        system.run_installer()
        [packages] = system.path("/opt/boardd/lib").glob("*/site-packages")
        assert not [*packages.glob("numpy*"), *packages.glob("uvloop*")]
        system.run(
            "/opt/boardd/bin/pip install --only-binary :all: numpy uvloop"
            f" --platform manylinux_2_28_aarch64 --target /{packages.relative_to(system.root)}"
        )
        loop, advice = evening(system)
    assert (loop, "NumPy" in advice["reason"]) == ("asyncio", True)


@pytest.mark.parametrize(
    "demo",
    ["pipx install .; ~/.local/bin/boardd demo {}", "make demo ARGS='{}'"],
    ids=["pipx", "make"],
)
def test_on_a_64_bit_kernel_the_other_ways_of_installing_run_the_demo(demo):
    arguments = f"--once --interval 0 --game x01 --port {waiting.free_port()}"
    with pi("armhf-on-64-bit-kernel") as system:
        assert " won, so" in system.run(f"cd /src; {demo.format(arguments)}")
