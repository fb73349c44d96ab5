"""Says what a match is worth in a table when it is awarded or conceded."""

from collections.abc import Mapping

from pydantic import BaseModel, ValidationError

from boardd.engine.medley import MEDLEY, MedleyOptions
from boardd.engine.options import Count
from boardd.protocol.competition import MAX_LEGS
from boardd.protocol.models import identifier


class Length(BaseModel):
    """These are the options of any game that say how long a match is."""

    legs: Count = 1
    sets: Count = 1


def legs_awarded(game: str, options: Mapping[str, object], lost: int = 0) -> int:
    """Return the legs of a winner who has `lost` some, and is given all that were still to play."""
    given = {identifier(key): value for key, value in options.items()}
    try:
        if game == MEDLEY:
            medley = MedleyOptions.model_validate(given)
            return len(medley.games) - lost if medley.play_all else len(medley.games) // 2 + 1
        length = Length.model_validate(given)
    except ValidationError:
        # The game itself refuses bad options.
        return 1
    return min(length.legs * length.sets, MAX_LEGS)
