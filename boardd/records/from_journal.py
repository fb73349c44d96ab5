"""Makes the record of a game that was saved without one.

That is a game of version 4, an unfinished game that is still on its board, or one whose plugin
failed. Today's rules are used only if they give the scores that the game had.
"""

import json
import logging
import sqlite3
import time
from itertools import count

from boardd.engine.medley import MEDLEY
from boardd.engine.session.storage import UnreadableEntry
from boardd.journal.recovery import read_roster, restore_game, stored_scores
from boardd.journal.store import Store
from boardd.plugins import GAMES, PLUGIN_FAULTS
from boardd.protocol.models import Json
from boardd.protocol.record import MatchRecord, PlayerInLeg, RecordedLeg, SideInLeg, pack
from boardd.records import version4
from boardd.records.builder import RecordBuilder
from boardd.records.formulas import MEDLEY_LEGS
from boardd.records.from_events import DartsFromEvents
from boardd.records.outline import add_legs, outline, with_result
from boardd.records.placeholders import Placeholders

log = logging.getLogger(__name__)

# Giving way takes as long as three steps of a game.
STEPS_AT_A_TIME = 3
_steps = count()


def record_from_journal(store: Store, board: str, game_id: int) -> MatchRecord:
    try:
        builder = RecordBuilder(restore_game(store, GAMES, board, game_id, _let_others_run))
        for _ in range(builder.moves_behind()):
            builder.play_next()
            _let_others_run()
        # This refuses what JSON cannot hold, such as a score that is not a number.
        return MatchRecord.model_validate_json(builder.record().model_dump_json())
    except (sqlite3.Error, UnreadableEntry):
        raise
    except PLUGIN_FAULTS as error:
        log.info("%s: game %d is recorded from its events: %s", board, game_id, error)
        return _without_rules(store, board, game_id)


def _without_rules(store: Store, board: str, game_id: int) -> MatchRecord:
    roster, result = read_roster(store, board, game_id), store.result(board, game_id)
    everybody = list(roster.players.values())
    # A game that could not be shown has a last state without sides.
    state = last if result and (last := json.loads(result))["sides"] else None
    record = outline(roster, game_id, state)
    record.partial, record.formulas = True, version4.FORMULAS.get(record.game, {})
    events = [event for _, row in store.game_events(board, game_id) for event in row]
    if state:
        record.replay = [pack([Placeholders(everybody).in_state(state)] * 2)]
    else:
        scores = stored_scores(store, board, game_id) or ()
        for side, (score, legs, sets) in zip(record.sides, scores, strict=False):
            side.score, side.legs, side.sets = score, int(legs), int(sets)
        if result:
            ending = next(event for event in reversed(events) if event["type"] == "finished")
            record.finished, record.winner = True, ending["winner"]
            for side, rank in zip(record.sides, ending["ranks"], strict=False):
                side.rank = rank
    first_names = [iter(side) for side in events[0]["sides"]]
    players = [
        (player.side, {given.name, given.name if player.joined else next(first_names[player.side])})
        for player, given in zip(record.players, everybody, strict=True)
    ]
    read = DartsFromEvents(players, events)
    record.darts = read.darts
    if record.game == MEDLEY:
        add_legs(record, _legs_from_events(record, events, read))
        return record
    for number, player in enumerate(record.players):
        if not player.waiting:
            player.stats = state["sides"][player.side]["stats"] if state else {}
            player.figures = with_result(record, player.side, read.figures_of(number))
    return record


def _legs_from_events(
    record: MatchRecord, events: list[Json], read: DartsFromEvents
) -> list[RecordedLeg]:
    """Return the legs that have darts. After an undo, a leg's last events are those that stand."""
    starts = {event["leg"]: event for event in events if event["type"] == "leg_started"}
    winners = {event["leg"]: event["winner"] for event in events if event["type"] == "leg"}
    return [
        RecordedLeg(
            leg=leg,
            game=starts[leg]["game"],
            options=starts[leg]["options"],
            winner=winners.get(leg),
            sides=[SideInLeg(score=None, unrated="its rules have changed") for _ in record.sides],
            players=[
                PlayerInLeg(player=n, stats={}, figures={**figures, MEDLEY_LEGS: 1}, best_turn=0)
                for n in range(len(record.players))
                if (figures := +read.figures_of(n, leg))
            ],
            formulas=version4.FORMULAS.get(starts[leg]["game"], {}),
        )
        for leg in sorted(starts.keys() & {dart.leg for dart in record.darts if dart.counted})
    ]


def _let_others_run() -> None:
    """Release the interpreter, for which the event loop would otherwise wait 5 ms at a time."""
    if next(_steps) % STEPS_AT_A_TIME == 0:
        time.sleep(0)
