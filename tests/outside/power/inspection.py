"""Checks a copy of the card as a cut left it, before any daemon could mend it."""

import json
import shutil
from collections import Counter

from boardd.config.config import Config
from boardd.journal.database import check
from boardd.storage.backups import backups_in
from boardd.storage.diagnosis import check_copies, check_database
from tests.outside.power.card import unpack
from tests.rigs.daemon import boardd, configure


def inspect(image, ended, published):
    """`ended` has the id of each game that was seen to end, and `published` has records by id."""
    home = image.parent
    unpack(image)
    # These are `boardd doctor`'s, and raise what it would report.
    config = Config(data_dir=home / "data")
    check_database(config)
    check_copies(config)
    for backup in backups_in(config.data_dir):
        assert check(backup, whole=True), f"{backup.name} is empty"

    export = boardd(home, "export", "games.jsonl", "--config", configure(home, {}, {}))
    assert (export.returncode, export.stderr) == (0, ""), export.stderr
    kept = [*map(json.loads, (home / "games.jsonl").read_text().splitlines())]
    finished = Counter(record["game_id"] for record in kept if record["finished"])
    for game_id in ended:
        assert finished[game_id] == 1, f"game {game_id} is kept {finished[game_id]} times"
    by_game = {record["game_id"]: record for record in kept}
    for game_id, record in published.items():
        assert by_game.get(game_id) == record, f"game {game_id} is not as it was published"
    shutil.rmtree(home)
