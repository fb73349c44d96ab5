"""A match as displays see it."""

from collections.abc import Collection
from typing import Any

from boardd.engine.game import Game, sole_leader
from boardd.engine.match.legs import leg_game_of
from boardd.engine.match.match import Match
from boardd.engine.match.medley_match import MedleyMatch
from boardd.engine.session.scoresheet import Scoresheet
from boardd.engine.words import PULL_THEN
from boardd.protocol.state import LegalAction, SideState, State, Thrower, ThrownDart, TurnState


def state_of(sheet: Scoresheet, seq: int, match: Match | None = None, ready: bool = False) -> State:
    """Describe the match as it stands, or an earlier moment of it if `match` is one."""
    match = match or sheet.match
    game, leg, cork, phase = match.game, match.shown_game, match.cork, match.phase
    name, options = sheet.game_and_options(match, leg)
    bots, boards = sheet.bots_and_boards(match)
    coming = match.after_takeout() if phase == "takeout" else game
    is_dart_due = coming.phase == "throwing"
    prompt: dict[str, Any] = {} if phase == "finished" else {"prompt": _prompt(bots, match, coming)}
    return State(
        seq=seq,
        game=name,
        game_id=sheet.game_id,
        options=options,
        phase=phase,
        ready=ready,
        set=match.set,
        leg=match.leg,
        round=leg.round,
        winner=sole_leader(match.ranks) if match.ranks else None,
        turn=_turn(match),
        sides=_sides(match, leg, coming),
        medley=match.describe() if isinstance(match, MedleyMatch) else None,
        cork=cork.describe() if cork else None,
        left=list(match.absent) or None,
        waiting=[name for name in match.waiting if name not in match.absent] or None,
        guests=[each.name for each in (*sheet.start.players, *sheet.newcomers) if each.guest]
        or None,
        bots=bots,
        boards=boards,
        detail=leg.detail(),
        actions=_legal_actions(match, coming),
        targets=coming.targets() if is_dart_due else [],
        zones=coming.zones() if is_dart_due else None,
        hint=game.hint() if phase == "throwing" else None,
        recap=game.recap,
        **prompt,
    )


def _sides(match: Match, leg: Game[Any], coming: Game[Any]) -> list[SideState]:
    """Between legs of one game, a side that has just joined is shown as it will begin the next."""
    ranks, sides, last_places = match.places, [], coming.ranks
    if type(coming := leg_game_of(coming)) is not type(leg):
        coming = leg
    count = len(coming.sides if match.between_legs else match.legs_won)
    joiners_rank = count if leg.phase == "finished" else None
    for index, side in enumerate(coming.sides[:count]):
        has_played = index < len(match.legs_won)
        game = leg if has_played else coming
        sides.append(
            SideState(
                name=side.name,
                players=list(side.players),
                score=game.score(index),
                handicap=side.handicap,
                rank=ranks[index] if has_played else joiners_rank,
                legs=match.legs_won[index] if has_played else 0,
                sets=match.sets_won[index] if has_played else 0,
                detail=(coming if index in coming.absent_sides else game).side_detail(index),
                stats=game.stats(game.tallies[index]),
            )
        )
    if match.absent and match.between_legs:
        # The leg's places were settled before these left.
        for shown, last in zip(sides, last_places, strict=False):
            shown.rank = last or shown.rank
    return sides


def _prompt(bots: Collection[str], match: Match, coming: Game[Any]) -> str:
    thrower = coming.turn.player
    if match.phase != "takeout":
        return f"Wait while {thrower} throws." if thrower in bots else coming.prompt()
    if coming.is_entered or match.game.is_entered:
        return coming.prompt()
    has_bot_thrown = match.game.turn.player in bots
    if thrower in bots:
        return f"{'Wait' if has_bot_thrown else 'Pull the darts and wait'} while {thrower} throws."
    return coming.prompt() if has_bot_thrown else PULL_THEN + coming.prompt()


def _turn(match: Match) -> TurnState:
    turn = match.game.turn
    return TurnState(
        side=turn.side,
        player=turn.player,
        darts=[ThrownDart(n=n, segment=segment, x=x, y=y) for n, segment, x, y in turn.darts],
        darts_left=turn.darts_left,
        total=turn.total,
        bust=turn.bust,
        next=Thrower(**match.upcoming._asdict()) if match.phase == "takeout" else None,
    )


def _legal_actions(match: Match, coming: Game[Any]) -> list[LegalAction]:
    if not coming.actions:
        return []
    games = [] if match.game.turn.over else [match.game]
    if match.phase == "takeout":
        games.append(coming)
    legal = []
    for action in coming.actions:
        if game := next((game for game in games if not action.why_not(game)), None):
            line, schema = action.help_now(game), action.parameters(game)
            legal.append(LegalAction(name=action.name, help=line, parameters=schema))
    return legal
