"""`boardd stats`: the records in a terminal."""

import asyncio
import json
from collections import ChainMap
from collections.abc import Sequence
from datetime import datetime

from rich.table import Table

from boardd.cli.play.scoreboard import console
from boardd.cli.records.opening import with_records
from boardd.config.config import Config
from boardd.engine.scoring.checkout import Scoring
from boardd.journal.store import Store
from boardd.plugins import GAMES
from boardd.protocol.models import Json
from boardd.protocol.segments import NUMBERS
from boardd.records.advice import advice_for
from boardd.records.reading import Records

BARS = "▁▂▃▄▅▆▇█"
GAMES_SHOWN = 10
FINISHES_SHOWN = (32, 40, 60, 80, 100, 120)
CAPITALS = {"ppd", "ppr", "mpr"}


def show_stats(config: Config, name: str | None, scoring: Scoring, as_json: bool) -> None:
    def read(store: Store) -> Json:
        records = Records(store)
        found: Json = records.player(name) if name else {"players": records.leaderboard()}
        found["history"] = records.history(name)
        if name:
            found["advice"] = asyncio.run(advice_for(records.aimed_darts(name), scoring))
        return found

    found = with_records(config, read)
    if as_json:
        print(json.dumps(found))
        return
    if name:
        _show_player(found)
    else:
        keys = ("name", "rating", "flight", "ppr", "mpr", "games", "wins")
        _table("Players", keys, [[each[key] for key in keys] for each in found["players"]])
    games = [
        (
            f"{datetime.fromtimestamp(game['time']):%Y-%m-%d %H:%M}",
            game["board"],
            game["game"],
            ", ".join(
                f"{side['name']} {_score(side['score'])}{' (won)' * (index == game['winner'])}"
                for index, side in enumerate(game["sides"])
            ),
        )
        for game in found["history"][:GAMES_SHOWN]
    ]
    _table("Latest games", ("started", "board", "game", "result"), games)
    if not games:
        print("No game has been finished yet.")


def _show_player(player: Json) -> None:
    rating = (
        f"rating {player['rating']}, flight {player['flight']}"
        if player["rating"]
        else "no rating yet"
    )
    console.print(f"{player['name']}: {rating}")
    for game, career in player["games"].items():
        console.print(f"\n{game}: {_pairs(career)}")
    if player["awards"]:
        console.print(f"\nAwards: {_awards(player['awards'])}")
    for average, figures in player["trends"].items():
        if figures := [figure for figure in figures if figure is not None]:
            low, high = min(figures), max(figures)
            bars = (
                BARS[int((len(BARS) - 1) * (each - low) / (high - low or 1))] for each in figures
            )
            console.print(f"\n{average.upper()}, {low:g} to {high:g}: {''.join(bars)}")
    rivals = [list(rival.values()) for rival in player["head_to_head"]]
    _table("Head to head", ("against", "won", "lost", "games"), rivals)
    beds = player["beds"]
    rings = {"single": ("S", "SI", "SO"), "double": ("D",), "treble": ("T",)}
    hits = [
        (n, *(sum(beds.get(f"{r}{n}", 0) for r in ring) for ring in rings.values()))
        for n in NUMBERS
    ]
    hits = [
        *sorted(hits, key=lambda row: -sum(row[1:]))[:5],
        (25, beds.get("SB", 0), beds.get("DB", 0), 0),
    ]
    _table("Most hit", ("number", *rings), [row for row in hits if any(row[1:])])
    _show_advice(player["advice"])


def _show_advice(advice: Json) -> None:
    if not advice["spread_mm"]:
        console.print(f"\nAdvice: {advice['reason']}")
        return
    aim = advice["aim"]
    console.print(
        f"\nSpread {advice['spread_mm']} mm, from {advice['darts']} darts. "
        f"To score, aim at {aim['segment']}, for {aim['points']} a dart."
    )
    routes = ((score, advice["finishes"][str(score)]) for score in FINISHES_SHOWN)
    rows = [(score, " ".join(f["route"]), f"{f['chance']:.0%}", f["turns"]) for score, f in routes]
    _table("Finishes", ("from", "aim at", "this turn", "turns"), rows)


def _awards(counts: Json) -> str:
    """An award whose plugin is gone has only its name."""
    titles = ChainMap(*GAMES.map_working(lambda _, game: game.known_awards()).values())
    return ", ".join(f"{titles.get(name, _label(name))} ({n:g})" for name, n in counts.items())


def _score(score: float | None) -> str:
    return "?" if score is None else f"{score:g}"


def _label(key: str) -> str:
    return " ".join(word.upper() if word in CAPITALS else word for word in key.split("_"))


def _pairs(figures: Json) -> str:
    return ", ".join(f"{_label(key)} {value:.10g}" for key, value in figures.items())


def _table(title: str, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if rows:
        table = Table(*map(_label, headings), box=None, pad_edge=False, header_style="dim")
        for row in rows:
            table.add_row(*("" if cell is None else str(cell) for cell in row))
        console.print(f"\n{title}", style="bold")
        console.print(table)
