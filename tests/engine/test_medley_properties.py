"""What holds for medleys and corked matches of every game, with seeded bots and random input."""

from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest

from boardd.engine.analysis.bots import next_move
from boardd.engine.session.entries import ByBot
from boardd.engine.session.state import state_of
from boardd.plugins import GAMES
from boardd.protocol.commands import build_command
from boardd.protocol.errors import Refusal
from boardd.protocol.segments import SEGMENTS
from tests.engine.test_sentences import check
from tests.rigs.play import DOUBLES, AtTheBoard, Play, position_of
from tests.rigs.random_play import any_command, legal_command

SHORT = {
    "121": {"attempts": 1},
    "bobs-27": {},
    "x01": {"start": 101, "round_limit": 3},
    "gg": {"wall": 40},
    "football": {"reach": 100},
    "popdarts": {"to": 5},
    "halve-it": {"rounds": ["20"]},
}
ENTERED = ("gg", "football", "popdarts")


def short(game):
    return {"game": game, "options": SHORT.get(game, {"round_limit": 2})}


def corks(random):
    return {
        "starts": random.choice(["alternate", "loser"]),
        "cork": random.random() < 0.7,
        "cork_decider": random.random() < 0.5,
        "cork_at_limit": random.choice(["never", "level", "always"]),
    }


def check_the_result(play, play_all):
    """The medley ended at the first leg after which nobody could be caught."""
    state = play.state
    legs, played = state["medley"]["legs"], state["medley"]["played"]
    winners = [event["winner"] for event in play.of_type("leg")]
    assert winners == [leg["winner"] for leg in legs[:played]]
    assert [event["game"] for event in play.of_type("leg_started")] == [
        leg["game"] for leg in legs[:played]
    ]
    leads = [abs(winners[:n].count(0) - winners[:n].count(1)) for n in range(len(winners) + 1)]
    decided = [n for n, lead in enumerate(leads) if lead > len(legs) - n]
    assert played == (decided[0] if decided and not play_all else len(legs))
    wins = [winners.count(side) for side in (0, 1)]
    assert play.each("legs") == wins
    assert play.winner == (wins.index(max(wins)) if leads[-1] else None)


@pytest.mark.parametrize(("seed", "games"), list(enumerate(pairwise([*GAMES, "x01"]))))
def test_bots_finish_a_medley_which_undo_and_the_journal_retrace(seed, games):
    random = Random(seed)
    legs, play_all = [*map(short, games), "choice"], seed % 2 == 0
    bots = [player | {"bot": 8} for player in DOUBLES[: 4 if seed % 3 else 2]]
    play = Play("medley", bots, games=legs, play_all=play_all, **corks(random))
    positions = [play.position]
    while play.phase != "finished":
        # People give the bots' commands here, so that each can be undone by itself.
        play.apply(next_move(play.session.sheet.match, 25, random))
        positions.append(play.position)
        check(positions[-1])
    check_the_result(play, play_all)
    assert state_of(play.restored(), 0) == state_of(play.session.sheet, 0)
    for earlier in reversed(positions[:-1]):
        assert play.do("undo").position == earlier
    assert state_of(play.restored(), 0) == state_of(play.session.sheet, 0)

    play.do("rematch")
    while play.phase != "finished":
        play.apply(ByBot(next_move(play.session.sheet.match, 25, random)))
    assert state_of(play.restored(), 0) == state_of(play.session.sheet, 0)


def any_match(random):
    players = random.choice([1, 2, 2, 3, 4, DOUBLES])
    legs = [short(game) for game in random.choices([*GAMES], k=random.randint(1, 3))]
    for leg in legs:
        if leg["game"] in ENTERED and random.random() < 0.3:
            leg["options"] = leg["options"] | {"input": "entered"}
    if random.random() < 0.3:
        length = {"legs": 2, "sets": random.randint(1, 2)}
        return legs[0]["game"], {"players": players, **legs[0]["options"], **length}
    legs.insert(random.randint(0, len(legs)), "choice")
    return "medley", {"players": players, "games": legs, "play_all": random.random() < 0.5}


def giving_up(state, random):
    name = random.choice([name for side in state["sides"] for name in side["players"]])
    return random.choice(
        [
            {"type": "concede", "player": name, "what": random.choice(["leg", "leg", "match"])},
            {"type": "substitute", "player": name, "by": random.choice(["Lou", "Max", "Ann"])},
        ]
    )


@pytest.mark.parametrize("seed", range(12))
def test_any_input_is_taken_or_refused_and_can_be_undone_and_restored(seed):
    random, play = Random(seed), None
    while not play:
        game, options = any_match(random)
        with suppress(Refusal):  # Not every game is for every number of sides.
            play = AtTheBoard(game, seed=seed, **options, **corks(random))
    for _ in range(200):
        state, kind = play.state, random.random()
        before, darts = position_of(state), play.session.sheet.match.darts
        check(state)
        assert play.phase == "finished" or play.up not in state.get("left", ())
        try:
            if play.phase == "finished" and kind < 0.3:
                assert state_of(play.restored(), 0) == state_of(play.session.sheet, 0)
                play.do("rematch")
            elif kind < 0.15:
                play.live(f"+{random.uniform(0, 5)} {random.choice(['BUTTON', *SEGMENTS[:5]])}")
            elif kind < 0.7:
                play.apply(build_command(legal_command(state, random)))
            else:
                is_rare = kind > 0.98
                command = giving_up(state, random) if is_rare else any_command(state, darts, random)
                play.apply(build_command(command))
                after = play.position
                if command["type"] not in ("undo", "redo") and after != before:
                    assert play.do("undo").position == before
                    assert play.do("redo").position == after
        except Refusal:
            assert play.position == before
    assert state_of(play.restored(), 0) == state_of(play.session.sheet, 0)
