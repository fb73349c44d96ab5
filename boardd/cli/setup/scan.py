"""`boardd scan`. All that it prints is TOML, so that it can be added to the configuration whole."""

import asyncio
import textwrap
from itertools import count
from pathlib import Path

from boardd.config.board_setup import table_text
from boardd.config.config import Config
from boardd.drivers.discovery import Candidate
from boardd.protocol.errors import BoarddError
from boardd.setup.scan import TRANSPORTS, configured_as, search


def run_scan(config: Config, file: Path, everything: bool) -> None:
    names = (name for n in count(1) if (name := f"board{n}") not in config.boards)
    _comment(f"Add the tables of your boards to {file}, under any names that you like.")
    _comment("`boardd calibrate` then learns a board whose codes are not known.")
    for transport in TRANSPORTS:
        print(flush=True)
        try:
            found = asyncio.run(search(transport))
        except BoarddError as error:
            _comment(f"{transport}: {error}")
            continue
        # Unknown Bluetooth devices are left out, as phones and televisions would hide the boards.
        is_short = transport == "Bluetooth" and not everything
        shown = [each for each in found if not (is_short and each.could_be_anything)]
        others = len(found) - len(shown)
        more = f" `boardd scan --all` lists {others} more that no driver knows." if others else ""
        _comment(f"{transport}: {len(shown) or 'none'} found.{more}")
        for each in shown:
            print()
            if known := configured_as(config.boards, each):
                _comment(f"{each.label} is configured, as {known}.")
            else:
                _describe(each, next(names))


def _describe(candidate: Candidate, name: str) -> None:
    _comment(candidate.label)
    _comment(candidate.advice)
    table = table_text(name, candidate.table)
    if candidate.could_be_anything:
        _comment("If this is a dartboard, remove the # from these lines:")
        table = textwrap.indent(table, "# ")
    print(table, end="")


def _comment(text: str) -> None:
    for line in textwrap.wrap(text, 98, break_long_words=False, break_on_hyphens=False):
        print(f"# {line}")
