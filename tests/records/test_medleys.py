"""A medley is one match, and each of its legs counts in its own game."""

from random import Random

import pytest

from boardd.engine.analysis.bots import next_move
from boardd.journal.database import FILE_NAME, connect
from boardd.journal.store import Store
from boardd.plugins import GAMES as INSTALLED
from boardd.records import from_journal
from boardd.records.builder import RecordBuilder
from boardd.records.outline import why_side_unrated
from tests.rigs.play import DOUBLES, Play
from tests.rigs.waiting import until

GAMES = [{"game": "x01", "options": {"start": 301}}, "cricket", "choice"]
ANN_WINS_301 = "T20 T20 T20 S1 S1 S1 T20 T20 S1"
BO_WINS_CRICKET = "T20 T19 T18 S20 MISS MISS T17 T16 T15 MISS MISS MISS DB SB"


def record_of(play):
    return RecordBuilder(play.session.sheet).record()


def darts_in(leg):
    return {own.player: own.figures.get("darts", 0) for own in leg.players}


def test_a_leg_has_the_figures_that_it_would_have_as_a_game_of_its_own():
    play = Play("medley", games=GAMES, cork=True).throw(f"DB S5 {ANN_WINS_301} {BO_WINS_CRICKET}")
    play.throw("SB DB").act("choose_game", game="x01").throw(ANN_WINS_301)
    record = record_of(play)
    x01 = record_of(Play("x01", start=301).throw(ANN_WINS_301))
    cricket = record_of(Play("cricket", first=1).throw(BO_WINS_CRICKET))
    for leg, alone in zip(record.legs, (x01, cricket, x01), strict=True):
        assert (leg.game, leg.winner, leg.formulas) == (alone.game, alone.winner, alone.formulas)
        assert [side.rated for side in leg.sides] == [True, True]
        for own, player in zip(leg.players, alone.players, strict=True):
            kept = {
                k: n for k, n in player.figures.items() if k not in ("games", "contests", "wins")
            }
            assert own.figures == kept | {"medley_legs": 1}
            assert (own.stats, own.best_turn) == (player.stats, player.best_turn)
    assert [each.figures for each in record.players] == [
        {"games": 1, "contests": 1, "wins": 1},
        {"games": 1, "contests": 1},
    ]
    corks = [(dart.leg, dart.segment, dart.counted) for dart in record.darts if not dart.round]
    assert corks == [(1, "DB", False), (1, "S5", False), (3, "SB", False), (3, "DB", False)]


def test_corks_count_for_nothing_in_a_plain_match_either():
    level = "T20 T20 T20 T20 T20 T20"
    options = {"start": 301, "round_limit": 1}
    corked = Play("x01", cork=True, cork_at_limit="level", **options).throw(f"DB S5 {level} DB S1")
    plain = record_of(Play("x01", **options).throw(level))
    assert corked.winner == 0
    assert record_of(corked).players[0].figures == plain.players[0].figures | {"wins": 1}


def test_a_games_own_counts_start_afresh_in_each_leg():
    fight = {"game": "fight", "options": {"numbers": [20, 19], "lives": 3}}
    play = Play("medley", games=[fight, GAMES[0], fight], play_all=True)
    play.throw(f"T19 {ANN_WINS_301} S19 D19")
    dealt = [leg.players[0].figures.get("damage_dealt") for leg in record_of(play).legs]
    assert dealt == [3, None, 3]


def test_a_substitute_between_legs_is_rated_and_one_in_mid_leg_is_not():
    play = Play("medley", games=[*GAMES[:2], GAMES[0]]).throw(ANN_WINS_301)
    play.do("substitute", player="Ann", by="Cy").throw(f"{BO_WINS_CRICKET} T20")
    play.do("substitute", player="Cy", by="Di").throw(ANN_WINS_301.removeprefix("T20"))
    record = record_of(play)
    assert [*map(darts_in, record.legs)] == [{0: 6, 1: 3}, {1: 8, 2: 6}, {1: 3, 2: 1, 3: 5}]
    assert [[side.rated for side in leg.sides] for leg in record.legs] == [
        [True, True],
        [True, True],
        [False, True],
    ]
    assert [each.replaced for each in record.players] == [None, None, 0, 2]


def test_a_conceded_medley_is_lost_and_keeps_the_legs_that_were_played_out():
    play = Play("medley", games=GAMES).throw(f"{ANN_WINS_301} T20")
    record = record_of(play.do("concede", player="Ann", what="match"))
    assert (record.winner, [side.conceded for side in record.sides]) == (1, [True, False])
    assert [each.figures.get("wins") for each in record.players] == [None, 1]
    assert [[side.unrated for side in leg.sides] for leg in record.legs] == [
        [None, None],
        ["part of a leg"] * 2,
    ]


@pytest.mark.parametrize(
    ("players", "darts", "reasons"),
    [(2, "", ["conceded"] * 2), (3, ANN_WINS_301, ["part of a match", None, None])],
)
def test_a_conceded_match_is_a_loss_and_is_marked(players, darts, reasons):
    play = Play("x01", players, start=301).throw("T20").do("concede", player="Ann", what="match")
    record = record_of(play.throw(darts))
    assert [side.conceded for side in record.sides] == [True, False, False][:players]
    assert (record.winner, record.sides[0].rank) == (1, players)
    assert [why_side_unrated(record, side) for side in range(players)] == reasons


def test_a_record_built_during_play_follows_undos_across_legs():
    play, random = Play("medley", DOUBLES, games=GAMES, cork=True, play_all=True), Random(2)
    sheet = play.session.sheet
    builder, legs_undone = RecordBuilder(sheet), 0
    while not sheet.match.ranks:
        play.apply(next_move(sheet.match, 20, random))
        if sheet.match.legs_played > legs_undone:
            builder.record()
            play.throw("undo undo")
            legs_undone += 1
    record = builder.record()
    assert (legs_undone, record) == (3, record_of(play))
    for leg in record.legs:
        thrown = [dart.player for dart in record.darts if dart.leg == leg.leg and dart.counted]
        assert darts_in(leg) == {player: thrown.count(player) for player in range(4)}


def test_through_the_daemon_and_after_damage(club, monkeypatch):
    den = club.run()
    club.cli("player", "rate", "Cy", "9", "-c", club.daemon.config)
    den.start("medley", ["Ann", "Bo"], games=GAMES, cork=True)
    den.throw(f"DB S5 {ANN_WINS_301} {BO_WINS_CRICKET} SB DB")
    assert den.send("action", name="choose_game", game="x01")["ok"]
    den.throw(ANN_WINS_301)
    club.wait_until_filed()
    assert club.change("rename", "Ann", "Annie")["ok"]
    ann = club.get("player", name="Annie")
    assert ann["games"]["medley"] == {"games": 1, "contests": 1, "wins": 1}
    x01, cricket = ann["games"]["x01"], ann["games"]["cricket"]
    assert (x01["games"], x01["medley_legs"], x01["darts"], x01["ppr"]) == (0, 2, 12, 150.5)
    assert (cricket["medley_legs"], cricket["darts"], cricket["mpr"]) == (1, 6, 0.5)
    assert (ann["rated_games"], ann["ppr"], ann["mpr"]) == (3, 150.5, 1)
    assert "DB" not in ann["beds"]
    assert ann["head_to_head"] == [{"name": "Bo", "won": 1, "lost": 0, "games": 1}]
    listed = {each["name"]: (each["games"], each["wins"]) for each in club.get("players")}
    assert listed == {"Annie": (1, 1), "Bo": (1, 0), "Cy": (0, 0)}

    said = " ".join(club.cli("stats", "-c", club.daemon.config).split())
    assert "Cy 9 (given)" in said
    assert (
        "medley Annie 2 (won), Bo 1 x01 Annie 0 (won), Bo 298 cricket Annie 0, Bo 0 (won)" in said
    )
    kinds = [(row["game"], row["cork"], row["medley"]) for row in club.rows()]
    assert [(kinds.count(kind), *kind) for kind in dict.fromkeys(kinds)] == [
        (4, "x01", "True", "True"),
        (18, "x01", "False", "True"),
        (14, "cricket", "False", "True"),
    ]

    # With a game's plugin gone, the events still say whose darts belong to which game.
    monkeypatch.setattr(from_journal, "GAMES", {"x01": INSTALLED["x01"]})
    with connect(club.daemon.database) as database:
        partial = from_journal.record_from_journal(Store(database), "den", 1)
    assert partial.partial
    assert [(leg.game, leg.winner, darts_in(leg)) for leg in partial.legs] == [
        ("x01", 0, {0: 6, 1: 3}),
        ("cricket", 1, {0: 6, 1: 8}),
        ("x01", 0, {0: 6, 1: 3}),
    ]

    assert den.send("undo")["ok"]
    club.wait_until_filed()
    assert club.get("player", name="Annie")["games"] == {}
    assert den.send("redo")["ok"]
    club.wait_until_filed()
    before = ann, club.get("players"), club.get("history")
    until(lambda: not club.count("records WHERE uncopied"), "the second copy")
    club.daemon.kill()
    for file in club.daemon.database.parent.glob(f"{FILE_NAME}*"):
        file.write_bytes(b"damaged" * 1000)
    club.run()
    assert (club.get("player", name="Annie"), club.get("players"), club.get("history")) == before


def test_a_side_that_joins_between_unlike_legs_is_in_the_state_and_in_the_later_legs():
    play = Play("medley", games=GAMES).throw(ANN_WINS_301).do("join", player="Cy")
    assert (play.state["game"], play.each("name")) == ("cricket", ["Ann", "Bo", "Cy"])
    assert [len(leg.players) for leg in record_of(play.throw("T20")).legs] == [2, 3]
