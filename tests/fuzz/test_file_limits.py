import json
import os

import pytest

from tests.fuzz.caps import run_capped

pytestmark = pytest.mark.cold_start

LARGEST = 256 * 1024
HUGE = 2**30
BOARD = 'data_dir = "data"\n[boards.den]\ndriver = "pydarts"\nport = "none"\nmap = "{}"\n'
# Its fault shows that all before it was taken, and keeps the daemon from starting.
LAST_BOARD = '[boards.last]\ndriver = "none-such"\n'


def refusal_of(home, name):
    """A bad configuration stops the daemon. A bad map does not, so another command shows it."""
    is_map = name != "boardd.toml"
    command = ("record", "no/such/folder") if is_map else ("run",)
    code, _, errors = run_capped(home, *command, "--config", "boardd.toml")
    assert code == (1 if is_map else 78), errors[-2000:]
    assert name in errors
    return errors


@pytest.mark.parametrize(
    ("name", "text", "fault_at_the_end"),
    [
        ("boardd.toml", LAST_BOARD, "none-such"),
        ("map.csv", "k,T20\nj,T21\n", "T21"),
        ("pydarts.cfg", "[SectionKeys]\nT20:k\nT19\n", "expected a key"),
    ],
)
def test_a_file_is_read_up_to_256_kib_and_no_further(home, name, text, fault_at_the_end):
    (home / "boardd.toml").write_text(BOARD.format(name))
    (home / name).write_text(text.rjust(LARGEST, "\n"))
    assert fault_at_the_end in refusal_of(home, name)
    os.truncate(home / name, HUGE)
    assert f"at most {LARGEST} bytes" in refusal_of(home, name)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        pytest.param("boardd.toml", "a = " + "[" * 200_000, id="nested lists"),
        pytest.param("boardd.toml", "a." * 100_000 + "a = 1", id="dotted key"),
        pytest.param("boardd.toml", "[" + "a." * 100_000 + "a]", id="dotted table"),
        pytest.param("map.csv", ",a" * 100_000 + "!", id="columns"),
        pytest.param("map.csv", "k," + " " * 100_000 + "!", id="spaces"),
        pytest.param("pydarts.cfg", "[SectionKeys]\na" + " " * 200_000 + "b", id="long key"),
        pytest.param("pydarts.cfg", "[SectionKeys]\na" + " " * 200_000 + "b:k", id="wide key"),
        pytest.param("pydarts.cfg", "[SectionKeys]\n" + "a\n" * 120_000, id="bad lines"),
    ],
)
def test_a_file_within_the_limit_cannot_exhaust_the_machine(home, name, text):
    (home / "boardd.toml").write_text(BOARD.format(name))
    (home / name).write_text(text)
    assert len(refusal_of(home, name)) < 2000


def test_replay_goes_on_after_a_line_that_is_larger_than_its_memory(home):
    with (home / "games.jsonl").open("wb") as file:
        file.write(b'{"type": "start", "game": "x01", "players": ["Ann"]}'.ljust(65_536) + b"\r\n")
        file.seek(HUGE // 2)
        file.write(b"\n" + b"[" * 60_000 + b'"at": 1}\n{"type": "dart", "segment": "T20"}\n')
    code, output, _ = run_capped(home, "replay", "games.jsonl", "--json")
    codes = [json.loads(line).get("error", {}).get("code") for line in output.splitlines()]
    assert (code, codes) == (0, [None, "too_large", "invalid", None])
