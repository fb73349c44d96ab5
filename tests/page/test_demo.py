import re
import subprocess

from tests.rigs.browser import TV
from tests.rigs.daemon import BOARDD, environment
from tests.rigs.waiting import free_port, is_listening, until


def test_a_person_can_take_over_the_demo_and_play_its_arm(home, screen, cleanup):
    command = [BOARDD, "demo", "--port", str(free_port()), "--interval", "0.05"]
    with (home / "shown").open("w") as shown:
        demo = subprocess.Popen(command, stdout=shown, env=environment(home))
    cleanup.callback(demo.wait)
    cleanup.callback(demo.terminate)
    [link] = until(lambda: re.findall(r"http://\S+", (home / "shown").read_text()))
    until(lambda: is_listening(int(re.search(r":(\d+)/", link)[1])))
    until(lambda: "round 1" in (home / "shown").read_text())
    assert re.search(r"(\S+), round 1", (home / "shown").read_text())[1] == "x01"
    laptop = screen(link, TV)
    laptop.press("Menu", "New game", "More games", "Count-Up", "Remove Red")
    laptop.page.get_by_label("Name", exact=True).fill("Ann")
    laptop.press("Start")
    laptop.shows("Ann", ".is-ready .prompt b")
    laptop.throw("T20 T20 T20")
    laptop.shows("Round 2")
    laptop.shows("180", ".row.side-1")
