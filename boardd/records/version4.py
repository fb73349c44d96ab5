"""What a journal of version 4 knows about its players and their figures."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice

from boardd.engine.analysis.rated_games import why_unrated
from boardd.engine.analysis.review import checkout_rate
from boardd.journal.store import Store
from boardd.plugins import GAMES, PLUGIN_FAULTS
from boardd.protocol.commands import Player
from boardd.protocol.models import Json, name_key
from boardd.protocol.record import Formula, MatchRecord
from boardd.records.formulas import formulas_of
from boardd.records.placeholders import Placeholders

_POINTS = {
    "ppd": Formula("points", 1, "darts"),
    "ppr": Formula("points", 3, "darts"),
    "ppr_80": Formula("points_80", 3, "darts_80"),
    "ppr_first_nine": Formula("points_9", 3, "darts_9"),
}
_FIGHT = ("damage_dealt", "damage_taken", "lives_healed", "knockouts", "effective_darts")
_FOOTBALL = ("first_down", "touchdown", "field_goal", "interception")
# The statistics that the games of 0.1.0 gave, whatever they give today.
FORMULAS: dict[str, dict[str, Formula]] = {
    "x01": _POINTS,
    "count-up": _POINTS,
    "cricket": {
        "mpr": Formula("marks", 3, "darts"),
        "mpr_80": Formula("marks_80", 3, "darts_80"),
        "mpr_first_nine": Formula("marks_9", 3, "darts_9"),
    },
    "around-the-clock": {"hit_percent": Formula("points", 100, "darts")},
    "fight": {name: Formula(name) for name in _FIGHT},
    "football": {f"{name}s": Formula(name) for name in _FOOTBALL},
    "gg": {"average": Formula("halves", 0.5, "rounds")},
    "popdarts": {"rounds_won": Formula("rounds_won")},
    "halve-it": {},
    "shanghai": {},
}


def take_players(store: Store) -> list[tuple[str, str]]:
    """Return each player's key and name, and drop what the new tables replace."""
    if not store.has_table("players"):
        return []
    run = store.database.execute
    players = run("SELECT key, name FROM players").fetchall()
    for trigger in ("add_to_career", "take_from_career", "unrecord"):
        run(f"DROP TRIGGER {trigger}")
    run("DROP TABLE players")
    return players


def add_formulas(store: Store) -> None:
    run = store.database.execute
    for (game,) in run("SELECT DISTINCT game FROM careers").fetchall():
        # Version 4 showed no statistics either for a game whose plugin was gone.
        with suppress(*PLUGIN_FAULTS):
            formulas = FORMULAS[game] if game in FORMULAS else formulas_of(GAMES[game])
            run("INSERT INTO formulas VALUES (?, ?, 0)", (game, json.dumps(formulas)))


def order_drafts(store: Store) -> None:
    """Have the latest games filed first, so that the history stays in order while they move."""
    store.database.execute(
        "REPLACE INTO drafts SELECT drafts.* FROM matches JOIN drafts USING (board, game_id)"
        " WHERE NOT seq ORDER BY id"
    )


def mark_rated_plays(store: Store, latest: int) -> None:
    """Mark each player's latest rated games, so that ratings are right before any game is filed.

    Filing marks the others. To rewrite them all now would hold up a Pi's start.
    """
    run = store.database.execute
    query = "SELECT DISTINCT player, game FROM careers WHERE game IN ('x01', 'cricket')"
    for player, game in run(query).fetchall():
        plays = run(
            "SELECT plays.rowid, side, result FROM plays JOIN matches ON matches.id = match"
            " JOIN games ON (games.board, games.id) = (matches.board, game_id)"
            " WHERE (player, plays.game) = (?, ?) AND json_valid(result) AND json_valid(figures)"
            " AND json_extract(figures, '$.darts_80') ORDER BY match DESC",
            (player, game),
        )
        rated = ((row,) for row, side, result in plays if _is_rated(json.loads(result), side))
        rows = list(islice(rated, latest))
        plays.close()
        store.database.executemany("UPDATE plays SET rated = 1 WHERE rowid = ?", rows)


def _is_rated(state: Json, side: int) -> bool:
    # A game that could not be shown has a last state without sides.
    if not (sides := state["sides"]):
        return False
    handicap = sides[side].get("handicap", 0)
    return not why_unrated(state["game"], state["options"], len(sides), handicap)


def with_new_checkouts(old: Mapping[str, float], new: Mapping[str, float]) -> dict[str, float]:
    """Replace the checkouts of version 4, which took set-up darts for misses and pooled them."""
    kept = {name: n for name, n in old.items() if not name.startswith("checkout")}
    return kept | {name: n for name, n in new.items() if name.startswith("checkout")}


def is_recounted(record: MatchRecord) -> bool:
    """Return whether today's rules have played the game again, to count its checkouts."""
    return record.game == "x01" and not record.partial


def names_after_changes(
    store: Store, board: str, game_id: int, played: Sequence[str]
) -> list[str | None]:
    """Apply the renames and merges of version 4. A player whom it deleted becomes None."""
    names: list[str | None] = list(played)
    if not store.has_table("renamings"):
        return names
    query = "SELECT old_key, new_name FROM renamings WHERE board = ? AND last_game >= ? ORDER BY id"
    for old_key, new_name in store.database.execute(query, (board, game_id)):
        names = [new_name if name and name_key(name) == old_key else name for name in names]
    # It allowed a change during a game that made two of the players one. They stay two.
    keys = [name_key(name) for name in names if name]
    return [
        old if new and keys.count(name_key(new)) > 1 else new
        for old, new in zip(played, names, strict=True)
    ]


def summary_with_placeholders(summary: Json, players: Sequence[Player]) -> Json:
    hide = Placeholders(players).in_text
    sides = [
        side | {"name": hide(side["name"]), "stats": {hide(n): s for n, s in side["stats"].items()}}
        for side in summary["sides"]
    ]
    return summary | {"sides": sides}


def keep_figures(store: Store, record: MatchRecord, players: Sequence[Player]) -> None:
    """Give the record the statistics and figures that version 4 had, but for checkouts."""
    run = store.database.execute
    query = "SELECT id, summary FROM matches WHERE (board, game_id) = (?, ?)"
    if not (found := run(query, (record.board, record.game_id)).fetchone()):
        return
    match, summary = found[0], summary_with_placeholders(json.loads(found[1]), players)
    record.formulas = FORMULAS.get(record.game, record.formulas)
    for player in record.players:
        player.stats = summary["sides"][player.side]["stats"][player.name]
        if is_recounted(record):
            player.stats.pop("checkout_percent", None)
            player.stats |= checkout_rate(Counter(player.figures))
    query = "SELECT side, best_turn, figures FROM plays WHERE match = ? ORDER BY rowid"
    plays = run(query, (match,)).fetchall()
    for side in range(len(record.sides)):
        people = [each for each in record.players if each.side == side and not each.bot]
        own = [play for play in plays if play[0] == side]
        # Where a partner has been deleted, it is not known whose the remaining figures are.
        if len(own) == len(people):
            for player, (_, best_turn, figures) in zip(people, own, strict=True):
                player.best_turn = best_turn
                old = {name: n for name, n in json.loads(figures).items() if n}
                player.figures = (
                    with_new_checkouts(old, player.figures) if is_recounted(record) else old
                )
