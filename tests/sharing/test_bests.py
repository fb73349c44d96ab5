"""Personal bests follow every change to the records, on each daemon that shares them."""

from random import Random

from boardd.engine.game import Drill
from boardd.journal.store import Draft
from boardd.records.bests import SetUp, best_to_beat
from boardd.records.builder import RecordBuilder
from boardd.records.reading import Records
from tests.rigs.play import Play
from tests.rigs.sharing import share

ONE_ROUND = SetUp.of("count-up", {"round_limit": 1}, Drill("Score"))


def drill(journal, name, number, **options):
    journal.do("start", game="count-up", players=[name], options={"round_limit": 1} | options)
    journal.throw(f"S{number} MISS MISS")


def trends(journal, name):
    return [(each["best"], each["trend"]) for each in Records(journal.store).player(name)["drills"]]


def to_beat(journal, name):
    return best_to_beat(journal.store, ("elsewhere", 1), name, ONE_ROUND)


def test_bests_are_kept_apart_by_player_and_by_the_options_that_matter(journal):
    one = journal()
    drill(one, "Ann", 7)
    drill(one, "Bo", 20)
    drill(one, "ann", 5, darts_in_hand=1, bull="fat")
    drill(one, "Ann", 19, bull="split")
    assert (trends(one, "Ann"), to_beat(one, "Ann")) == ([(19, [19]), (7, [7, 5])], 7)


def test_bests_follow_undo_repairs_merges_and_deletions(journal):
    one = journal()
    drill(one, "Annie", 9)
    drill(one, "Ann", 5)
    drill(one, "Ann", 20)
    one.do("undo")
    assert to_beat(one, "Ann") == 5
    one.do("redo")
    one.do("correct", dart=1, segment="S7")
    assert to_beat(one, "Ann") == 7
    one.change("merge", "Annie", "Ann")
    assert trends(one, "Ann") == [(9, [9, 5, 7])]
    one.change("delete", "Ann")
    drill(one, "Ann", 1)
    assert trends(one, "Ann") == [(1, [1])]


def test_a_game_is_never_its_own_best_and_one_that_is_not_filed_yet_counts(journal):
    one = journal()
    drill(one, "Ann", 5)
    drill(one, "Ann", 9)
    game = one.board, one.session.game_id
    assert best_to_beat(one.store, game, "Ann", ONE_ROUND) == 5
    repaired = Play("count-up", 1, round_limit=1).throw("T20 MISS MISS")
    for best in (60, 5):
        record = RecordBuilder(repaired.session.sheet).record().model_dump_json()
        one.store.save_draft(one.board, Draft(game[1], 100 - best, record))
        assert to_beat(one, "Ann") == best
        repaired.do("undo")


def test_daemons_that_share_their_records_agree_on_bests_and_trends(journal):
    random, daemons, results = Random(1), [journal(), journal()], []
    for _ in range(12):
        results.append(random.randint(1, 20))
        drill(at := random.choice(daemons), "Ann", results[-1])
        if random.random() < 0.3:
            share(*daemons)
        if random.random() < 0.3:
            at.do("undo")
            results.pop()
    (shared,) = share(*daemons)["players"]["Ann"]["drills"]
    assert sorted(shared["trend"]) == sorted(results)
    assert trends(daemons[0], "Ann") == trends(daemons[1], "Ann")
    assert [to_beat(each, "Ann") for each in daemons] == [max(results)] * 2
