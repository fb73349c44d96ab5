"""`make screenshots`: a contact sheet for each game and screen, into the folder given.

Further arguments keep to those games, `wall`, `competitions` or `records`.
Flaws in the layout are printed.
"""

import sys
import tempfile
from base64 import b64encode
from contextlib import contextmanager
from html import escape
from pathlib import Path
from random import Random
from typing import get_args

from boardd.drivers.families.simulator import next_signal
from boardd.plugins import GAMES, STARTABLE
from boardd.protocol.competition import Format
from boardd.protocol.signals import Hit
from boardd.protocol.state import State
from tests.page.competition_scenes import CUP, tv_pages, views_of
from tests.page.scenes import DEVICES, SHORT_NAMES, Stage, medley_scenes, scenes_of, walls
from tests.rigs.broker import Mosquitto
from tests.rigs.browser import Screen, chromium
from tests.rigs.client import Client
from tests.rigs.daemon import Daemon

SHEET_WIDTH = 2000
COLUMNS = {"phone": 8, "sideways": 4, "tv": 4}
# What follows the link, and what shows that it is drawn.
RECORDS = {"records": ("&view=records", "table"), "player": ("&view=records&player=Ann", ".route")}


def save_sheet(browser, path, shots, columns):
    figures = "".join(
        f"<div>{escape(title)}<img width=100% src='data:image/jpeg;base64,{shot}'></div>"
        for title, shot in shots.items()
    )
    page = browser.new_page(viewport={"width": SHEET_WIDTH, "height": 100})
    style = f"display: grid; grid-template-columns: repeat({columns}, 1fr); gap: 6px"
    page.set_content(f"<body style='{style}; font: 12px sans-serif'>{figures}")
    page.screenshot(path=path, full_page=True)
    page.close()


def shoot(stage, title):
    for flaw in [*stage.flaws(), *stage.complaints]:
        print(f"{title}, at {stage.page.viewport_size['width']}: {flaw}")
    stage.complaints.clear()
    return b64encode(stage.page.screenshot(type="jpeg")).decode()


def draw_games(browser, daemon, folder, games):
    scenes = {game: medley_scenes() if game == "medley" else scenes_of(game) for game in games}
    for device, columns in COLUMNS.items():
        stage = Stage(browser, daemon, device)
        for game in games:
            shots = {}
            for title, state in scenes[game].items():
                stage.show(state=state)
                shots[title] = shoot(stage, title)
            save_sheet(browser, f"{folder}/{game}-{device}.png", shots, columns)
        stage.page.context.close()


def draw_walls(browser, daemon, folder):
    stage, shots = Stage(browser, daemon, "tv", "&view=wall"), {}
    states = [state for game in GAMES for state in scenes_of(game).values()]
    for title, shown in walls(states).items():
        stage.show_wall(shown)
        shots[title] = shoot(stage, title)
    save_sheet(browser, f"{folder}/wall.png", shots, 2)


def draw_competitions(browser, daemon, folder):
    tv = Stage(browser, daemon, "tv", "&view=bracket")
    phone = Stage(browser, daemon, "phone", f"&view=competitions&competition={CUP}")
    for kind in get_args(Format):
        on_tv, on_phone = {}, {}
        for title, view in views_of(kind).items():
            for page in tv_pages(tv, view):
                on_tv[f"{title}, page {page}"] = shoot(tv, f"{kind}, {title}")
            phone.show(competitions={CUP: view})
            for section in phone.page.locator(".contest > nav button").all()[:2]:
                section.click()
                on_phone[f"{title}, {section.inner_text()}"] = shoot(phone, f"{kind}, {title}")
        save_sheet(browser, f"{folder}/{kind}-tv.png", on_tv, COLUMNS["tv"])
        save_sheet(browser, f"{folder}/{kind}-phone.png", on_phone, COLUMNS["phone"])


def play_an_evening(board):
    for seed in range(12):
        game, random = "x01" if seed % 3 else "cricket", Random(seed)
        board.do("start", game=game, players=SHORT_NAMES[: 2 + seed % 2])
        while signal := next_signal(State.model_validate(board.latest("state")), 22, random):
            if isinstance(signal, Hit):
                board.do("dart", segment=signal.segment, x=signal.x, y=signal.y)
            else:
                board.do("next")


def draw_records(browser, daemon, folder):
    for name, (address, awaited) in RECORDS.items():
        for device, settings in DEVICES.items():
            page = Screen(browser, daemon.links()[0] + address, **settings).page
            page.wait_for_selector(awaited)
            page.screenshot(path=f"{folder}/{name}-{device}.png", full_page=True)
            page.context.close()


@contextmanager
def browser_and_daemon():
    """Yield a browser, a daemon, and the topics of its board."""
    with tempfile.TemporaryDirectory() as home, Mosquitto(Path(home)) as broker, chromium() as web:
        daemon = Daemon(Path(home), {"url": broker.url}, {"Lounge": {"driver": "manual"}}).start()
        try:
            board = Client(broker.port).board("Lounge")
            board.connected()
            yield web, daemon, board
        finally:
            daemon.kill()


def main(folder, *wanted):
    wanted = wanted or [*STARTABLE, "wall", "competitions", "records"]
    with browser_and_daemon() as (web, daemon, board):
        draw_games(web, daemon, folder, [name for name in wanted if name in STARTABLE])
        if "wall" in wanted:
            draw_walls(web, daemon, folder)
        if "competitions" in wanted:
            draw_competitions(web, daemon, folder)
        if "records" in wanted:
            play_an_evening(board)
            draw_records(web, daemon, folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
