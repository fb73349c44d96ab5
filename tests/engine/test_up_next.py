"""A called match at a board with a menu. Its `next` stands for the daemon's start of the match."""

import pytest

from boardd.protocol.commands import Next, Start
from boardd.protocol.state import UpNext
from tests.rigs.menu import WithMenu

FINAL = UpNext(competition="1", name="Cup", match=3, title="Final", sides=["Cy", "Di"])


class Called(WithMenu):
    def _give(self, command):
        match = Start(game="cricket", players=FINAL.sides)
        super()._give(match if isinstance(command, Next) else command)

    @property
    def has_started(self):
        return self.state["game"] == "cricket"


@pytest.fixture
def board():
    """The last match was won 20 s ago, with a dart that is still in the board."""
    board = Called("x01", start=50, out="straight")
    board.live("+5 DB +20")
    board.menu.up_next = FINAL
    return board


def test_the_prompt_calls_the_players_and_the_result_stays(board):
    how = "to start, press the board's button, or hit 3, 2, 1."
    assert board.state["prompt"] == f"Cup, Final: Cy against Di; {how}"
    assert (board.state["up_next"]["match"], board.state["winner"]) == (3, 0)


def test_one_press_starts_it(board):
    board.live("BUTTON +3")
    assert board.has_started


@pytest.mark.parametrize("pulls", ["DB", "S20 +2 S5 +2 S1"])
def test_pulling_darts_and_a_press_by_habit_start_nothing(board, pulls):
    board.live(f"{pulls} +4 BUTTON +1 BUTTON +8")
    assert (board.page, board.has_started) == ("match", False)
    board.live("BUTTON +3")
    assert board.has_started


def test_five_presses_still_take_back_the_winning_dart(board):
    board.live("BUTTON +0.6 " * 5 + "+5")
    assert (board.state["game"], board.state["phase"]) == ("x01", "throwing")
    assert "up_next" not in board.state


def test_a_board_with_no_button_starts_it_or_another_game(board):
    board.live("SO3 +1 SO2 +1 SO1")
    assert board.choose("Something else").page == "home"
    board.choose("Back", "Start").wait(15)
    assert board.has_started


def test_a_call_that_is_taken_back_stops_its_start(board):
    board.live("BUTTON +1")
    board.menu.up_next = None
    board.note(board.menu.close_for_a_call())
    board.wait(5)
    assert (board.page, board.has_started) == (None, False)
