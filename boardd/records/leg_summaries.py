"""A medley's legs in brief, as the history and a match's page list them."""

from collections.abc import Sequence

from boardd.protocol.models import Json
from boardd.protocol.record import MatchRecord, RecordedLeg, with_names


def leg_summaries(record: MatchRecord, names: Sequence[str] = ()) -> list[Json]:
    """`names` fill the placeholders, if the record still has any."""
    return [
        {
            "game": leg.game,
            "winner": leg.winner,
            "sides": [_side(record, leg, index, names) for index in range(len(leg.sides))],
        }
        for leg in record.legs
    ]


def _side(record: MatchRecord, leg: RecordedLeg, index: int, names: Sequence[str]) -> Json:
    """The side is named after those who played the leg, as a substitute may have come since."""
    stats = {
        with_names(player.name, names): own.stats
        for own in leg.players
        if (player := record.players[own.player]).side == index
    }
    name, side = " & ".join(stats) or with_names(record.sides[index].name, names), leg.sides[index]
    return {"name": name, "score": side.score, "unrated": side.unrated, "stats": stats}
