from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from boardd.engine.analysis.review import report
from boardd.engine.games.x01 import X01
from boardd.engine.session.session import Session
from boardd.plugins import GAMES
from boardd.protocol.commands import Start, build_command
from boardd.protocol.errors import Refusal
from boardd.records.builder import RecordBuilder
from boardd.records.formulas import career_figures, formulas_of, work_out
from tests.rigs.bot_games import bot_game, figures_of
from tests.rigs.random_play import any_command, legal_command


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_record_built_during_play_is_the_one_built_afterwards(game):
    session, random = Session(GAMES, Random(1)), Random(1)
    session.apply(Start(game=game, players=["Ann", "Bo"], options={"legs": 9}))
    sheet = session.sheet
    builder = RecordBuilder(sheet)
    for step in range(400):
        state = session.state().model_dump(mode="json")
        darts = random.choice([sheet.match.darts] * 9 + [random.randint(0, sheet.match.darts)])
        is_repair = random.random() < 0.2 or state["phase"] == "finished"
        command = any_command(state, darts, random) if is_repair else legal_command(state, random)
        with suppress(Refusal):
            session.apply(build_command(command))
        for _ in range(min(builder.moves_behind(), random.randint(0, 40))):
            builder.play_next()
        if step % 50 == 49:
            assert builder.record() == RecordBuilder(sheet).record()
    assert len(builder.record().replay) > 2


@pytest.mark.parametrize("game", GAMES)
def test_formulas_give_the_career_that_the_rules_would(game):
    career = Counter()
    for seed in range(3):
        career.update(figures_of(bot_game(game, [5, 9], seed))["0"])
    assert work_out(formulas_of(GAMES[game]), career) == report(GAMES[game], career)


def test_a_statistic_that_is_no_plain_ratio_is_summed_or_averaged_over_games():
    class Odd(X01):
        @classmethod
        def stats(cls, tally):
            hits, misses = tally.get("hits", 0), tally["misses"]
            return {"tries": hits + misses, "share": hits / (hits + misses or 1), "hits": hits}

    formulas, career = formulas_of(Odd), Counter()
    for figures in (Counter(games=1, hits=1, misses=3), Counter(games=1, hits=3, misses=1)):
        career.update(career_figures(formulas, figures, Odd.stats(figures)))
    assert work_out(formulas, career) == {"tries": 8, "share": 0.5, "hits": 4}
