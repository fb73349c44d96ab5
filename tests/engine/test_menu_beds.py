from itertools import combinations

from boardd.engine.menu.beds import Beds, SeenHit, beside
from boardd.engine.menu.page import BACK_NUMBER, Choice
from boardd.engine.menu.set_up_pages import FIRST_GAME_NUMBER, GAMES_ON_A_PAGE
from tests.rigs.menu import WithMenu

NUMBERS = *range(1, 21), 25


def test_the_fullest_page_keeps_every_choice_away_from_the_darts_wherever_they_are():
    numbers = [*range(FIRST_GAME_NUMBER, FIRST_GAME_NUMBER + GAMES_ON_A_PAGE), BACK_NUMBER]
    choices = [Choice(number, str(number), None) for number in numbers]
    for latest in combinations(NUMBERS, 3):
        for earlier in {*NUMBERS} - {*latest}:
            beds = Beds()
            for number in (earlier, *latest):
                beds.note(SeenHit(number, 0, None))
            places = beds.place(choices, 0)
            assert [*places.values()] == choices
            assert not {earlier, *latest}.union(*map(beside, latest)) & {*places}


def test_a_choice_moves_to_the_bull_when_every_other_safe_number_is_taken():
    play = WithMenu("count-up", round_limit=1).throw("T20 S5 S1 S20 S19 S7")
    play.live("+120 SO3 +4 SO2 +4 SO1 +4 SO6")
    assert play.page == "games"
    assert "the bull for more" in play.state["prompt"]
    assert play.live("+20 D10").chosen == ["Another game"]
    assert play.live("+4 SB").chosen == ["Another game", "More"]
