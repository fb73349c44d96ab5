"""Which matches are drills, and what the state and the record say of one."""

from contextlib import suppress

from boardd.engine.game import Drill
from boardd.engine.options import Options
from boardd.engine.session.scoresheet import Scoresheet
from boardd.protocol.events import PersonalBest
from boardd.protocol.models import Json
from boardd.protocol.record import RecordedDrill
from boardd.protocol.state import DrillState


def drill_in(sheet: Scoresheet) -> Drill | None:
    """A drill is one leg, which one person plays from start to end without a handicap."""
    if len(sheet.start.players) > 1:
        return None
    player, match, options = sheet.start.players[0], sheet.match, sheet.options
    if player.bot or player.handicap or match.joined or match.conceded:
        return None
    return sheet.rules.drill_for(options) if options.legs == options.sets == 1 else None


def drill_state(sheet: Scoresheet, best: float | None) -> DrillState | None:
    if not (drill := drill_in(sheet)):
        return None
    result = _result_of(sheet)
    is_new_best = result is not None and best is not None and drill.beats(result, best)
    return DrillState(**drill._asdict(), best=best, result=result, is_new_best=is_new_best)


def new_best_in(sheet: Scoresheet, best: float | None) -> PersonalBest | None:
    if best is None or not sheet.match.ranks:
        return None
    drill, player = None, sheet.start.players[0].name
    # A plugin's fault must not keep the dart from being saved. Drawing the state reports it.
    with suppress(Exception):
        drill = drill_state(sheet, best)
    if not drill or drill.result is None or not drill.is_new_best:
        return None
    return PersonalBest(player=player, figure=drill.figure, result=drill.result, previous=best)


def recorded_drill(sheet: Scoresheet) -> RecordedDrill | None:
    if not (drill := drill_in(sheet)) or (result := _result_of(sheet)) is None:
        return None
    title = sheet.rules.title_for(sheet.options) or sheet.start.game.replace("-", " ").title()
    return RecordedDrill(**drill._asdict(), title=title, options=own_options(sheet), result=result)


def own_options(sheet: Scoresheet) -> Json:
    """Return the options that set a drill's bests apart.

    Corks, the first throw and the like make no difference to somebody who is alone. Defaults are
    left out, so that a game can gain an option and keep its bests.
    """
    shared = set(Options.model_fields)
    return sheet.options.model_dump(mode="json", exclude_defaults=True, exclude=shared)


def _result_of(sheet: Scoresheet) -> float | None:
    return sheet.match.leg_game.drill_result() if sheet.match.ranks else None
