"""Each state carries its actions' schemas, so they hold nothing that no screen shows."""

import json

import pytest

from tests.rigs.play import Play


@pytest.mark.parametrize("game", ["gg", "football", "popdarts"])
def test_a_schema_repeats_neither_the_help_nor_any_name(game):
    actions = Play(game, input="entered").state["actions"]
    assert actions
    for action in actions:
        schema = action["parameters"]
        assert action["help"]
        assert not {"title", "description"} & set(schema)
        assert '"title"' not in json.dumps(schema["properties"])
