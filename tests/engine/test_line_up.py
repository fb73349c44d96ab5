"""Joining and leaving, in mid-leg and between legs."""

from random import Random

import pytest

from boardd.engine.game import Game
from boardd.engine.games.count_up import CountUp
from boardd.engine.session.session import Session
from boardd.engine.session.state import state_of
from tests.rigs.play import DOUBLES, AtTheBoard, Play

CLOSE_ALL = "T20 T19 T18 next next next T17 T16 T15 next next next DB SB"


class FirstBull(Game):
    """A plugin that knows nothing of joining."""

    def set_up(self):
        self.darts = [0] * len(self.sides)

    def follow(self, previous):
        self.darts = previous.darts

    def throw(self, segment):
        self.darts[self.turn.side] += 1
        if segment == "DB":
            self.finish(winner=self.turn.side)

    def score(self, side):
        return self.darts[side]


class CountUpWithBonus(CountUp):
    def set_up(self):
        super().set_up()
        self.bonus = [5] * len(self.sides)


def plugin(rules, players=("Ann", "Bo"), **options):
    play = Play("x01")
    play.session = Session({"plugin": rules}, Random(1))
    return play.do("start", game="plugin", players=list(players), options=options)


def join(play, name, **more):
    return play.do("join", player={"name": name, **more})


def leave(play, name):
    return play.do("leave", player=name)


def order(play, turns):
    throwers = []
    for _ in range(turns):
        throwers.append(play.up)
        play.throw("MISS MISS MISS")
    return " ".join(throwers)


def test_a_joiner_throws_last_in_the_round_and_resets_nobody():
    play = join(Play("x01", first=1).throw("T20 S1"), "Cy", handicap=100)
    assert (play.scores, play.state["recap"]) == ([501, 440, 401], "Cy joined the game.")
    assert play.events[-1].items() >= {"type": "joined", "side": 2, "waits": False}.items()
    assert order(play.throw("S1"), 5) == "Ann Cy Bo Ann Cy"


def test_a_round_can_be_joined_until_its_last_darts_are_pulled():
    play = join(Play("halve-it", rounds=[20, 19]).throw("S20 next S20 S20 S20"), "Cy")
    assert (play.throw("T20").state["round"], play.scores) == (1, [60, 100, 100])
    assert order(play.throw("next"), 3) == "Ann Bo Cy"
    assert play.phase == "finished"


@pytest.mark.parametrize(("darts", "phase"), [("", "throwing"), ("T20", "takeout")])
def test_leaving_in_ones_own_turn_ends_it_and_keeps_its_darts(darts, phase):
    play = leave(Play("x01", 3).throw(darts), "ann")
    assert (play.phase, play.up, play.each("rank")) == (phase, "Bo", [3, None, None])
    assert (play.scores[0], play.state["left"]) == (441 if darts else 501, ["Ann"])
    assert len(play.of_type("turn")) == bool(darts)
    assert order(play, 3) == "Bo Cy Bo"


def test_leaving_when_announced_passes_on_and_can_end_the_last_round():
    play = Play("count-up", 3, round_limit=1).throw("S1 S1 S1 S2 S2 S2")
    assert (leave(play, "Cy").winner, play.each("rank")) == (1, [2, 1, 3])
    assert play.state["recap"].startswith("Cy left the game, and Bo has the best score")


@pytest.mark.parametrize("darts", ["S1", "T20"])
def test_the_last_opponents_leaving_gives_up_the_whole_match(darts):
    play = leave(Play("x01", start=60, legs=3, first=1).throw(darts), "Bo")
    assert (play.phase, play.winner, play.each("rank")) == ("finished", 0, [1, 2])
    assert play.state["recap"].endswith("left the game, so the match goes to Ann.")
    assert play.do("undo").phase != "finished"


def test_somebody_who_began_alone_plays_on_alone_but_cannot_leave():
    play = leave(join(Play("x01", 1), "Bo"), "Bo")
    assert order(play, 2) == "Ann Ann"
    assert "put the game away" in play.refused("leave", player="Ann")


def test_the_first_to_leave_ranks_last_and_behind_anybody_knocked_out():
    play = Play("fight", 5, lives=1, numbers=[1, 2, 3, 4, 5]).throw("S2")
    assert leave(leave(play, "Ed"), "Cy").each("rank") == [None, 3, 4, None, 5]
    assert join(play, "Flo").each("rank") == [None, 4, 5, None, 6, None]
    assert play.each("number")[5] > 5
    assert play.throw("T3").state["recap"].endswith("it is dead, as Cy has left.")
    assert (play.scores[2], play.each("damage_dealt")[0]) == (1, 1)


@pytest.mark.parametrize("variant", ["standard", "cut-throat", "no-score"])
def test_a_leavers_open_numbers_stop_paying_in_cricket(variant):
    play = leave(Play("cricket", 3, variant=variant).throw("T20 next T20 next"), "Cy")
    assert (play.throw("T20").scores, play.detail["dead"]) == ([0, 0, 0], ["20"])


def test_a_side_that_has_closed_everything_wins_when_the_leader_leaves():
    play = Play("cricket", 3, first=2).throw("T20 T20 next " + CLOSE_ALL)
    assert (play.winner, leave(play, "Cy").winner) == (None, 0)


def test_nobody_takes_the_lead_by_coming_late_where_the_fewest_points_win():
    play = Play("cricket", variant="cut-throat").throw("T20 T20")
    assert join(play, "Cy").scores == [0, 60, 60]
    play = Play("gg", input="entered")
    for inches in (10, 25):
        play.act("measure", inches=inches).act("lock")
    assert (join(play, "Cy").scores, play.each("position")[2]) == ([10, 25, 25], "last")


def test_popdarts_is_joined_from_the_next_round_and_a_leavers_darts_are_dead():
    play = join(Play("popdarts").throw("S1"), "Cy").throw("MISS " * 5)
    assert play.sheet().count("Cy") == 0
    play.throw("MISS MISS DB MISS S20")
    leave(play, "Cy").throw("MISS MISS")
    assert (play.scores, play.up) == ([3, 3, 0], "Bo")


def test_somebody_who_leaves_between_legs_of_popdarts_has_no_darts_to_enter():
    play = Play("popdarts", 3, input="entered", to=3, legs=2)
    play.act("score_round", darts=[{"side": 0, "closest": True}])
    assert (leave(play, "Bo").phase, play.each("darts_left")[1]) == ("takeout", 0)


def test_a_partner_takes_over_a_leavers_turns_and_a_team_can_be_joined():
    play = leave(Play("x01", DOUBLES).throw("T20"), "Ann")
    assert (play.up, play.state["turn"]["darts_left"], play.each("rank")) == ("Cy", 2, [None] * 2)
    join(play.throw("S1 S1"), "Ed", team="di")
    assert order(play, 6) == "Bo Cy Di Cy Ed Cy"
    assert leave(play, "Blue").winner == 0


def test_a_leaver_comes_back_to_the_same_side_and_score():
    play = leave(Play("x01", 3).throw("T20 next"), "Ann")
    assert "just the name" in play.refused("join", player={"name": "Ann", "bot": 3})
    assert (join(play, "ANN").scores, play.each("rank")) == ([441, 501, 501], [None] * 3)
    assert (order(play, 3), "left" in play.state) == ("Bo Cy Ann", False)


def test_the_first_throw_moves_round_those_who_are_there():
    play, starters = Play("x01", 3, start=60, legs=9), []
    for change in (None, "Bo", None, "Di", None, None):
        starters.append(play.up)
        play.throw("T20")
        if change:
            (leave if change == "Bo" else join)(play, change)
    assert starters == ["Ann", "Bo", "Cy", "Ann", "Cy", "Di"]


def test_between_legs_the_state_has_the_side_of_whoever_throws_next():
    play = join(Play("x01", start=60, legs=3).throw("T20 T20"), "Cy")
    assert play.state["sides"][play.state["turn"]["next"]["side"]]["name"] == "Cy"
    assert (play.state["waiting"], play.each("legs")) == (["Cy"], [1, 1, 0])
    assert "waiting" not in play.throw("S1").state


def test_a_rematch_is_for_those_who_are_there_now():
    play = Play("fight", 3, numbers=[1, 2, 3])
    join(join(leave(play, "Bo"), "Di", bot=4), "Ed", team="Ann").do("rematch")
    assert (play.each("name"), play.up) == (["Ann & Ed", "Cy", "Di"], "Cy")
    assert play.state["bots"] == {"Di": 4}
    assert "those who stayed" in leave(Play("football"), "Bo").refused("rematch")


def test_a_plugin_is_joined_from_the_next_leg_and_left_at_once():
    play = join(plugin(FirstBull, legs=2).throw("S1"), "Cy")
    assert (play.each("name"), play.state["waiting"]) == (["Ann", "Bo"], ["Cy"])
    assert play.state["recap"] == "Cy joined the game, and plays from the next leg."
    assert order(play.throw("DB"), 3) == "Bo Cy Ann"
    assert order(leave(play, "Bo"), 3) == "Cy Ann Cy"


@pytest.mark.parametrize("rules", [FirstBull, CountUpWithBonus])
def test_a_plugin_with_no_next_leg_refuses_a_joiner(rules):
    assert "no leg follows; start a new one with Cy" in plugin(rules).refused("join", player="Cy")


@pytest.mark.parametrize(
    ("game", "options", "player", "words"),
    [
        ("x01", {}, "bo", "Bo is in this game already"),
        ("x01", {"players": 8}, "Ivy", "room for 8 sides; put Ivy in a team"),
        ("football", {}, "Cy", "room for 2 sides; put Cy in a team"),
        ("x01", {"players": DOUBLES, "freeze": True}, "Ed", "two teams of two; start a new game"),
        ("popdarts", {"format": "apl"}, "Cy", "only classic is for more than two sides"),
        ("x01", {}, {"name": "Cy", "handicap": 501}, "give another handicap"),
        ("x01", {}, {"name": "Cy", "handicap": "auto"}, "as a number"),
        ("x01", {}, {"name": "Cy", "team": "Bo", "handicap": 5}, "a team keeps its handicap"),
        ("fight", {}, {"name": "Cy", "handicap": 1}, "has no handicaps"),
        ("gg", {"input": "entered"}, {"name": "Cy", "bot": 1}, "a bot needs a board"),
    ],
)
def test_a_refused_join_says_why(game, options, player, words):
    assert words in Play(game, **options).refused("join", player=player)


def test_a_refused_leave_says_why():
    play = Play("x01", DOUBLES, freeze=True)
    assert "Red can leave as a team" in play.refused("leave", player="Ann")
    assert "did you mean 'Ann'" in play.refused("leave", player="Anne")
    assert "finished" in leave(play, "Red").refused("leave", player="Bo")


def test_repairs_leave_joins_and_leaves_standing():
    play = join(Play("x01", start=101).throw("S20 S1"), "Cy").throw("S1 S2 S2 S2 S3")
    leave(play, "Cy").throw("S4")
    play.do("remove", dart=2).do("remove", dart=7)
    assert play.sheet() == "Ann: S20 S1 MISS | Bo: S2 S2 S2 | Cy: MISS | Ann: S4"
    play.do("correct", dart=1, segment="T20").do("correct", dart=2, segment="S1")
    assert (play.scores, play.state["left"]) == ([36, 95, 101], ["Cy"])
    assert state_of(play.restored(), 0) == state_of(play.session.sheet, 0)


def test_a_repair_that_wins_the_match_before_a_join_leaves_the_joiner_waiting():
    play = join(Play("x01", start=60).throw("S1"), "Cy").throw("next next S5")
    play.do("correct", dart=1, segment="T20")
    assert (play.winner, play.each("name"), play.state["waiting"]) == (0, ["Ann", "Bo"], ["Cy"])
    assert state_of(play.restored(), 0) == state_of(play.session.sheet, 0)


def test_a_bust_that_a_repair_moves_before_a_join_keeps_the_joiners_turn():
    play = join(Play("x01", start=50).throw("next S1"), "Cy").throw("S1 S1 S5")
    assert play.do("correct", dart=4, segment="T20").scores == [50, 50, 45]


def test_taking_back_a_dart_with_the_button_keeps_the_joiner():
    play = join(AtTheBoard("x01").live("S20 S5"), "Cy").live("+0.4 BUTTON " * 5)
    assert play.scores == [481, 501, 501]
