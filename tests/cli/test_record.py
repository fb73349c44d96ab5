import json
import re
import signal
import time
from dataclasses import replace

import pytest

from boardd.drivers.codes import word_for
from tests.rigs.daemon import boardd, configure
from tests.rigs.players import KINDS, ROUNDS, Evening
from tests.rigs.waiting import free_port


def test_a_recording_plays_back_as_it_happened_without_the_board_or_its_map(home, cable, converse):
    (home / "den.opendarts.csv").write_text('"7,7",T20')
    table = {"driver": "opendarts", "port": cable.plug().path, "settle_seconds": 0}
    configure(home, {"embedded_port": free_port()}, {"den": table})
    recorder = converse("record", "fault.jsonl", "x01", "Ann", "Bo")
    recorder.says("connected")
    cable.send(b"7,7\r\n7,7\r\n7,")
    recorder.says("T20 (ignored: repeat)")
    time.sleep(0.8)
    cable.send(b"7\r\n1,1\r\n")
    recorder.says("unknown code '1,1'")
    cable.unplug()
    recorder.says("not connected")
    assert recorder.end(signal.SIGINT) == 0
    assert "381" in recorder.said

    (home / "den.opendarts.csv").unlink()
    assert boardd(home, "playback", "fault.jsonl").stdout == recorder.said.partition("\n")[2]
    assert "Cy" in boardd(home, "playback", "fault.jsonl", "cricket", "Cy", "Di").stdout
    assert "exists" in boardd(home, "record", "fault.jsonl", "-c", "boardd.toml").stderr


def test_a_recording_holds_no_password(home, broker, converse):
    table = {"driver": "mqtt", "topic": "dart", "username": "me", "password": "hunter2"}
    configure(home, {"url": broker.url}, {"den": table})
    recorder = converse("record", "fault.jsonl")
    recorder.says("connected")
    recorder.end(signal.SIGTERM)
    assert "hunter2" not in (home / "fault.jsonl").read_text()
    assert boardd(home, "playback", "fault.jsonl").returncode == 0


HEADING = {"recording": 1, "boardd": "0", "driver": "sdb", "settings": {}, "map": {}}


def play_back(home, *lines):
    return boardd(home, "playback", "-", stdin="\r\n".join(map(json.dumps, lines)))


def test_playback_goes_by_the_recorded_clock(home):
    down, up = (f"4E00000005000000{code * 2}" for code in ("FF", "EE"))
    moments = [{"t": 0, "connected": True}, {"t": 9, "data": down}, {"t": 3600, "data": up}]
    assert play_back(home, HEADING, *moments).stdout.split()[-1] == "MISS"


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "line 1"),
        ([HEADING | {"recording": 2}], "recording must be 1"),
        ([HEADING | {"driver": "none"}], "unknown driver"),
        ([HEADING | {"map": {"a": "T21"}}], "map is damaged"),
        ([HEADING, {"t": 1, "data": "xyz"}], "line 2"),
    ],
)
def test_a_bad_recording_names_the_cause(home, lines, cause):
    result = play_back(home, *lines)
    assert result.returncode
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def recording_of(happenings, **options):
    start = {"game": "x01", "players": ["Ann", "Bo"], "options": options}
    lines = [HEADING | {"driver": "lines", "settings": {"port": "x"}, "start": start}]
    lines.append({"t": 0, "connected": True})
    now = 5
    for seconds, word in happenings:
        now += seconds
        lines.append({"t": now, "data": f"{word}\n".encode().hex()})
    return lines


def test_playback_revises_a_stuck_dart_as_the_daemon_does(home):
    said = play_back(home, *recording_of([(2, "S5")] * 20)).stdout
    assert "(ignored: stuck)  That 5 is a stuck dart, so it scores once." in said
    assert re.findall(r"  ([45]\d\d) ", said)[-2:] == ["496", "501"]


def test_a_recorded_evening_ends_with_its_true_scores(home):
    evening = Evening("x01", replace(KINDS["Casual"], presses_again=0), seed=4)
    signals = [(seconds, word_for(signal)) for seconds, signal in evening.signals]
    said = play_back(home, *recording_of(signals, round_limit=ROUNDS)).stdout
    assert "was a pull." in said
    for name, score in zip(("Ann", "Bo"), evening.truth.scores, strict=True):
        assert re.search(rf"{name}\W+{score}\b", said)
