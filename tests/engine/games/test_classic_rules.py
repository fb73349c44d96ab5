"""Rules that differ from those of 0.1.0, and what becomes of the games that it stored."""

import json
from random import Random

import pytest

from boardd.cli.play.typed import read_line
from boardd.drivers.lighting import GREEN, RED, YELLOW, look_of
from boardd.engine.session.session import Session
from boardd.engine.session.storage import dump_start, load_start, restore_sheet
from boardd.journal.database import open_database
from boardd.journal.recovery import RulesChanged, restore_game
from boardd.journal.store import Row, Store
from boardd.plugins import GAMES
from boardd.protocol.commands import build_command
from boardd.protocol.errors import BoarddError
from boardd.records.line_up import apply_ratings
from tests.rigs.play import DOUBLES, Play

TO_240_228_0 = "T20 T20 T20 T19 T19 T19 next next T20 MISS MISS T19 MISS MISS next next"


def doubles(*handicaps):
    return [player | {"handicap": own} for player, own in zip(DOUBLES, handicaps, strict=True)]


def test_under_overkill_a_side_that_is_behind_anyone_may_score():
    play = Play("cricket", 3, overkill=200).throw(f"{TO_240_228_0} T20 MISS MISS T19 next next")
    assert play.scores == [240, 228, 0]
    assert play.throw("S20 next").scores == [240, 228, 0]
    assert not play.detail["overkill"]
    assert play.throw("S19").scores == [240, 247, 0]
    assert play.detail["overkill"]
    assert play.throw("S19").scores == [240, 247, 0]


def test_a_game_of_0_1_0_is_refused_once_it_holds_a_dart_that_overkill_blocked(tmp_path):
    start = {"type": "start", "game": "cricket", "players": [{"name": name} for name in "ABC"]}
    start |= {"options": {"overkill": 200}, "seed": 1, "recorded": True}
    words = f"{TO_240_228_0} T20 MISS MISS T19 next next S20 next S19".split()
    entries = [{"type": w} if w.islower() else {"type": "dart", "segment": w} for w in words]
    session = Session(GAMES, Random(1))
    with open_database(tmp_path) as database:
        store = Store(database)

        def append(entry, **as_stored):
            events = session.apply(build_command(entry)).events
            lines = "\n".join(json.dumps(event.model_dump() | as_stored) for event in events)
            seqs = events[0].seq, session.seq, session.seq
            store.append(Row("den", *seqs, 1, None, json.dumps(entry), lines, 0), None)

        for entry in (start, *entries[:-1]):
            append(entry)
        assert restore_game(store, GAMES, "den", 1).match.game.points == [240, 228, 0]
        append(entries[-1], points=0, marks=0)
        with pytest.raises(RulesChanged, match="its rules have changed"):
            restore_game(store, GAMES, "den", 1)


def test_in_cut_throat_too():
    play = Play("cricket", 3, variant="cut-throat", overkill=50)
    assert play.throw("T20 S20 next T20 T19 next next T20 next").scores == [0, 20, 80]
    assert play.throw("S19").scores == [19, 20, 99]


def test_under_the_freeze_rule_each_player_keeps_their_own_handicap():
    play = Play("x01", doubles(50, 0, 10, -7), start=301, freeze=True, **{"in": "double"})
    assert play.each("remaining") == [[251, 291], [301, 308]]
    assert play.throw("D1 next next S1 D2").each("remaining")[0] == [249, 287]
    assert Play("x01", doubles(50, 0, 10, 0), start=301).scores == [241, 301]


def test_partners_handicaps_and_a_named_first_can_be_typed():
    play = Play("x01")
    [start] = read_line("start x01 Ann+Cy handicap:50+10 Bo+Di handicap:+7 freeze first=di", dict)
    play.apply(build_command(start))
    assert (play.each("remaining"), play.up) == ([[451, 491], [501, 494]], "Di")
    with pytest.raises(BoarddError, match="more handicaps than players"):
        read_line("start x01 Ann handicap:50+10 Bo", dict)


def test_even_handicaps_under_the_freeze_rule_go_by_each_players_own_level():
    bots = [
        each | {"bot": level}
        for each, level in zip(doubles(*["auto"] * 4), (14, 14, 6, 14), strict=True)
    ]
    start = build_command(
        {"type": "start", "game": "x01", "players": bots, "options": {"freeze": True}}
    )
    given = {each.name: each.handicap for each in apply_ratings(None, GAMES, start).players}
    assert given.pop("Cy") > 100
    assert not any(given.values())


def test_a_partners_own_start_must_be_one_that_can_be_finished():
    start = {"game": "x01", "players": doubles(0, 0, 501, 0), "options": {"freeze": True}}
    assert "Cy's start of 0 cannot be finished" in Play("x01").refused("start", **start)


@pytest.mark.parametrize(
    ("handicaps", "remaining"),
    [((50, 0, 10, 0), [[211, 271], [301, 301]]), ((0, 61, -9, 0), [[246, 306], [271, 271]])],
)
def test_a_freeze_game_of_0_1_0_keeps_the_handicaps_that_it_split(handicaps, remaining):
    start = {"type": "start", "game": "x01", "players": doubles(*handicaps), "seed": 1}
    start |= {"options": {"start": 301, "freeze": True}, "recorded": True}
    rows = [(1, json.dumps(start)), (3, json.dumps({"type": "dart", "segment": "T20"}))]
    assert restore_sheet(GAMES, 1, rows).match.game.remaining == remaining
    # A rename stores the start again, in today's form.
    rows[0] = 1, dump_start(load_start(rows[0][1]))
    assert restore_sheet(GAMES, 1, rows).match.game.remaining == remaining


@pytest.mark.parametrize(
    ("game", "options", "lit"),
    [("x01", {"start": 32}, {16: YELLOW}), ("fight", {"numbers": [20, 5]}, {5: RED})],
)
def test_the_ring_picks_out_a_finish_and_an_attack_among_the_zones(game, options, lit):
    assert dict(look_of(Play(game, **options).session.state()).numbers) == lit


def test_healing_is_lit_only_while_there_is_a_life_to_heal():
    def lit(play):
        state = play.session.state()
        own = {"Ann": 20, "Bo": 5}[play.up]
        return (
            "heal" in [target.purpose for target in state.targets],
            "Heal" in [zone.label for zone in state.zones],
            (own, GREEN) in look_of(state).numbers,
        )

    play = Play("fight", numbers=[20, 5], lives=3)
    assert lit(play) == (False,) * 3
    assert lit(play.throw("S5 S1 S1")) == (True,) * 3
    assert lit(play.throw("SB")) == (False,) * 3
