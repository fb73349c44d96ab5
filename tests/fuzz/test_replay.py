import io
import json

import pytest

from boardd.cli.play.replay import Replay, replay_as_json, replay_for_reading
from boardd.plugins import GAMES
from tests.fuzz.commands import assert_clear, next_payload, plain_start
from tests.fuzz.mutation import TIMES, as_json, mutated

ONLY_IN_JOURNALS = [
    {"type": "button"},
    {"type": "take_back", "hits": 1},
    {"type": "ignore", "segment": "T20", "reason": "takeout"},
    {"type": "bot", "move": {"type": "dart", "segment": "T20"}},
    {"type": "bot", "move": {"type": "action", "name": "measure", "inches": 3}},
]


def as_exported(game, state, random):
    """A line of `boardd export`, which takes another way in than a command."""
    if random.random() < 0.5:
        line = next_payload(game, state, random)
    else:
        entry = random.choice(ONLY_IN_JOURNALS)
        line = as_json(random.choice([entry, mutated(entry, random)])).encode()
    at = random.choice([state["seq"] + 1] * 5 + [1, 2, 10**14])
    return line[:-1] + b', "at": %d}' % at


@pytest.mark.parametrize("source", [next_payload, as_exported])
@pytest.mark.parametrize("game", GAMES)
def test_a_spoiled_line_is_obeyed_or_refused_without_a_change(game, source, random):
    for _ in range(TIMES):
        replay, lines = Replay(), [json.dumps(plain_start(game, random)).encode()]
        assert replay.obey(lines[0]).ok
        state = json.loads(replay.session.state().model_dump_json())
        for _ in range(120):
            lines.append(line := source(game, state, random))
            print(line[:300])
            reply = json.loads(replay.obey(line).model_dump_json())
            assert_clear(reply, line)
            before, state = state, json.loads(replay.session.state().model_dump_json())
            assert reply["ok"] or state == before, line[:500]
        replay_as_json(io.BytesIO(b"\n".join(lines)), io.BytesIO())
        replay_for_reading(io.BytesIO(b"\n".join(lines)))


@pytest.mark.parametrize("hits", [-1, 0, 3, 4])
def test_a_take_back_that_cannot_be_made_takes_nothing_back(hits):
    replay = Replay()
    replay.obey(b'{"type": "start", "game": "x01", "players": ["Ann", "Bo"]}')
    replay.obey(b'{"type": "dart", "segment": "T20"}')
    replay.obey(b'{"type": "next"}')
    before = replay.session.state()
    assert not replay.obey(b'{"type": "take_back", "hits": %d, "at": 99}' % hits).ok
    assert replay.session.state() == before
