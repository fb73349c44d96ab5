"""Recorded matches and tables from outside the project. Their licences keep them out of it."""

import json

import pytest

from tests.rigs.daemon import ROOT

FOLDER = ROOT.parent / "shared" / "oracles"


def oracle(name):
    path = FOLDER / name
    if not path.exists():
        pytest.skip(f"the recorded data is not beside this checkout, at ../shared/oracles/{name}")
    text = path.read_text()
    return (
        [json.loads(line) for line in text.splitlines()] if name.endswith("l") else json.loads(text)
    )
