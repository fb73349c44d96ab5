import io
import json
from contextlib import suppress

import pytest

from boardd.cli.setup.capture import run_playback
from boardd.protocol.errors import BoarddError
from tests.fuzz.commands import plain_start
from tests.fuzz.mutation import TIMES, spoiled
from tests.rigs.wire import ENCODERS, make_driver


@pytest.mark.parametrize("family", ENCODERS)
def test_a_spoiled_recording_is_played_or_refused(family, random, capsys):
    settings = make_driver(family).settings.model_dump(mode="json", exclude_none=True)
    heading = {"recording": 1, "boardd": "0", "driver": family, "settings": settings}
    heading |= {"map": {"0x01": "T1"}, "start": plain_start("x01", random)}
    hit = {"t": 9, "data": ENCODERS[family]("T20").hex()}
    sound = [heading, {"t": 0, "connected": True}, hit, {"t": 10, "reason": "gone"}]
    run_playback(io.BytesIO("\n".join(map(json.dumps, sound)).encode()), [])
    assert "T20" in capsys.readouterr().out
    for _ in range(60 * TIMES):
        victim = random.choice([heading, *sound])
        lines = [spoiled(e, random) if e is victim else json.dumps(e).encode() for e in sound]
        with suppress(BoarddError):
            run_playback(io.BytesIO(b"\n".join(lines)), [])
