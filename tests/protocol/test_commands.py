import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardd.protocol.commands import COMMANDS, BadCommand, parse_command
from boardd.protocol.errors import Refusal
from tests.rigs.play import Play


@pytest.mark.parametrize(
    ("payload", "code", "cause"),
    [
        (b"T20", "malformed", "not JSON"),
        (b"\xff\xfe", "malformed", "UTF-8"),
        (b"[1]", "malformed", "JSON object"),
        (b"[" * 5000, "malformed", "recursion"),
        (b'{"type": "dart", "segment": "T20", "x": NaN}', "malformed", "not JSON"),
        (b'{"pad": "%s"}' % (b"x" * 65536), "too_large", "65536"),
        (b"{}", "invalid", "type"),
        (b'{"type": "udno"}', "invalid", "did you mean 'undo'"),
        (b'{"type": "dart"}', "invalid", "'Segment' must be given"),
        (b'{"type": "dart", "segmnt": "T20"}', "invalid", "did you mean 'segment'"),
        (b'{"type": "dart", "segment": "T21"}', "invalid", "'T21' is not a segment"),
        (b'{"type": "dart", "segment": "T20", "x": 1}', "invalid", "both x and y"),
        (b'{"type": "remove", "dart": true}', "invalid", "must be a number"),
        (b'{"type": "undo", "id": {}}', "invalid", "id must be text"),
        (b'{"type": "start", "game": "x01", "players": [" "]}', "invalid", "1st player's name"),
        (b'{"type": "start", "game": "x01", "players": ["\\u001b[2J"]}', "invalid", "control"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_command_is_refused_with_its_cause(payload, code, cause):
    with pytest.raises(BadCommand, match=cause) as refusal:
        parse_command(payload)
    assert refusal.value.code == code


def test_a_refusal_keeps_the_id():
    with pytest.raises(BadCommand) as refusal:
        parse_command(b'{"type": "dart", "id": 7}')
    assert refusal.value.command_id == 7


def test_case_spaces_a_bom_and_accents_are_tidied():
    typed = {"type": " Start", "Game": "X01 ", "players": ["  Zoe\u0308  B "]}
    command = parse_command(b"\xef\xbb\xbf" + json.dumps(typed).encode() + b"\r\n")
    assert (command.game, command.players[0].name) == ("x01", "Zo\u00eb B")


values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from(["x01", "cricket", "T20", 1, 2, ["Ann", "Bo"]]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "team", "start", "legs", "in", ""]), inner)
    ),
    max_leaves=5,
)


@pytest.mark.parametrize(
    "kind", sorted(COMMANDS.keys() - {"events", "darts", "release", "reclaim", "relay"})
)
@given(data=st.data())
def test_any_values_are_obeyed_or_refused_without_a_change(kind, data):
    keys = COMMANDS[kind].model_fields.keys() - {"type"}
    fields = data.draw(st.fixed_dictionaries({}, optional=dict.fromkeys(sorted(keys), values)))
    play = Play("x01").throw("T20 S1")
    before = play.state
    try:
        command = parse_command(json.dumps({"type": kind, **fields}).encode())
        play.apply(command)
    except Refusal:
        assert play.state == before
    else:
        assert play.state["seq"] > before["seq"]
