"""Which games count towards a rating. An average means something only among games that are alike.

The kinds of game are those that the National Dart Association rates. This reads a game's stored
options and not its rules, so it also serves for games whose rules have changed.
"""

from collections.abc import Mapping
from typing import Any

LOWEST_START = 301
# From less, one turn can end the leg, so most darts are thrown to finish and not to score.
LOWEST_HANDICAPPED_START = 181
# Leagues play to at least this round limit and this overkill, and give at most these marks.
FEWEST_ROUNDS = 10
LOWEST_OVERKILL = 200
MOST_MARKS = 14
# A rating from fewer games is provisional.
GAMES_TO_ESTABLISH = 24

RATED_GAMES_IN_WORDS = (
    f"X01 from {LOWEST_START} or more with straight in, straight out and a fat bull, "
    "or standard Cricket against an opponent"
)


def why_unrated(game: str, options: Mapping[str, Any], sides: int, handicap: int) -> str | None:
    """Return what keeps a game from counting for a side with this handicap, or None if nothing."""
    if game == "x01":
        start = options["start"]
        reasons = {
            f"from {start}": start < LOWEST_START,
            f"{options['in']} in": options["in"] != "straight",
            f"{options['out']} out": options["out"] != "straight",
            "split bull": options["bull"] != "fat",
            "large handicap": start >= LOWEST_START and start - handicap < LOWEST_HANDICAPPED_START,
        }
    elif game == "cricket":
        # Each of these stops marks from counting that would count in a league's game.
        reasons = {
            options["variant"]: options["variant"] != "standard",
            f"{options.get('numbers')} numbers": "numbers" in options,
            "no opponent": sides == 1,
            "low overkill": (options["overkill"] or LOWEST_OVERKILL) < LOWEST_OVERKILL,
            "large handicap": handicap > MOST_MARKS,
        }
    else:
        return "not X01 or Cricket"
    reasons["few rounds"] = (options["round_limit"] or FEWEST_ROUNDS) < FEWEST_ROUNDS
    return ", ".join(reason for reason, applies in reasons.items() if applies) or None
