"""Whatever a daemon can have recorded is taken by another, and outlasts damage there."""

import lzma
from contextlib import closing, suppress
from random import Random

import pytest

from boardd.config.config import Config
from boardd.journal.database import open_for_writing
from boardd.journal.notices import ask_for_repair
from boardd.journal.store import Store
from boardd.plugins import GAMES
from boardd.protocol.errors import Refusal
from boardd.records import copies
from boardd.records.filing import Failed, file_all
from boardd.sharing.answers import digests
from boardd.storage.repair import repair_if_damaged
from tests.rigs.random_play import coming_or_going, legal_command
from tests.rigs.records import VERSION_4
from tests.rigs.sharing import LoneJournal, everything_shared, share

PLAYERS = [{"name": "Ann"}, {"name": "Bo"}, {"name": "Visitor", "guest": True}]
MEDLEY = {"games": [{"game": "count-up", "options": {"round_limit": 1}}] * 3, "cork": True}


def test_every_game_is_shared_whoever_comes_and_goes(journal):
    sender, random = journal(), Random(1)
    games = {"medley": MEDLEY} | {game: {} for game in GAMES}
    for game, options in games.items():
        sender.do("start", game=game, players=PLAYERS[: 3 if game == "x01" else 2], options=options)
        moves = 0
        while (state := sender.session.state().model_dump(mode="json"))["phase"] != "finished":
            moves += 1
            choose = coming_or_going if moves > 25 else legal_command
            with suppress(Refusal):
                sender.do((command := choose(state, random)).pop("type"), **command)
    assert {match["game"] for match in share(sender, journal())["history"]} == games.keys()


def test_the_games_of_version_4_count_once_on_cloned_cards(home, cleanup, journal):
    def upgraded(name):
        (folder := home / name).mkdir()
        old = lzma.decompress((VERSION_4 / "boardd.sqlite3.xz").read_bytes())
        (folder / "boardd.sqlite3").write_bytes(old)
        return cleanup.enter_context(closing(LoneJournal(folder)))

    one, clone = upgraded("one"), upgraded("clone")
    before = one.games()
    list(file_all(one.store, Failed(), with_version_4=True))
    clone.fetch(one)
    list(file_all(clone.store, Failed(), with_version_4=True))
    share(one, clone, newcomer := journal())
    assert newcomer.games() == before


@pytest.mark.parametrize("is_journal_lost", [False, True])
def test_a_repair_keeps_received_matches_in_their_places(journal, is_journal_lost):
    one, other = journal(), journal()
    for each in (one, other, one):
        each.play("Ann", "Bo")
        shown = share(one, other)
    folder, before = one.database.parent, digests(one.store)
    for record in shown["records"]:
        copies.write_match(folder, copies.match_in(one.store, record))
    copies.copy_players(one.store, folder)
    one.close()
    if is_journal_lost:
        one.database.unlink()
    ask_for_repair(folder, "a test")
    repair_if_damaged(Config(data_dir=folder))
    assert [*folder.glob("damage*")]
    with closing(open_for_writing(one.database)) as database:
        assert (everything_shared(Store(database)), digests(Store(database))) == (shown, before)
