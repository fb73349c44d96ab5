import json

from boardd.system.tokens import load_tokens


def test_a_file_with_two_tokens_gains_a_third_and_keeps_them(tmp_path):
    old = {"control": "c" * 32, "watch": "w" * 32}
    (tmp_path / "tokens.json").write_text(json.dumps(old))
    tokens = load_tokens(tmp_path)
    assert [tokens.role_of(each) for each in (*old.values(), tokens.play)] == [*old, "play"]
    assert load_tokens(tmp_path) == tokens
    assert load_tokens(tmp_path, ("control",)).play == tokens.play
    assert load_tokens(tmp_path, ("play",)).role_of(tokens.play) is None
    assert load_tokens(tmp_path).watch == old["watch"]
