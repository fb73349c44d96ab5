"""`boardd stats`: the records in a terminal."""

import asyncio
import json
from collections import ChainMap
from collections.abc import Container, Iterable, Iterator, Mapping
from datetime import datetime

from boardd.cli.play.scoreboard import console
from boardd.cli.records.bars import bars
from boardd.cli.records.opening import with_records
from boardd.cli.records.practice import show_practice
from boardd.cli.tables import print_table
from boardd.config.config import Config
from boardd.engine.analysis.rated_games import RATED_GAMES_IN_WORDS
from boardd.engine.scoring.awards import STANDARD_AWARDS
from boardd.engine.scoring.checkout import Scoring
from boardd.engine.words import counted
from boardd.journal.store import Store
from boardd.plugins import GAMES
from boardd.protocol.models import Json
from boardd.protocol.segments import NUMBERS
from boardd.records.advice import advice_for
from boardd.records.glossary import CAREER, CHECKOUTS, GIVEN_RATING, STANDING, Term
from boardd.records.reading import Records

GAMES_SHOWN = 10
FINISHES_SHOWN = (32, 40, 60, 80, 100, 120)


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
        show_practice(found)
        _show_advice(found["advice"], scoring)
    else:
        _show_leaderboard(found["players"])
    games = [row for game in found["history"][:GAMES_SHOWN] for row in _rows_of(game)]
    print_table("Latest games", ("Started", "Board", "Game", "Result"), games)
    if not games:
        print("No game has been finished yet. Start one on the page, or with `boardd play`.")
    elif not name:
        console.print("\nFor one player's record and advice, run `boardd stats NAME`.")


def _rows_of(game: Json) -> Iterator[tuple[str, ...]]:
    """Yield the match's row, and in a medley one for each leg."""
    started = f"{datetime.fromtimestamp(game['time']):%Y-%m-%d %H:%M}"
    yield started, game["board"], game["game"], _result(game)
    for leg in game.get("legs", ()):
        yield "", "", f"  {leg['game']}", _result(leg)


def _result(played: Json) -> str:
    if drill := played.get("drill"):
        return f"{played['sides'][0]['name']}: {drill['figure'].lower()} {drill['result']:g}"
    return ", ".join(
        f"{side['name']} {_score(side['score'])}"
        + " (won)" * (index == played["winner"])
        + " (conceded)" * side.get("conceded", False)
        for index, side in enumerate(played["sides"])
    )


def _show_leaderboard(players: list[Json]) -> None:
    headings = ("Name", *(term.label for term in STANDING.values()), "Games", "Wins")
    rows = [
        (each["name"], _rating(each), *(each[k] for k in ("flight", "ppr", "mpr", "games", "wins")))
        for each in players
    ]
    print_table("Players", headings, rows)
    if players:
        _explain(STANDING.values())


def _show_player(player: Json) -> None:
    console.print(player["name"], style="bold")
    if player["rating"]:
        shown = {key: player[key] for key in STANDING if player[key] is not None}
        standing = _pairs(shown | {"rating": _rating(player)}, _labels(STANDING))
        console.print(f"{standing}, from {counted(player['rated_games'], 'rated game')}")
        _explain(STANDING[key] for key in shown)
    else:
        console.print(f"No rating yet. To get one, finish a game of {RATED_GAMES_IN_WORDS}.")
    if given := player["given_rating"]:
        now = f"handicaps and seeding go by {player['working_rating']:g}"
        console.print(f"{GIVEN_RATING.label} {given:g}; {now}")
        _explain([GIVEN_RATING])
    for game, career in player["games"].items():
        _show_career(game, career, player["checkouts"].get(game, []))
    if player["awards"]:
        console.print(f"\nAwards: {_awards(player['awards'], player['games'])}")
    for average, figures in player["trends"].items():
        if figures := [figure for figure in figures if figure is not None]:
            low, high = min(figures), max(figures)
            label = STANDING[average].label
            console.print(f"\n{label} game by game, {low:g} to {high:g}: {bars(figures)}")
    rivals = [list(rival.values()) for rival in player["head_to_head"]]
    print_table("Head to head", ("Against", "Won", "Lost", "Games"), rivals)
    beds = player["beds"]
    rings = {"Single": ("S", "SI", "SO"), "Double": ("D",), "Treble": ("T",)}
    hits = [
        (n, *(sum(beds.get(f"{r}{n}", 0) for r in ring) for ring in rings.values()))
        for n in NUMBERS
    ]
    hits = [
        *sorted(hits, key=lambda row: -sum(row[1:]))[:5],
        (25, beds.get("SB", 0), beds.get("DB", 0), 0),
    ]
    print_table("Most hit", ("Number", *rings), [row for row in hits if any(row[1:])])


def _show_career(game: str, career: Json, checkouts: list[Json]) -> None:
    # X01's own `checkout_percent` pools the out rules, and is kept only for programs.
    shown = {k: v for k, v in career.items() if (game, k) != ("x01", "checkout_percent")}
    console.print(f"\n{game}: {_pairs(shown, _labels(CAREER))}")
    for rate in checkouts:
        console.print(
            f"{CHECKOUTS.label}, {rate['out']} out: "
            f"{rate['hits']} of {rate['tries']}, {rate['percent']:g}%"
        )
    averages = [CAREER[key] for key in shown if key in CAREER and key != "contests"]
    _explain([*averages, *[CHECKOUTS] * bool(checkouts)])


def _show_advice(advice: Json, scoring: Scoring) -> None:
    if not advice["spread_mm"]:
        console.print(f"\nAdvice: {advice['reason']}.")
        return
    aim = advice["aim"]
    console.print(
        f"\nSpread {advice['spread_mm']} mm, from {advice['darts']} darts. "
        f"To score, aim at {aim['segment']}, for {aim['points']} a dart."
    )
    routes = ((score, advice["finishes"][str(score)]) for score in FINISHES_SHOWN)
    rows = [(score, " ".join(f["route"]), f"{f['chance']:.0%}", f["turns"]) for score, f in routes]
    title = f"Finishes for {scoring.way_out} out, {'fat' if scoring.fat_bull else 'split'} bull"
    print_table(title, ("From", "Aim at", "This turn", "Turns"), rows)


def _awards(counts: Json, played: Container[str]) -> str:
    """An award whose plugin is gone has only its name."""
    by_game = GAMES.map_working(lambda _, game: game.known_awards(), among=played)
    titles = ChainMap(*by_game.values(), dict(STANDARD_AWARDS))
    return ", ".join(f"{titles.get(name, _label(name))} ({n:g})" for name, n in counts.items())


def _score(score: float | None) -> str:
    return "?" if score is None else f"{score:g}"


def _rating(player: Json) -> str | None:
    if not player["rating"]:
        return player["given_rating"] and f"{player['given_rating']:g} (given)"
    return f"{player['rating']:g}{' (provisional)' * player['provisional']}"


def _label(key: str) -> str:
    return key.replace("_", " ").capitalize()


def _labels(terms: Mapping[str, Term]) -> dict[str, str]:
    return {key: term.label for key, term in terms.items()}


def _pairs(figures: Json, labels: Mapping[str, str]) -> str:
    return ", ".join(
        f"{labels.get(key) or _label(key)} "
        + (value if isinstance(value, str) else f"{value:.10g}")
        for key, value in figures.items()
    )


def _explain(terms: Iterable[Term]) -> None:
    for label, meaning in terms:
        console.print(f"  {label}: {meaning}", style="dim")
