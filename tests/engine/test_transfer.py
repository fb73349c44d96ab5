"""A match that is taken to another board, whatever its game."""

from random import Random

import pytest

from boardd.engine.analysis.bots import next_move
from boardd.engine.session.session import Session
from boardd.engine.session.state import state_of
from boardd.engine.session.storage import restore_sheet
from boardd.engine.session.transfer import entries_to_go_on_from
from boardd.plugins import GAMES
from boardd.protocol.commands import Start, Substitute, Undo

MEDLEY = {"games": [{"game": "x01", "options": {"start": 101}}, "choice", "choice"], "cork": True}
SET_UPS = [*((game, {"legs": 2}) for game in GAMES), ("medley", MEDLEY | {"play_all": True})]


def shown(sheet):
    return state_of(sheet, 0).model_dump(exclude={"game_id"})


@pytest.mark.parametrize(("game", "options"), SET_UPS)
def test_the_new_board_goes_on_as_the_old_one_would_have(game, options):
    old, new, luck = Session(GAMES, Random(1)), Session(GAMES, Random(2)), Random(3)

    def play(moves, *sessions):
        for _ in range(moves):
            if old.phase != "finished":
                move = next_move(old.sheet.match, 20, luck)
                for session in sessions:
                    session.apply(move)

    old.apply(Start(game=game, players=["Ann", "Bo"], options=options))
    play(5, old)
    old.apply(Substitute(player="Bo", by="Cy"))
    play(40, old)
    steps = [new.apply(each) for each in (old.sheet.start, *entries_to_go_on_from(old.sheet))]
    assert shown(new.sheet) == shown(old.sheet)
    rows = [(step.events[0].seq, step.stored) for step in steps]
    assert shown(restore_sheet(GAMES, new.game_id, rows)) == shown(old.sheet)

    old.apply(Undo())
    new.apply(Undo())
    assert shown(new.sheet) == shown(old.sheet)
    play(15, old, new)
    assert shown(new.sheet) == shown(old.sheet)
