"""Matches of unlike legs."""

from importlib import import_module

import pytest

from boardd.engine.medley import Medley
from boardd.plugins import GAMES
from boardd.protocol.errors import Refusal
from tests.rigs.menu import WithMenu
from tests.rigs.play import DOUBLES, Play

CLOSE_ALL = "T20 T19 T18 MISS MISS MISS T17 T16 T15 MISS MISS MISS DB SB"
FORTY = {"game": "x01", "options": {"start": 40}}
ONE_ROUND = {"game": "count-up", "options": {"round_limit": 1}}


def medley(*games, players=2, **options):
    return Play("medley", players, games=list(games), **options)


def standing(play):
    return [(leg["game"], leg["winner"]) for leg in play.state["medley"]["legs"]]


def at_the_choice(players=2):
    return medley("choice", FORTY, "cricket", players=players)


def test_the_bar_medley_from_its_cork_to_its_choice():
    play = medley(FORTY, {"game": "cricket"}, "choice", starts="loser", cork=True)
    assert (play.state["game"], play.state["options"]["start"]) == ("x01", 40)
    play.throw("SB DB D20")
    assert play.state["recap"].endswith("so the leg goes to Bo, and Cricket is next.")
    assert (play.state["game"], play.up) == ("x01", "Ann")
    assert (play.throw("next").state["game"], play.state["leg"]) == ("cricket", 2)
    assert standing(play.throw(CLOSE_ALL)) == [("x01", 1), ("cricket", 0), (None, None)]
    play.throw("DB SB")
    assert play.state["prompt"] == (
        "Bo, press the button for the first throw, or choose 40 or Cricket."
    )
    play.act("choose_game", game="X01")
    assert play.state["recap"] == "Bo chose 40, and Ann throws first."
    assert play.throw("S20 S20").winner == 0
    assert standing(play) == [("x01", 1), ("cricket", 0), ("x01", 0)]
    assert (play.each("legs"), play.state["medley"]["played"]) == ([2, 1], 3)
    # Only the darts of the two legs of X01 are in these.
    assert play.each("ppd") == [20, 40]
    assert [each["game"] for each in play.of_type("leg_started")] == ["x01", "cricket", "x01"]


def test_the_button_takes_the_first_throw_and_then_the_first_game():
    play = at_the_choice()
    assert play.cannot("choose_game", game="x01") == "the cork comes first"
    play.throw("DB SB next")
    assert play.state["prompt"] == "Bo, press the button for 40, or choose Cricket."
    assert play.cannot("throw_first") == "only the game is left to choose"
    assert "'gg'" in play.cannot("choose_game", game="gg")
    assert (play.throw("next").state["game"], play.up) == ("x01", "Ann")
    assert play.throw("undo").act("choose_game", game="cricket").state["game"] == "cricket"


def test_of_three_sides_the_second_in_the_cork_is_the_opponent():
    assert at_the_choice(3).throw("DB T1 SB next").up == "Cy"
    assert at_the_choice(3).throw("DB T1 SB").act("choose_game", game="x01").up == "Cy"
    assert at_the_choice(3).throw("DB T1 SB").do("leave", player="Ann").up == "Cy"


def test_a_side_alone_only_chooses_and_plays_every_leg():
    play = medley(FORTY, FORTY, "choice", ONE_ROUND, players=1).throw("D20 D20 next")
    assert play.state["prompt"] == "Ann, press the button for 40, or choose Count-Up."
    assert play.throw("next D20 S1 S1 S1").each("legs") == [4]


def test_a_game_with_other_options_is_another_choice_and_one_game_is_none():
    play = medley("choice", FORTY, "x01", FORTY).throw("DB SB")
    offered = play.state["actions"][-1]["parameters"]["properties"]["game"]["help"]
    assert offered == {"x01": "Play 40.", "x01-3": "Play 501."}
    assert play.act("choose_game", game="x01-3").scores == [501, 501]
    assert medley("choice", FORTY).throw("SB DB D20").each("legs") == [0, 1]


def test_it_ends_when_nobody_can_be_caught_unless_every_leg_is_played():
    two_to_ann = "D20 MISS next D20"
    assert medley(FORTY, FORTY, FORTY).throw(two_to_ann).winner == 0
    play = medley(FORTY, FORTY, FORTY, play_all=True, cork_decider=True).throw(two_to_ann)
    assert (play.throw("MISS next D20").winner, play.each("legs")) == (0, [2, 1])
    assert play.state["recap"].endswith("so the leg goes to Bo, and Ann wins the match.")


def test_level_legs_make_a_draw():
    play = medley(FORTY, FORTY).throw("D20 D20")
    assert (play.phase, play.winner, play.each("rank")) == ("finished", None, [1, 1])
    assert play.state["recap"].endswith("so the leg goes to Bo, and the match is drawn.")


def test_a_leg_may_have_its_own_cork_at_the_limit():
    limited = {"game": "x01", "options": {"round_limit": 1, "cork_at_limit": "always"}}
    play = medley(limited, ONE_ROUND, ONE_ROUND).throw("T20 next S1 next SB DB")
    assert standing(play.throw("S1 next S1 next"))[:2] == [("x01", 1), ("count-up", None)]
    assert play.restored().match.legs_won == [0, 1]


@pytest.mark.parametrize(
    ("second", "field", "words"),
    [
        ("criket", "options.games.1.game", "'cricket'"),
        ("medley", "options.games.1.game", "'medley'"),
        ({"game": "x01", "options": {"start": 0}}, "options.games.1.options.start", "at least 1"),
        ({"game": "x01", "options": {"Legs": 2}}, "options.games.1.options.legs", "the medley"),
        ({"game": "x01", "options": {"freeze": True}}, "options.games.1.options.freeze", "teams"),
        ({"game": "x01", "handicaps": [1]}, "options.games.1.handicaps", "give 3 handicaps"),
        ({"game": "gg", "handicaps": [1, 0, 0]}, "options.games.1.handicaps", "no handicaps"),
        ("football", "players", "is for 2 sides, not 3"),
    ],
)
def test_a_fault_in_any_leg_refuses_the_start_and_names_the_leg(second, field, words):
    with pytest.raises(Refusal, match=f"^in leg 2, .*{words}") as refusal:
        medley("x01", second, players=3)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"games": []}, "cannot be empty"),
        ({"games": ["choice"]}, "name at least one game"),
        ({"games": ["x01"] * 16}, "at most 15"),
        ({"games": ["x01", 5]}, "in leg 2, unknown game '5'"),
        ({"games": ["x01", None]}, "the 2nd game"),
        ({"legs": 3}, "'legs'"),
        (
            {
                "games": ["x01", {"game": "gg", "options": {"input": "entered"}}],
                "players": ["Ann", {"name": "Bot", "bot": 5}],
            },
            "a bot needs a board",
        ),
        ({"games": ["gg"], "players": ["Ann", {"name": "Bo", "handicap": 5}]}, "no game of this"),
    ],
)
def test_a_medley_that_cannot_be_played_is_refused(options, words):
    with pytest.raises(Refusal, match=words):
        Play("medley", **options)


def test_each_leg_has_its_own_games_handicaps():
    players = ["Ann", {"name": "Bo", "handicap": 10}]
    cricket = {"game": "cricket", "handicaps": [2, 0]}
    play = medley(FORTY, ONE_ROUND, cricket, players=players, play_all=True)
    assert play.scores == [40, 30]
    assert "handicap" not in play.throw("D20 S1").state["sides"][1]
    play.throw("next next next")
    assert [side.get("handicap") for side in play.state["sides"]] == [2, None]
    play.do("join", player="Cy")
    assert [side.get("handicap") for side in play.state["sides"]] == [2, None, None]
    assert play.do("rematch").scores == [40, 30, 40]


def test_nobody_comes_or_goes_if_a_later_leg_could_not_be_played():
    assert "room for 2 sides" in medley(FORTY, "football").refused("join", player="Cy")
    frozen = {"game": "x01", "options": {"freeze": True}}
    assert "freeze rule" in medley(FORTY, frozen, players=DOUBLES).refused("leave", player="Cy")


def test_a_joiner_gets_a_number_in_a_later_fight():
    fight = {"game": "fight", "options": {"numbers": [1, 2]}}
    play = medley(FORTY, fight).throw("D20").do("join", player="Cy").throw("next")
    assert len(set(play.each("number"))) == 3
    assert len(play.do("rematch").scores) == 3


def test_actions_of_one_name_in_two_games_are_restored_as_their_own():
    popdarts = {"game": "popdarts", "options": {"input": "entered", "format": "apl"}}
    football = {"game": "football", "options": {"input": "entered"}}
    play = medley(popdarts, football).act("timeout", side=0)
    play.do("concede", player="Ann", what="leg")
    # No button can be pressed in an entered game, so the next leg is shown at once.
    assert (play.state["game"], play.state["options"]["clock"]) == ("football", 9)
    play.act("target", kind="miss").do("undo").do("undo").do("redo").do("redo")
    assert play.restored().match.game.detail() == play.session.sheet.match.game.detail()


def test_a_repair_that_changes_a_legs_winner_changes_the_medley():
    play = medley(ONE_ROUND, FORTY, FORTY).throw("S5 next S1 next D20")
    assert play.do("correct", dart=4, segment="T20").winner == 1
    assert standing(play.do("undo")) == [("count-up", 0), ("x01", 1), ("x01", None)]


def test_a_plugins_game_can_be_a_leg(monkeypatch):
    plugin = import_module("tests.rigs.plugin.sample_plugin").NearMiss
    monkeypatch.setattr("tests.rigs.play.GAMES", {**GAMES, "near-miss": plugin})
    play = medley(FORTY, "near-miss").throw("D20 S1")
    assert play.state["game"] == "near-miss"
    assert play.restored().match.game.turn.segments == ["S1"]


def test_the_presets_are_chosen_in_the_boards_menu():
    play = WithMenu().live("+5 BUTTON").choose("Medley", "2 players", "DARTSLIVE Open", "Start")
    play.wait(5)
    titles = [leg["title"] for leg in play.state["medley"]["legs"]]
    assert titles == ["701", "Cricket", "701", "Cricket", "Choice"]
    assert (play.state["cork"]["purpose"], play.state["options"]["round_limit"]) == ("start", 15)
    play.do("concede", player="Player 1", what="match").live("+9 BUTTON +9")
    assert play.state["menu"]["title"].startswith("Medley (DARTSLIVE Open) for")
    assert standing(Play("medley", **Medley.presets["Bar"])) == [
        (game, None) for game in ("x01", "cricket", None)
    ]


def test_a_choice_is_made_in_the_boards_menu():
    play = WithMenu("medley", games=["choice", "x01", "cricket"]).live("+5 DB +5 SB +3 DB +0.5 SB")
    play.live("+4 SO3 +0.6 SO2 +0.6 SO1 +3").choose("Choose game", "Cricket", "Confirm").wait(5)
    assert (play.state["game"], play.up) == ("cricket", "Bo")
    assert play.sheet() == "Ann: DB | Bo: SB"
