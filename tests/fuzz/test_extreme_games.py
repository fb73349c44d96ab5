"""Options that are odd but accepted must also be playable, by people and by bots."""

import json
from contextlib import suppress

import pytest

from boardd.engine.analysis.bots import next_move
from boardd.engine.analysis.ratings import spread_of
from boardd.engine.session.entries import ByBot
from boardd.engine.session.session import Session
from boardd.plugins import GAMES
from boardd.protocol.commands import build_command, parse_command
from boardd.protocol.errors import Refusal
from tests.fuzz.commands import odd_start
from tests.fuzz.mutation import TIMES
from tests.rigs.bot_games import figures_of
from tests.rigs.random_play import legal_command


@pytest.mark.parametrize("game", GAMES)
def test_a_game_that_starts_can_be_played_shown_and_reviewed(game, random):
    for _ in range(60 * TIMES):
        session, payload = Session(GAMES, random), odd_start(game, random)
        try:
            session.apply(parse_command(payload))
        except Refusal:
            continue
        print(payload[:500])
        for _ in range(30):
            state, match = json.loads(session.state().model_dump_json()), session.sheet.match
            if session.phase == "finished":
                break
            if state["options"].get("input") != "entered" and random.random() < 0.5:
                spread = spread_of(random.choice([1, 18]), match.game.discipline())
                session.apply(ByBot(move=next_move(match, spread, random)))
            else:
                with suppress(Refusal):
                    session.apply(build_command(legal_command(state, random)))
        json.dumps(list(figures_of(session.sheet).values()), allow_nan=False)
