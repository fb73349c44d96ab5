"""Says in one sentence what should happen now in a competition."""

from boardd.engine.competition.competition import Competition
from boardd.engine.competition.fixture import Fixture
from boardd.engine.words import listed
from boardd.protocol.competition import Phase


def prompt_for(
    competition: Competition, phase: Phase, winner: int | None, coming: list[Fixture]
) -> str:
    def names(fixture: Fixture) -> str:
        sides = competition.names(fixture.entrants)
        return " v ".join(sides) if len(sides) == 2 else listed(sides)

    fixtures, on_now = competition.bracket.fixtures.values(), competition.bracket.on_boards.values()
    if disputed := next((each for each in fixtures if each.dispute), None):
        number, board = disputed.number, disputed.board
        return f"Match {number} was changed on {board}, so the organizer must check its result."
    if phase == "finished":
        return _ending(competition, winner)
    if called := [fixture for fixture in on_now if fixture.status == "called"]:
        return f"{names(called[-1])}: go to {called[-1].board}."
    if phase == "between_weeks":
        return f"Week {competition.week} is over, and the organizer opens the next."
    if phase == "paused":
        return "No more matches are called until the organizer resumes play."
    if coming:
        return f"Next is {names(coming[0])}."
    if len(on_now) > 1:
        return f"{len(on_now)} matches are being played."
    if only := next(iter(on_now), None):
        return f"{only.label}: {names(only)}, on {only.board}."
    postponed = next(each for each in fixtures if each.status == "postponed")
    return f"Match {postponed.number} is postponed until the organizer resumes play."


def _ending(competition: Competition, winner: int | None) -> str:
    name = competition.created.setup.name
    if winner is not None:
        return f"{competition.names([winner])[0]} won {name}."
    if competition.is_ended:
        return f"{name} was ended early, with no winner."
    return f"{name} has no winner, as those who were left have withdrawn."
