"""The board's menu, worked by hand."""

import pytest

from boardd.cli.play.scoreboard import console, scoreboard
from boardd.engine.menu.beds import Beds, SeenHit
from boardd.engine.menu.page import Choice
from boardd.protocol.errors import Refusal
from boardd.protocol.geometry import CLOCKWISE
from tests.rigs.menu import WithMenu, listed_games

PEOPLE = ["Ann", "Bo", "Cy"]
TAP_3_2_1 = "+6 S3 +0.6 S2 +0.6 S1"
FIVE_PRESSES = "BUTTON" + " +0.7 BUTTON" * 4


def just_won():
    return WithMenu("x01", people=PEOPLE, start=60).live("T20")


def long_after_a_win():
    play = just_won()
    play.wait(120)
    return play


def seconds_to_start(play, *labels):
    """From the first press, at 1.5 s for each further input."""
    game_id, began = play.session.game_id, play.now
    play.live("+0 BUTTON").choose(*labels)
    while play.session.game_id == game_id and play.now < began + 60:
        play.wait(0.1)
    return play.now - began


def test_the_prompts_between_games_say_how_to_start_from_the_board():
    how = "press the board's button, or hit 3, 2, 1."
    assert WithMenu().state["prompt"] == f"To start a game, {how}"
    assert just_won().state["prompt"] == f"Ann won; to play on, {how}"


def test_the_same_game_again_takes_two_presses_and_the_other_side_begins():
    play = just_won().live("+3 BUTTON +0.6 T20")
    assert play.page == "wait"
    play.live("+6 BUTTON").wait(3)
    assert (play.phase, play.scores, play.up, play.page) == ("throwing", [60, 60], "Bo", None)


@pytest.mark.parametrize(
    ("labels", "game", "names"),
    [
        (("Another game", "Cricket"), "cricket", "Ann Bo"),
        (("Another game", "Halve-It"), "halve-it", "Ann Bo"),
        (("Another game", "X01", "501 double out"), "x01", "Ann Bo"),
        (("A bot", "An expert"), "x01", "Ann Bo Bot"),
        (("Another game", "Football", "A bot", "A beginner"), "football", "Ann Bot"),
        (("Another game", "Fight", "Other players", "2 players", "Cy", "Bo"), "fight", "Cy Bo"),
        (
            ("Another game", "Cricket", "Other players", "3 players", "Cy", "Guests"),
            "cricket",
            "Cy Player 2 Player 3",
        ),
    ],
)
def test_a_common_game_takes_at_most_eight_inputs_and_under_15_seconds(labels, game, names):
    play = long_after_a_win()
    assert seconds_to_start(play, *labels, "Start") < 15
    assert 1 + play.inputs <= 8
    assert (play.state["game"], " ".join(play.each("name"))) == (game, names)


@pytest.mark.parametrize("players", ["1 player", "2 players"])
@pytest.mark.parametrize("game", listed_games(), ids=lambda game: game.name)
def test_a_new_board_starts_every_game_on_the_board_in_five_inputs(game, players):
    play = WithMenu()
    assert seconds_to_start(play, game.title, players, "Start") < 15
    assert 1 + play.inputs <= 5
    assert (play.session.sheet.start.game, play.phase) == (game.name, "throwing")
    assert play.state["options"].get("input") != "entered"
    assert not any(player.has_career for player in play.session.last_start.players)


def test_a_recent_set_up_is_one_choice_away_and_keeps_its_options():
    play = WithMenu("cricket", players=3, variant="cut-throat")
    play.do("start", game="x01", players=["Di"], options={"start": 60}).throw("T20").wait(120)
    play.live("BUTTON").choose("Cricket (Cut-throat) for Ann, Bo and Cy", "Start").wait(3)
    assert (play.state["options"]["variant"], play.each("name")) == ("cut-throat", PEOPLE)


def test_the_prompt_and_the_zones_give_every_choice():
    state = long_after_a_win().live("BUTTON").state
    assert state["prompt"] == (
        "X01 for Ann and Bo: press the button to play again, or hit 6 for another game, "
        "7 for other players, 8 for a bot or 9 to close."
    )
    assert [(zone["label"], zone["segments"]) for zone in state["zones"]] == [
        (each["label"], [f"{ring}{each['number']}" for ring in "SDT"])
        for each in state["menu"]["choices"]
    ]


def test_back_undoes_a_choice_and_stops_a_game_from_starting():
    play = long_after_a_win().live("BUTTON").choose("A bot", "An expert", "Start", "Back")
    play.wait(10)
    assert (play.phase, play.page) == ("finished", "ready")
    assert play.choose("Back", "Back").page == "home"
    assert play.choose("Close").page is None


def test_the_menu_closes_by_itself_and_leaves_the_win_to_be_undone():
    play = just_won()
    won = play.position
    play.live("+3 BUTTON").wait(7)
    play.choose("Another game", "Cricket").wait(46)
    assert play.position == won
    assert play.do("undo").scores == [60, 60]


@pytest.mark.parametrize("before", ["+3", "+120", "+3 BUTTON +8", "+120 BUTTON +3 S7 +3"])
def test_five_presses_take_back_the_winning_dart_whatever_the_menu_shows(before):
    play = just_won().live(f"{before} {FIVE_PRESSES}")
    play.wait(10)
    assert (play.phase, play.scores, play.page) == ("throwing", [60, 60], None)
    assert len(play.of_type("started")) == 1


@pytest.mark.parametrize("way_back", ["undo", f"+3 {FIVE_PRESSES}", f"+30 {FIVE_PRESSES}"])
def test_a_game_that_began_by_accident_is_taken_back_to_the_finished_one(way_back):
    play = long_after_a_win().live("BUTTON BUTTON")
    play.wait(3)
    assert play.phase == "throwing"
    assert (play.live(way_back).phase, play.winner) == ("finished", 0)
    assert play.restored().match.ranks == [1, 2]
    play.live(f"+9 {FIVE_PRESSES}")
    assert (play.phase, play.state["game_id"]) == ("throwing", 1)


def test_five_presses_in_the_new_game_take_back_only_its_own_dart():
    play = long_after_a_win().live(f"BUTTON BUTTON +8 S20 +4 {FIVE_PRESSES}")
    assert (play.phase, play.scores, play.up) == ("throwing", [60, 60], "Bo")


def test_the_referee_still_revises_a_win_and_that_closes_the_menu():
    play = WithMenu("x01", start=45).live("S20 S5 +3.5 S20")
    assert play.phase == "finished"
    play.live("+0.5 S5 +0.6 BUTTON +6 S19 S3 S7")
    assert play.said[0] == "That 20 was a pull."
    assert (play.scores, play.page) == ([20, 16], None)


def test_a_command_that_was_chosen_before_the_menu_opened_is_not_stale():
    play = long_after_a_win()
    seq = play.state["seq"]
    play.live("BUTTON").choose("Another game")
    assert play.state["seq"] > seq
    assert play.do("undo", if_seq=seq).page is None
    with pytest.raises(Refusal, match="moved on"):
        play.do("redo", if_seq=seq)
    assert [event["seq"] for event in play.events] == list(range(1, len(play.events) + 1))


def test_a_set_up_that_is_refused_says_why_and_can_be_mended():
    play = WithMenu("fight", people=PEOPLE, numbers=[20, 19])
    play.do("abort").wait(120)
    play.live("BUTTON").choose("A bot", "A beginner", "Start").wait(3)
    assert play.state["prompt"].startswith("Give 3 different numbers, one for each side: hit ")
    play.choose("Back", "A bot", "No bot", "Start").wait(3)
    assert play.each("name") == ["Ann", "Bo"]


def test_idle_darts_are_a_free_throw_that_costs_no_write_but_the_one_that_clears_it():
    play = WithMenu().live("T20 S5 D1")
    assert play.state["free_throw"] == {"darts": ["T20", "S5", "D1"], "total": 67}
    play.live("+3 T20 +8 DB")
    assert play.state["free_throw"] == {"darts": ["DB"], "total": 50}
    assert len(play.rows) == 5
    play.wait(3600)
    assert "free_throw" not in play.state
    assert len(play.rows) == 6


@pytest.mark.parametrize("way_in", [TAP_3_2_1, "S3 +4 T2 +4 D1"])
def test_a_board_with_no_button_gets_in_by_3_2_1_and_through_by_the_bull(way_in):
    play = long_after_a_win().live(way_in)
    assert play.state["menu"]["button"] is None
    assert "hit the bull to play again" in play.state["prompt"]
    play.choose("Another game", "Cricket", "Start").wait(11)
    assert play.state["game"] == "cricket"


def test_pulling_darts_from_3_2_and_1_is_not_the_way_in():
    assert WithMenu().live("S1 S2 S3 +3 S3 +0.5 S2 +0.5 S1").page is None


def test_no_choice_is_on_or_beside_a_number_that_was_just_hit():
    choices = [Choice(number, str(number), None) for number in range(1, 10)]
    for place, number in enumerate(CLOCKWISE):
        beds = Beds()
        beds.note(SeenHit(number, 0, None))
        places = beds.place(choices, 5)
        assert [*places.values()] == choices
        assert not {CLOCKWISE[(place + step) % 20] for step in (-1, 0, 1)} & {*places}


def on_the_last_down():
    return WithMenu("football", first=0).live("+5 BUTTON +3 BUTTON +3 BUTTON")


def test_a_punt_is_declared_from_the_board_and_the_way_in_scores_nothing():
    play = on_the_last_down()
    assert play.state["prompt"].endswith("or choose a punt; to choose, tap 3, 2, 1 on the board.")
    before = play.sheet(), play.detail
    play.live(TAP_3_2_1)
    assert (play.sheet(), play.detail) == before
    play.choose("Punt", "Confirm").wait(0.1)
    assert (play.detail["play"], play.page) == ("punt", None)
    assert play.restored().match.game.play == "punt"
    assert (play.do("undo").sheet(), play.detail) == before


@pytest.mark.parametrize("back_to_the_line", [2.5, 5, 12])
def test_a_double_tap_on_confirm_is_no_miss_and_the_next_dart_is_the_kick(back_to_the_line):
    play = WithMenu("football", first=0).live(f"+5 S7 S7 S19 {TAP_3_2_1}").choose("Punt")
    play.live("BUTTON +0.6 BUTTON")
    assert (play.sheet(), play.detail["play"]) == ("Ann: S7 S7 S19", "punt")
    assert play.live(f"+{back_to_the_line} S20").sheet() == "Ann: S7 S7 S19 S20"


def test_the_referee_learns_nothing_from_fingers_on_the_menu():
    play = long_after_a_win().live("BUTTON")
    learned = play.referee.home.judge.habits.shared()
    play.choose("Another game", "Cricket", "A bot", "An expert", "Start").wait(3)
    assert play.state["game"] == "cricket"
    assert play.referee.home.judge.habits.shared() == learned


def test_the_other_room_declares_through_the_same_menu_and_this_one_cannot_work_it():
    play = WithMenu("football", [{"name": "Ann", "board": "shed"}, "Bo"], first=0)
    play.throw("MISS MISS MISS").live("+6 >S3 +0.6 >S2 +0.6 >S1")
    assert play.live(f"S{play.choices['Punt']}").page == "actions"
    play.choose("Punt", "Confirm", board="shed").wait(0.1)
    assert play.detail["play"] == "punt"


def test_a_timeout_and_two_points_are_declared_too():
    play = WithMenu("football", first=0).live("+5 S5")
    play.live(TAP_3_2_1).choose("Timeout", "Bo", "Confirm").wait(0.1)
    assert play.state["recap"].startswith("Bo called a timeout")
    play.throw("DB").live(TAP_3_2_1).choose("Two point", "Confirm").wait(0.1)
    assert play.detail["play"] == "two_point"


def test_a_power_up_is_used_on_a_chosen_dart_and_the_button_still_locks():
    play = WithMenu("gg").throw("S20 MISS S20 S20 S20 MISS")
    play.live(TAP_3_2_1).choose("Use", "Dart 6 (miss)", "Confirm").wait(0.1)
    assert play.of_type("action")[-1]["parameters"] == {"power_up": "rethrow", "dart": 6}
    play.throw("S20").live("+4 BUTTON")
    assert play.of_type("action")[-1]["name"] == "lock"


def test_darts_that_are_thrown_at_3_2_and_1_in_a_game_score():
    play = WithMenu("x01").live("S3 S2 S1")
    assert (play.scores, play.page) == ([495, 501], None)


def test_a_dart_that_chooses_nothing_in_a_game_can_still_be_counted():
    play = WithMenu("x01").live(f"{TAP_3_2_1} +5 T20 BUTTON")
    assert (play.scores, play.page) == ([501, 501], None)
    assert play.do("count").scores == [441, 501]


def test_a_game_that_was_left_on_the_board_gives_way_to_a_new_one_and_is_kept():
    play = WithMenu("x01").live(f"T20 {TAP_3_2_1}")
    play.choose("A new game", "Another game", "Cricket", "Start").wait(3)
    assert play.state["game"] == "cricket"
    assert play.do("undo").scores == [441, 501]


def test_a_guest_is_stored_and_shown_as_one():
    play = WithMenu("x01", [{"name": "Player 1", "guest": True}, "Bo"])
    assert play.state["guests"] == ["Player 1"]
    assert [player.guest for player in play.restored().start.players] == [True, False]


def test_the_terminal_shows_the_menu_and_a_free_throw():
    def drawn(play):
        with console.capture() as captured:
            console.print(scoreboard(play.state))
        return " ".join(captured.get().replace("│", " ").split())

    assert "Free throw: T20 S5 = 65" in drawn(WithMenu().live("T20 S5"))
    menu = drawn(long_after_a_win().live("BUTTON"))
    assert "X01 for Ann and Bo button Play again 6 Another game 7 Other players" in menu
