import json
import subprocess

from tests.rigs.daemon import BOARDD, boardd

START = '{"type": "start", "game": "x01", "players": ["Zoë", "Bo"], "options": {"start": 60}}'
T20 = '{"type": "dart", "segment": "T20"}'


def replay(home, text):
    result = boardd(home, "replay", "-", "--json", stdin=text)
    assert (result.returncode, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_command_gets_one_line_and_a_refusal_leaves_the_state(home):
    lines = replay(home, "\n".join([T20, START, "nonsense", "x" * 200_000, T20, START]))
    assert [line["ok"] for line in lines] == [False, True, False, False, True, True]
    assert [line["state"]["phase"] for line in lines[::4]] == ["idle", "finished"]
    assert lines[1]["state"] == lines[2]["state"] == lines[3]["state"]
    assert lines[3]["error"]["code"] == "too_large"


def test_a_bom_crlf_and_blank_lines_change_nothing(home):
    assert replay(home, f"\ufeff\r\n {START} \r\n\r\n{T20}\r\n") == replay(home, f"{START}\n{T20}")


def test_an_id_is_echoed_and_applied_once(home):
    dart = '{"type": "dart", "segment": "S1", "id": "a"}'
    _, first, second = replay(home, "\n".join([START, dart, dart]))
    assert (first["id"], second["error"]["code"]) == ("a", "duplicate")
    assert first["state"] == second["state"]


def test_a_program_on_a_pipe_gets_each_answer_before_it_writes_again():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([BOARDD, "replay", "-", "--json"], text=True, **pipes) as process:
        for command, phase in ((START, "throwing"), (T20, "finished")):
            print(command, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["state"]["phase"] == phase


def test_without_json_it_shows_how_each_game_ended_and_names_bad_lines(home):
    (home / "games.jsonl").write_text("\n".join([START, T20, "", T20, START]))
    result = boardd(home, "replay", "games.jsonl")
    assert (result.stdout.count("x01, round 1"), result.stdout.count("Zoë won")) == (2, 1)
    assert (result.returncode, result.stderr.startswith("line 4: the game is finished")) == (
        1,
        True,
    )
