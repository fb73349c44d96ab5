"""What GG Darts remembers of each side, and of the turn that is being thrown."""

from dataclasses import dataclass, field

from boardd.engine.games.gg.models import Position, PowerUp


@dataclass(slots=True)
class Contestant:
    total: float = 0
    total_at_round_start: float = 0
    highest_total: float = 0  # Every milestone up to this total is spent.
    last_round: float | None = None
    position: Position = "first"
    charges: set[PowerUp] = field(default_factory=set)
    free_rethrow: bool = False
    has_earned_total_half: bool = False


@dataclass(slots=True)
class Visit:
    """This holds what is known of a turn until its score is locked."""

    total_before: float
    length: float | None = None
    longest: float | None = None  # After Remove, no string can be longer than this.
    estimated: bool = False
    measure_again: bool = False
    said_off_board: bool | None = None
    is_free_rethrow_due: bool = False
    second_tries: set[int] = field(default_factory=set)  # These darts were free re-throws.
    earned: set[PowerUp] = field(default_factory=set)
    used: list[PowerUp] = field(default_factory=list)
