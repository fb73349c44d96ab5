import re
import subprocess
from urllib.parse import urlsplit

from tests.rigs.daemon import boardd, configure, environment
from tests.rigs.own_broker import launcher
from tests.rigs.site import Site
from tests.rigs.waiting import free_port, until


class Printed:
    """Stands for a daemon, so that a `Site` uses the links that were printed."""

    def __init__(self, text):
        self.every_link = lambda: re.findall(r"http://\S+", text)
        self.web_port = urlsplit(self.every_link()[0]).port


def start_demo(home, cleanup):
    how = launcher(default_ports=[free_port()])
    *python, code = how["program"]
    code = f"from boardd.config import config\nconfig.WEB_PORT = {free_port()}\n{code}"
    with (home / "shown").open("w") as shown:
        demo = subprocess.Popen(
            [*python, code, "demo"], stdout=shown, env=environment(home, TMPDIR=str(home))
        )
    cleanup.callback(demo.wait)
    cleanup.callback(demo.terminate)
    until(lambda: "Red" in (home / "shown").read_text().partition("watch --url")[2])
    return demo


def test_during_a_demo_the_links_are_the_demos_and_afterwards_it_says_that_none_work(home, cleanup):
    config = configure(home, {"embedded_port": free_port()}, {})

    def pair(*more):
        return boardd(home, "pair", "-c", config, *more, TMPDIR=str(home)).stdout

    demo = start_demo(home, cleanup)
    site = Site(Printed(shown := pair()))
    assert "the demo" in shown
    undo = {"type": "undo"}
    assert site.ask("/api/boards/demo/command", site.watch, undo).status == 403
    assert site.ask("/api/boards/demo/command", site.control, {"type": "darts"}).status == 200
    assert not (home / "data").exists()

    assert "do not work yet" in pair("--revoke")
    assert pair() == shown
    demo.kill()
    demo.wait()
    assert "do not work yet" in (later := pair())
    assert site.control not in later


def test_a_daemon_that_serves_its_page_comes_before_a_demo(home, cleanup, launch):
    start_demo(home, cleanup)
    daemon = launch()
    daemon.logged("the page is on")
    shown = boardd(home, "pair", "-c", daemon.config, TMPDIR=str(home)).stdout
    assert "do not work" not in shown
    site = Site(Printed(shown))
    assert site.command({"type": "start", "game": "x01", "players": ["Ann"]})[0] == 200
