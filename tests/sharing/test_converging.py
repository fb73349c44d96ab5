"""Daemons end with the same records, whatever each did while they were apart."""

import os
from contextlib import suppress
from random import Random

import pytest

from boardd.protocol.errors import Refusal
from boardd.protocol.models import name_key
from boardd.records.present_names import present_roster
from boardd.records.reading import Records
from boardd.records.recent import recent_at
from boardd.sharing.joining import join
from boardd.sharing.matches import check_matches, take_matches
from boardd.sharing.messages import PlayerRow
from tests.rigs.sharing import nine_darts, share

NAMES = ("Ann", "ANN", "Bo", "Cy", "Di", "Ed")
EVENINGS = int(os.environ.get("BOARDD_EVENINGS", 4))


@pytest.fixture
def pair(journal):
    """Two daemons that agree: Ann and Cy have each beaten Bo."""
    one, other = journal(), journal()
    one.play("Ann", "Bo")
    other.play("Cy", "bo")
    share(one, other)
    return one, other


def test_a_name_that_two_daemons_made_is_one_player_and_is_in_both_menus(pair):
    for each in pair:
        assert {name_key(name): n for name, n in each.games().items()} == {
            "ann": 1,
            "bo": 2,
            "cy": 1,
        }
        assert {*map(name_key, recent_at(each.store, "board").people)} == {"ann", "bo", "cy"}


def test_an_undone_win_and_a_repair_spread(pair):
    one, _ = pair
    one.do("undo")
    assert len(share(*pair)["history"]) == 1
    one.throw("MISS T20 T20 T20 MISS MISS MISS T20 S20 D19")
    assert [match["winner"] for match in share(*pair)["history"]] == [1, 0]
    one.do("correct", dart=9, segment="S7")
    ann = share(*pair)["players"]["Ann"]
    assert (ann["games"]["x01"]["games"], ann["beds"]["S7"]) == (1, 1)


def test_names_can_be_swapped(pair):
    one, other = pair
    one.play("Ann", "Di")
    share(*pair)
    for name, to in (("Ann", "Spare"), ("Cy", "Ann"), ("Spare", "Cy")):
        one.change("rename", name, to)
    share(*pair)
    assert (other.games()["Cy"], other.games()["Ann"]) == (2, 1)


def test_a_deletion_beats_renames_and_games_on_a_daemon_that_was_away(pair):
    one, other = pair
    one.change("delete", "Ann")
    other.play("Ann", "Cy")
    other.change("rename", "Ann", "Annie")
    other.change("rate", "Annie", rating=9)
    assert "Ann" not in str(share(*pair))
    other.play("Ann", "Cy")
    share(*pair)
    assert one.games()["Ann"] == 1


@pytest.mark.parametrize(("deleted", "left"), [("Ann", {"Cy": 2}), ("Cy", {})])
def test_deleting_a_duplicate_spares_the_player_that_it_was_merged_into(pair, deleted, left):
    one, other = pair
    one.change("merge", "Ann", "Cy")
    other.change("delete", deleted)
    share(*pair)
    assert {name: n for name, n in other.games().items() if name_key(name) != "bo"} == left


def test_opposite_merges_leave_one_player(pair):
    one, other = pair
    one.change("merge", "Ann", "Cy")
    other.change("merge", "Cy", "Ann")
    share(*pair)
    assert [*one.games().values()] == [2, 2]


def test_a_given_rating_outlasts_a_rename_elsewhere(pair):
    one, other = pair
    one.change("rate", "Ann", rating=9)
    other.change("rename", "Ann", "Annie")
    assert share(*pair)["players"]["Annie"]["given_rating"] == 9


def test_opponents_who_are_given_one_name_stay_two(pair):
    one, other = pair
    one.change("rename", "Ann", "Max")
    other.change("rename", "Bo", "Max")
    assert share(*pair)["players"].keys() == {"Max", "Max (2)", "Cy"}


def test_an_unfinished_game_keeps_two_players_whom_another_daemon_merged(pair):
    one, other = pair
    one.play("Ann", "Cy", darts="S1")
    other.change("merge", "Ann", "Cy")
    share(*pair)
    roster = present_roster(one.store, "board", one.session.game_id)
    assert [each.name for each in roster.everybody] == ["Cy", "Cy in seat 2"]


def test_a_backup_from_the_middle_of_a_match_does_not_take_its_result_back(journal):
    one, other = journal(), journal()
    one.play("Ann", "Bo", darts="T20 T20 T20")
    restored = journal(copy_of=one)
    one.throw("S1 S1 S1 T20 T20 S1")
    share(one, other)
    restored.throw("MISS " * 18)
    restored.fetch(other)
    restored.play("Cy", "Di")
    share(restored, other)
    assert other.games() == {"Ann": 1, "Bo": 1, "Cy": 1, "Di": 1}


def test_a_match_that_cloned_cards_both_finish_counts_once(journal):
    one = journal()
    one.play("Ann", "Bo", darts="T20 T20 T20")
    clone = journal(copy_of=one)
    one.throw("S1 S1 S1 T20 T20 S1")
    clone.throw("S2 S2 S2 T20 T20 S1")
    assert len(share(one, clone)["history"]) == 1


def test_a_later_match_is_later_whatever_the_clocks_say(pair):
    one, other = pair
    other.clock = 0
    other.play("Di", "Ed")
    share(*pair)
    assert Records(one.store).history()[0]["time"] == 0


def _act(random, daemon, deleted):
    name, other = random.sample(NAMES, 2)
    match random.choice(
        ["play"] * 4 + ["go on", "undo", "repair", "rename", "merge", "delete", "rate"]
    ):
        case "play":
            daemon.clock = random.uniform(0, 2e9)
            darts = nine_darts(f"S{random.randint(1, 20)} S5 T7").split()
            daemon.play(name, other, darts=" ".join(darts[: random.choice([8, 9, 9, 9])]))
        case "go on":
            daemon.throw("S1")
        case "repair":
            daemon.do("correct", dart=4, segment=f"S{random.randint(1, 20)}")
        case "undo":
            daemon.do("undo")
        case "rate":
            daemon.change("rate", name, rating=random.choice([None, 3, 12]))
        case "delete":
            player = Records(daemon.store).id_of(name)
            daemon.change("delete", name)
            deleted.add(player)
        case kind:
            daemon.change(kind, name, other)


@pytest.mark.parametrize("seed", range(EVENINGS))
def test_any_evening_ends_the_same_everywhere(journal, seed):
    """Messages come late, twice or never, and cards are cloned and put back from backups."""
    random, deleted, backups = Random(seed), set(), []
    daemons, messages = [journal() for _ in range(3)], []
    for _ in range(90):
        daemon, luck = random.choice(daemons), random.random()
        if luck < 0.45:
            with suppress(Refusal):
                _act(random, daemon, deleted)
        elif luck < 0.6:
            messages += [
                ("players", daemon.answer("players")),
                ("matches", daemon.answer("matches")),
            ]
        elif luck < 0.85 and messages:
            about, payload = random.choice(messages)
            getattr(daemon, f"take_{about}")(payload)
        elif luck < 0.94:
            daemon.fetch(random.choice(daemons))
        elif luck < 0.97 or not backups:
            backups.append(journal(copy_of=daemon))
        else:
            daemons.append(backups.pop(random.randrange(len(backups))))
    query = "SELECT id, revision, finished FROM records WHERE place NOT NULL"
    versions = sorted(row for each in daemons for row in each.store.database.execute(query))
    latest = {record: revision for record, revision, _ in versions}
    random.shuffle(daemons)
    share(*daemons)
    # A new daemon adds each career up afresh, with nothing to take back or to move.
    shown = share(daemons[0], newcomer := journal())
    kept = newcomer.store.database.execute(query).fetchall()
    assert {record: revision for record, revision, _ in kept} == latest
    assert len(shown["history"]) == len(shown["records"]) > 0
    assert not deleted & {each["id"] for each in shown["players"].values()}


def _random_rows(random):
    ids = random.sample("abcdefg", random.randint(1, 6))
    roots = ids[: random.randint(1, len(ids))]
    for each in ids:
        is_deleted, counts = random.random() < 0.15, random.choices(range(3), k=3)
        if each not in roots:
            yield PlayerRow(each, random.choice(roots), is_deleted)
        else:
            name = None if is_deleted else random.choice(NAMES)
            yield PlayerRow(
                each, None, is_deleted, name, *counts[:2], random.randint(1, 3), counts[2]
            )


def test_lists_of_players_agree_after_any_joins():
    def joined(*lists):
        return join((row for rows in lists for row in rows), lambda *_: random.random() < 0.3)

    for seed in range(400):
        random = Random(seed)
        lists = [joined(_random_rows(random)) for _ in range(3)]
        deleted = {row.id for rows in lists for row in rows if row.deleted}
        for _ in range(8):
            for n in random.sample(range(3), 3):
                lists[n] = joined(*random.sample([lists[n], lists[n - 1]], 2))
        assert lists[0] == lists[1] == lists[2] == joined(*lists), seed
        keys = [name_key(row.name) for row in lists[0] if row.name]
        assert len(keys) == len({*keys})
        assert not any(row.name for row in lists[0] if row.id in deleted)


def test_a_write_of_received_matches_ends_when_a_dart_waits(journal):
    sender, receiver = journal(), journal()
    for _ in range(3):
        sender.play("Ann", "Bo")
    receiver.take_players(sender.answer("players"))
    matches = check_matches(receiver.store, sender.answer("matches")).matches
    assert take_matches(receiver.store, matches, iter([False, True]).__next__) == 2
    assert receiver.games() == {"Ann": 2, "Bo": 2}
