"""A football game that 0.1.0 stored, when a kick was good only in the 3."""

import json
import lzma

import pytest

from boardd.journal.database import open_database
from boardd.journal.recovery import RulesChanged, restore_game
from boardd.journal.store import Store
from boardd.plugins import GAMES
from tests.rigs.records import VERSION_4, answers_of_version_4


def test_it_keeps_its_scores_unless_a_kick_that_missed_would_now_be_good(home):
    old = next(g for g in answers_of_version_4()["games"] if g["state"]["game"] == "football")
    journal = lzma.decompress((VERSION_4 / "boardd.sqlite3.xz").read_bytes())
    (home / "boardd.sqlite3").write_bytes(journal)
    with open_database(home) as database:
        game = Store(database), GAMES, old["board"], old["game_id"]
        assert restore_game(*game).match.game.points == [s["score"] for s in old["state"]["sides"]]

        # Every missed kick is moved into the 19, where 0.1.0 would have said the same of it.
        query = "SELECT rowid, entry FROM entries WHERE game = ? AND events LIKE '%no_good%'"
        for row, entry in database.execute(query, (old["game_id"],)).fetchall():
            database.execute(
                "UPDATE entries SET entry = replace(entry, :old, :new),"
                " events = replace(events, :old, :new) WHERE rowid = :row",
                {"old": json.dumps(json.loads(entry).get("segment")), "new": '"S19"', "row": row},
            )
        with pytest.raises(RulesChanged, match="its rules have changed, and would score event"):
            restore_game(*game)
