"""`make pictures`: the manual's pictures of the page, into the folder given."""

import sys
from pathlib import Path

from boardd.drivers.codes import meaning_of
from tests.page.competition_scenes import CUP, view_of
from tests.page.scenes import SHORT_NAMES, TOSS, Stage
from tests.page.screenshots import browser_and_daemon
from tests.rigs.browser import PHONE, Screen
from tests.rigs.menu import WithMenu

SMALL_TV = {"viewport": {"width": 960, "height": 540}}
CRICKET = "T20 S20 S19 D20 S19 T19 T18 S17 MISS S19 S20 D18 D17 S16"
# Each game's number of players, its options and its darts.
GAMES = {
    "x01": (
        2,
        {"start": 301, "out": "double", "legs": 3},
        "T20 S20 S5 S20 T1 S20 S20 S19 S20 T19 S7 S19 T20",
    ),
    "fight": (4, {}, "D4 S10 S5 T6 S3 S13 S3 D3 S15 S10"),
    "gg": (3, {}, "SI20 SB SI1 SI18 SI5"),
    "football": (2, {}, f"{TOSS} S5 S20 S3"),
    "cricket": (2, {}, CRICKET),
}


def play(board, game, players, options, darts):
    board.do("start", game=game, players=SHORT_NAMES[:players], options=options, seed=1)
    for dart in darts.split():
        board.do("next") if dart == "next" else board.throw(dart)


def draw_games(browser, daemon, board, folder):
    """Each screen opens after the darts, so that no passing notice covers it."""
    control, watch = daemon.links()
    for game, setup in GAMES.items():
        play(board, game, *setup)
        tv = Screen(browser, watch, **SMALL_TV).connected()
        tv.page.screenshot(path=folder / f"{game}-tv.png")
    phone = Screen(browser, control, **PHONE).connected()
    phone.page.screenshot(path=folder / "cricket-phone.png")
    phone.press("Menu", "New game")
    phone.shows("More games")
    phone.page.screenshot(path=folder / "new-game-phone.png")

    play(board, "x01", *GAMES["x01"])
    strip = Screen(browser, watch.replace("#", "strip#"), **SMALL_TV)
    strip.shows("Ann")
    strip.page.screenshot(
        path=folder / "strip.png", clip={"x": 160, "y": 460, "width": 640, "height": 80}
    )


def draw_staged(browser, daemon, folder):
    """The engine makes these states, as a menu needs a board and a bracket needs an evening."""
    board = WithMenu()
    board.signal(meaning_of("BUTTON"))
    for name, view, news in (
        ("menu", "", {"state": board.state}),
        (
            "bracket",
            "&view=bracket",
            {"competitions": {CUP: view_of("single-elimination", 8, 2, 0.6)}},
        ),
    ):
        tv = Stage(browser, daemon, "tv", view)
        tv.page.set_viewport_size(SMALL_TV["viewport"])
        tv.show(**news)
        tv.page.screenshot(path=folder / f"{name}-tv.png")


def main(folder):
    with browser_and_daemon() as (browser, daemon, board):
        draw_games(browser, daemon, board, folder)
        draw_staged(browser, daemon, folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
