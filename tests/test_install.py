"""The package as users get it: outside the checkout, with nothing else installed."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.rigs.daemon import NO_FILTERS, ROOT, environment
from tests.rigs.docs import examples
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
@pytest.mark.parametrize("package", [wheel, git_url])
def test_demo_and_run_work_when_installed(package, source, home, launch, connect):
    run(sys.executable, "-m", "venv", "--without-pip", home / "env")
    pip = (sys.executable, "-m", "pip", "--python", home / "env/bin/python", "install")
    run(*pip, "--no-compile", "-c", ROOT / "tests/requirements.lock", package(source), cwd=home)
    shutil.rmtree(source)
    program, port = home / "env/bin/boardd", free_port()

    demo = (program, "demo", "--once", "--interval", "0", "--game", "x01", "--port", str(port))
    shown = run(*demo, cwd=home, env=environment(home, PATH=""))
    assert f"mosquitto_sub -h 127.0.0.1 -p {port}" in shown
    assert "The winner is" in shown

    launch(mqtt={"embedded_port": port}, program=[program], PATH="")
    den = connect(port).board("den")
    den.connected()
    den.start("cricket")


def test_the_guides_driver_installs_as_a_package_of_its_own(home, launch, client, cable):
    [code] = [text for text in examples("python") if "StarBoard" in text]
    [project] = [text for text in examples("toml") if "StarBoard" in text]
    assert len((code + project).splitlines()) < 40
    (home / "star").mkdir()
    (home / "star/star_board.py").write_text(code)
    (home / "star/pyproject.toml").write_text(project)
    pip = (sys.executable, "-m", "pip", "install", "--no-build-isolation", "--no-index")
    run(*pip, "--target", home / "site", home / "star")

    table = {"driver": "star", "port": cable.plug().path, **NO_FILTERS}
    launch({"den": table}, PYTHONPATH=str(home / "site"))
    until(lambda: cable.heard() == b"GO")
    client.board("den").connected()
    client.board("den").start()
    cable.send(b"20*3;NEXT;25*2;")
    assert client.board("den").scores(441, 451)
