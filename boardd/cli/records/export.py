"""`boardd export`."""

import sys
from contextlib import ExitStack
from pathlib import Path

from rich.console import Console
from rich.progress import track

from boardd.config.config import Config
from boardd.journal.database import open_shared
from boardd.journal.store import Store
from boardd.protocol.errors import BoarddError, Refusal, quoted
from boardd.records import export
from boardd.system.files import why_not


def run_export(config: Config, path: Path | None, kind: str | None, player: str | None) -> bool:
    """False if a game had to be left out."""
    is_csv = kind == "csv" if kind else not path or path.suffix.lower() == ".csv"
    errors, is_whole = Console(stderr=True, markup=False, highlight=False), True
    try:
        with ExitStack() as stack:
            store, file = Store(stack.enter_context(open_shared(config.data_dir))), sys.stdout
            if player and not any(
                export.is_played_by(store, game, player) for game in export.stored_games(store)
            ):
                raise BoarddError(f"{quoted(player)} has played no game")
            if path:
                # Excel reads a file as UTF-8 only with the mark.
                encoding = "utf-8-sig" if is_csv else "utf-8"
                file = stack.enter_context(path.open("x", encoding=encoding, newline=""))
            write = (export.spreadsheet if is_csv else export.json_lines)(store, file)
            is_hidden = not errors.is_terminal or file.isatty()
            games, total = export.stored_games(store), export.count_games(store)
            for game in track(games, "Games", total, console=errors, disable=is_hidden):
                try:
                    if not player or export.is_played_by(store, game, player):
                        write(game)
                except Refusal as refusal:
                    errors.print(f"{game.board}: left out, as {refusal}")
                    is_whole = False
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BoarddError(f"cannot write {path or 'the export'}: {why_not(error)}") from None
    return is_whole
