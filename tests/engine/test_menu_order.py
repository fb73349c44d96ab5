"""Finding a game in the board's menu, among twenty."""

import pytest

from boardd.engine.menu.catalogue import COMMON_GAMES
from tests.engine.test_menu import seconds_to_start
from tests.rigs.menu import WithMenu, listed_games

TITLES = {game.name: game.title for game in listed_games()}
RARE = [name for name in TITLES if name not in COMMON_GAMES]


def after_playing(games):
    play = WithMenu(games[0], people=["Ann", "Bo", "Cy"])
    for game in games[1:]:
        play.do("start", game=game, players=["Ann", "Bo"])
    play.do("abort").wait(120)
    return play


def test_a_new_board_lists_the_common_games_first():
    play = WithMenu().live("BUTTON")
    assert [*play.choices][: len(COMMON_GAMES)] == [TITLES[name] for name in COMMON_GAMES]


def test_the_latest_games_come_first():
    play = after_playing(["shanghai", "cricket", "halve-it", "cricket"])
    play.live("BUTTON").choose("Another game")
    assert [*play.choices][:5] == ["Cricket", "Halve-It", "Shanghai", "X01", "Fight"]


@pytest.mark.parametrize("game", COMMON_GAMES)
def test_a_common_game_for_others_starts_in_15_seconds_after_an_evening_of_rare_ones(game):
    play = after_playing(RARE)
    labels = "Another game", TITLES[game], "Other players", "2 players", "Cy", "Bo", "Start"
    assert seconds_to_start(play, *labels) < 15
    assert (play.state["game"], play.each("name")) == (game, ["Cy", "Bo"])


@pytest.mark.parametrize("game", listed_games(), ids=lambda game: game.name)
def test_every_preset_can_be_reached(game):
    for label, options in [*game.presets.items()][1:]:
        play = WithMenu().live("BUTTON").choose(game.title, "2 players", label, "Start")
        play.wait(3)
        assert play.session.sheet.start.options == options
