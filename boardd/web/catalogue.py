"""What the page needs to know of the games. It is a program, as it has to load all of them."""

import json
import sys
from contextlib import redirect_stdout, suppress
from typing import Any

from boardd.engine.game import Game
from boardd.plugins import GAMES, summary_of
from boardd.protocol import geometry
from boardd.protocol.errors import BoarddError
from boardd.protocol.models import Json


def _catalogue() -> Json:
    games = {}
    for name in GAMES:
        # A broken plugin is only left out.
        with suppress(BoarddError):
            games[name] = _describe(name, GAMES[name])
    rings = dict(zip(geometry.RINGS, geometry.EDGES, strict=True))
    return {"games": games, "board": {"numbers": geometry.CLOCKWISE, "rings": rings}}


def _describe(name: str, game: type[Game[Any]]) -> Json:
    summary = summary_of(game)
    how_to_play = (game.__doc__ or "").partition(summary)[2] if summary else ""
    return {
        "title": game.title or name.replace("-", " ").title(),
        "summary": summary,
        "how_to_play": " ".join(how_to_play.split()),
        "sides": [game.min_sides, game.max_sides],
        "options": game.options_model.model_json_schema(),
        "presets": game.presets,
        "handicap": game.handicap,
        "legend": game.legend,
    }


if __name__ == "__main__":
    # A plugin may print as it loads.
    with redirect_stdout(sys.stderr):
        catalogue = _catalogue()
    json.dump(catalogue, sys.stdout)
