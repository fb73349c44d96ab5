from itertools import combinations

from boardd.engine.menu.beds import Beds, SeenHit
from boardd.engine.menu.page import BACK_NUMBER, Choice
from boardd.engine.menu.set_up_pages import FIRST_GAME_NUMBER, GAMES_ON_A_PAGE


def test_a_full_page_of_games_keeps_every_choice_wherever_the_darts_are():
    numbers = [*range(FIRST_GAME_NUMBER, FIRST_GAME_NUMBER + GAMES_ON_A_PAGE), BACK_NUMBER]
    choices = [Choice(number, str(number), None) for number in numbers]
    for darts in combinations(range(1, 21), 4):
        beds = Beds()
        for number in darts:
            beds.note(SeenHit(number, 0, None))
        assert [*beds.place(choices, 0).values()] == choices
