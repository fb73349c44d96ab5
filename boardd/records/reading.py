"""Reads what the page and `boardd stats` show. Careers are kept summed, so this is quick."""

import json
from collections import Counter, defaultdict

from boardd.engine.analysis.rated_games import GAMES_TO_ESTABLISH
from boardd.engine.analysis.ratings import rating_of, working_rating
from boardd.engine.analysis.review import Figures, checkouts_by_out_rule
from boardd.engine.analysis.weak_spots import weak_spots
from boardd.engine.medley import MEDLEY
from boardd.journal.recovery import read_start
from boardd.journal.store import Store
from boardd.protocol.errors import Refusal, unknown
from boardd.protocol.models import Json, name_key
from boardd.protocol.record import PLACEHOLDER_IN_JSON, Formula, with_names_in_json
from boardd.records import version4
from boardd.records.bests import drills_of
from boardd.records.formulas import MEDLEY_LEGS, work_out
from boardd.records.seats import names_of, people_of

RATED_GAMES = 30
TREND_GAMES = 50
HISTORY_PAGE = 30
DARTS_FOR_A_SPREAD = 1000
MOST_GAMES_FOR_A_SPREAD = 200
# For each average, the game that gives it and the figure that is averaged.
AVERAGES = {"ppr": ("x01", "points"), "mpr": ("cricket", "marks")}

# A game's points or marks until its legs were 80% done, and the darts that they took.
RatedGame = tuple[int, int]


class Records:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._query = store.database.execute

    def id_of(self, name: str) -> str | None:
        rows = self._query("SELECT id FROM players WHERE key = ?", (name_key(name),))
        return next((player for (player,) in rows), None)

    def key_of(self, name: str) -> str:
        if not self.id_of(name):
            query = "SELECT name FROM players WHERE key NOT NULL LIMIT 1000"
            names = [name for (name,) in self._query(query)]
            raise Refusal(unknown("player", name, names), "invalid")
        return name_key(name)

    def working_rating(self, name: str, given: float | None = None) -> float | None:
        """Return what handicaps and seeding go by. `given` replaces their given rating."""
        rating: float | None = self._standing(name_key(name), given)["working_rating"]
        return rating

    def leaderboard(self) -> list[Json]:
        rows = self._query(
            "SELECT id, key, name, sum(total) FILTER (WHERE figure = 'games'),"
            " sum(total) FILTER (WHERE figure = 'wins') FROM players"
            " LEFT JOIN careers ON key = player AND figure IN ('games', 'wins') WHERE key NOT NULL"
            " GROUP BY key HAVING sum(total) OR given_rating"
        ).fetchall()
        players = [
            {"id": player, "name": name, "games": games or 0, "wins": wins or 0}
            | self._standing(key)
            for player, key, name, games, wins in rows
        ]
        return sorted(
            players, key=lambda each: (-(each["rating"] or 0), -each["wins"], each["name"])
        )

    def player(self, name: str) -> Json:
        key = self.key_of(name)
        careers: dict[str, Figures] = defaultdict(Counter)
        query = "SELECT game, figure, total FROM careers WHERE player = ? AND total"
        for game, figure, total in self._query(query, (key,)):
            careers[game][figure] = total
        everything = sum(careers.values(), Counter())
        return {
            "id": self.id_of(name),
            "name": self._query("SELECT name FROM players WHERE key = ?", (key,)).fetchone()[0],
            **self._standing(key),
            "games": {game: self._career(key, game, figures) for game, figures in careers.items()},
            "checkouts": {
                game: rates
                for game, figures in careers.items()
                if (rates := checkouts_by_out_rule(figures))
            },
            "awards": _under("award", everything),
            "beds": _under("bed", everything),
            "trends": {
                average: [_average([each]) for each in reversed(games)]
                for average, games in self._rated_games(key, TREND_GAMES).items()
            },
            "drills": drills_of(self._store, key),
            "weakest": weak_spots(everything),
            "head_to_head": self._head_to_head(key),
        }

    def aimed_darts(self, name: str) -> dict[str, int]:
        """Count the beds of the player's latest darts that were thrown to score, if any."""
        hits: Counter[str] = Counter()
        query = "SELECT figures FROM plays WHERE player = ? ORDER BY match DESC LIMIT ?"
        for (figures,) in self._query(query, (name_key(name), MOST_GAMES_FOR_A_SPREAD)).fetchall():
            if hits.total() < DARTS_FOR_A_SPREAD:
                hits.update(_under("aimed", json.loads(figures)))
        return dict(hits)

    def history(self, name: str | None = None, before: int | None = None) -> list[Json]:
        """List games by the order in which they ended, as the clock may have been wrong."""
        chosen = (
            "SELECT DISTINCT match FROM plays WHERE player = :key AND"
            if name
            else "SELECT id AS match FROM matches WHERE"
        )
        rows = self._query(
            f"SELECT * FROM matches WHERE id IN ({chosen} match < :before ORDER BY match DESC"
            " LIMIT :page) ORDER BY id DESC",
            {"key": name and self.key_of(name), "before": before or 2**62, "page": HISTORY_PAGE},
        )
        columns = ("id", "board", "game_id", "game", "time")
        return [
            dict(zip(columns, row, strict=False)) | self._named(row[1], row[2], row[-1])
            for row in rows
        ]

    def _named(self, board: str, game_id: int, summary: str) -> Json:
        if not PLACEHOLDER_IN_JSON.search(summary):
            # The game is one of version 4 that has not been filed yet.
            players = read_start(self._store, board, game_id).players
            summary = json.dumps(version4.summary_with_placeholders(json.loads(summary), players))
        names = names_of(people_of(self._store, board, game_id))
        return dict(json.loads(with_names_in_json(summary, names)))

    def _standing(self, key: str, given: float | None = None) -> Json:
        games = self._rated_games(key)
        averages, count = _averages(games), sum(map(len, games.values()))
        rating, flight = rating_of(*averages.values()) or (None, None)
        query = "SELECT given_rating FROM players WHERE key = ?"
        (stored,) = self._query(query, (key,)).fetchone() or (None,)
        return {
            "rating": rating,
            "flight": flight,
            **averages,
            "rated_games": count,
            "provisional": 0 < count < GAMES_TO_ESTABLISH,
            "given_rating": stored,
            "working_rating": working_rating(rating, count, given or stored),
        }

    def _rated_games(self, key: str, most: int = RATED_GAMES) -> dict[str, list[RatedGame]]:
        """Return, for each of `AVERAGES`, the player's rated games from the latest back."""
        query = (
            "SELECT coalesce(json_extract(figures, ?), 0), json_extract(figures, '$.darts_80')"
            " FROM plays INDEXED BY rated_plays WHERE player = ? AND game = ? AND rated"
            " ORDER BY match DESC LIMIT ?"
        )
        return {
            average: self._query(query, (f"$.{what}_80", key, game, most)).fetchall()
            for average, (game, what) in AVERAGES.items()
        }

    def _career(self, key: str, game: str, figures: Figures) -> Json:
        career: Json = {name: figures[name] for name in ("games", "contests", "wins", "darts")}
        if game == MEDLEY:
            # A medley's darts are in the careers of its legs' games.
            del career["darts"]
        elif figures[MEDLEY_LEGS]:
            career[MEDLEY_LEGS] = figures[MEDLEY_LEGS]
        for (stored,) in self._query("SELECT formulas FROM formulas WHERE game = ?", (game,)):
            formulas = {name: Formula(*each) for name, each in json.loads(stored).items()}
            career |= work_out(formulas, figures)
        if "ppr" in career:
            query = "SELECT max(best_turn) FROM plays WHERE player = ? AND game = ?"
            career["best_turn"] = self._query(query, (key, game)).fetchone()[0]
        return career

    def _head_to_head(self, key: str) -> list[Json]:
        rows = self._query(
            "SELECT name, sum(own.rank < other.rank), sum(own.rank > other.rank), count(*) AS games"
            " FROM plays AS own JOIN plays AS other USING (match)"
            " JOIN players ON key = other.player"
            " WHERE own.player = ?1 AND other.player != ?1 AND own.side != other.side"
            " AND own.rank NOT NULL AND other.rank NOT NULL GROUP BY key ORDER BY games DESC",
            (key,),
        )
        return [dict(zip(("name", "won", "lost", "games"), row, strict=True)) for row in rows]


def _under(kind: str, figures: Figures) -> dict[str, int]:
    prefix = f"{kind}:"
    return {key.removeprefix(prefix): n for key, n in figures.items() if key.startswith(prefix)}


def _averages(games: dict[str, list[RatedGame]]) -> dict[str, float | None]:
    return {average: _average(each) for average, each in games.items()}


def _average(games: list[RatedGame]) -> float | None:
    if not games:
        return None
    scored, darts = map(sum, zip(*games, strict=True))
    return round(3 * scored / darts, 2)
