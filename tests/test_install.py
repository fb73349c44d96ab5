"""The package as users get it: outside the checkout, with nothing else installed."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.rigs.daemon import NO_FILTERS, ROOT, boardd, environment
from tests.rigs.guide import CALLED_SHOT, guide_file, guide_project, install_from_guide
from tests.rigs.waiting import free_port, until

FOLDERS = ("boardd", "drivers", "engine", "protocol")


def run(*command, **more):
    result = subprocess.run(command, capture_output=True, text=True, **more)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture
def source(home):
    """A copy, so that building leaves nothing in the checkout."""
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "node_modules")
    return shutil.copytree(ROOT, home / "source", symlinks=True, ignore=unwanted)


def wheel(source):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=source)
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@localhost")
    for step in (("init",), ("add", "."), ("commit", "--no-gpg-sign", "-m", "All")):
        run(*git, *step, cwd=source)
    return f"git+{source.as_uri()}"


def test_the_wheel_has_every_file_under_the_one_name(source):
    expected = {
        f"boardd/{path.relative_to(source)}".replace("boardd/boardd/", "boardd/")
        for folder in FOLDERS
        for path in (source / folder).rglob("*")
        if path.is_file()
    }
    with zipfile.ZipFile(wheel(source)) as archive:
        assert {name for name in archive.namelist() if ".dist-info" not in name} == expected


@pytest.mark.timeout(600)
@pytest.mark.parametrize("package", [wheel, pytest.param(git_url, marks=pytest.mark.slow)])
def test_demo_and_run_work_when_installed(package, source, home, launch, connect):
    run(sys.executable, "-m", "venv", "--without-pip", home / "env")
    pip = (sys.executable, "-m", "pip", "--python", home / "env/bin/python", "install")
    run(*pip, "--no-compile", "-c", ROOT / "tests/requirements.lock", package(source), cwd=home)
    shutil.rmtree(source)
    program, port = home / "env/bin/boardd", free_port()

    demo = (program, "demo", "--once", "--interval", "0", "--game", "x01", "--port", str(port))
    shown = run(*demo, cwd=home, env=environment(home, PATH=""))
    assert f"mosquitto_sub -h 127.0.0.1 -p {port}" in shown
    assert " won, so" in shown

    launch(mqtt={"embedded_port": port}, program=[program], PATH="")
    den = connect(port).board("den")
    den.connected()
    den.start("cricket")


def test_the_guides_driver_installs_as_a_package_of_its_own(home, launch, client, cable):
    site = install_from_guide(home, "star_board", "star_board.py")
    assert len((guide_file("star_board.py") + guide_project("star_board")).splitlines()) < 40

    table = {"driver": "star", "port": cable.plug().path, **NO_FILTERS}
    launch({"den": table}, PYTHONPATH=site)
    until(lambda: cable.heard() == b"GO")
    client.board("den").connected()
    client.board("den").start()
    cable.send(b"20*3;NEXT;25*2;")
    assert client.board("den").scores(441, 451)


def test_the_guides_first_game_is_played_at_a_terminal(home, launch, client):
    site = install_from_guide(home, "first_bull", "first_bull.py")
    config = launch(PYTHONPATH=site).config
    client.board("den").connected()
    start = "play", "--config", config, "first-bull", "Ann", "Bo"
    played = boardd(home, *start, stdin="S1\nDB\n", PYTHONPATH=site)
    assert "Ann won" in played.stdout, played


def test_the_guides_whole_game_is_played_at_a_terminal_and_by_the_demo(home, launch, client):
    site = install_from_guide(home, *CALLED_SHOT)
    config = launch(PYTHONPATH=site).config
    client.board("den").connected()
    start = "play", "--config", config, "called-shot", "Ann", "Bo", "goal=100"
    played = boardd(home, *start, stdin="nominate 19\nT19 T20 T19\n", PYTHONPATH=site)
    assert "Ann won" in played.stdout, played
    demo = "demo", "--once", "--interval", 0, "--game", "called-shot", "--port", free_port()
    assert " won, so" in boardd(home, *demo, PYTHONPATH=site).stdout
