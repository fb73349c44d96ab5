"""What the records' figures are called and what they mean, for the page and `boardd stats`."""

from typing import NamedTuple

from boardd.engine.analysis.rated_games import GAMES_TO_ESTABLISH, RATED_GAMES_IN_WORDS
from boardd.records.reading import RATED_GAMES


class Term(NamedTuple):
    label: str
    help: str


_UNTIL_80 = "until a leg is 80% done"
_LATEST = f"{_UNTIL_80}, in the last {RATED_GAMES} rated games"

# These are of the leaderboard, and of the top level of a player's record.
STANDING = {
    "rating": Term(
        "Rating",
        f"From 1 to 18. Only these games count: {RATED_GAMES_IN_WORDS}. Short games and large "
        f"handicaps do not. A rating is provisional until {GAMES_TO_ESTABLISH} games have counted.",
    ),
    "flight": Term("Flight", "The rating's class, from C through B and A up to SA."),
    "ppr": Term("Rating PPR", f"Points for three darts {_LATEST} of X01."),
    "mpr": Term("Rating MPR", f"Marks for three darts {_LATEST} of Cricket."),
}
GIVEN_RATING = Term(
    "Given rating",
    "Handicaps and seeding go by this until the player has earned a rating. Each rated game "
    f"moves it towards the earned one, and after {GAMES_TO_ESTABLISH} it no longer counts.",
)
# These are of a career in one game, whatever its options were.
CAREER = {
    "contests": Term("Contests", "Games against people, with no bot. Only these give wins."),
    "medley_legs": Term("Medley legs", "Legs of this game in medleys. They count for averages."),
    "ppd": Term("Career PPD", "Points for one dart, over every game, rated or not."),
    "ppr": Term("Career PPR", "Points for three darts, over every game, rated or not."),
    "mpr": Term("Career MPR", "Marks for three darts, over every game, rated or not."),
    "ppr_80": Term("Career PPR at 80%", f"Career PPR, but only {_UNTIL_80}."),
    "mpr_80": Term("Career MPR at 80%", f"Career MPR, but only {_UNTIL_80}."),
    "ppr_first_nine": Term("First nine", "Points for three darts, in each leg's first nine."),
    "mpr_first_nine": Term("First nine", "Marks for three darts, in each leg's first nine."),
}
CHECKOUTS = Term(
    "Checkouts", "Finishes, out of the darts thrown to finish. Set-up darts do not count."
)

GLOSSARY = {
    "standing": {key: term._asdict() for key, term in STANDING.items()},
    "career": {key: term._asdict() for key, term in CAREER.items()},
    "given_rating": GIVEN_RATING._asdict(),
    "checkouts": CHECKOUTS._asdict(),
}
