"""Recorded matches and tables from outside the project. Their licences keep them out of it."""

import csv
import json

import pytest

from tests.rigs.daemon import ROOT

FOLDER = ROOT.parent / "shared"


def outside_file(name):
    if not (FOLDER / name).exists():
        pytest.skip(f"the recorded data is not beside this checkout, at ../shared/{name}")
    return FOLDER / name


def code_table(name):
    with outside_file(f"boards/tables/{name}.csv").open() as file:
        return [(row["wire"], row["segment"]) for row in csv.DictReader(file)]


def oracle(name):
    text = outside_file(f"oracles/{name}").read_text()
    return (
        [json.loads(line) for line in text.splitlines()] if name.endswith("l") else json.loads(text)
    )
