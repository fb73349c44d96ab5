"""Runs `boardd export`."""

import sys
from contextlib import ExitStack
from pathlib import Path

from rich.console import Console
from rich.progress import Progress, track

from boardd.cli.records.opening import open_records
from boardd.config.config import Config
from boardd.journal.store import Store
from boardd.protocol.errors import BoarddError, quoted
from boardd.records import export
from boardd.records.archive import filed_games, filed_record
from boardd.records.filing import Failed, file_all, queue_games_in_play
from boardd.records.reading import Records
from boardd.system.files import why_not


def run_export(config: Config, path: Path | None, kind: str | None, player: str | None) -> bool:
    """Return false if a game had to be left out."""
    is_csv = kind == "csv" if kind else not path or path.suffix.lower() == ".csv"
    errors = Console(stderr=True, markup=False, highlight=False)
    try:
        with ExitStack() as stack:
            store, file = stack.enter_context(open_records(config, check_whole=True)), sys.stdout
            left_out = _file_every_game(store, errors)
            player_id = Records(store).id_of(player) if player else None
            if player and not player_id:
                raise BoarddError(f"{quoted(player)} has played no game")
            if path:
                # Excel reads a file as UTF-8 only if it starts with a byte order mark.
                encoding = "utf-8-sig" if is_csv else "utf-8"
                file = stack.enter_context(path.open("x", encoding=encoding, newline=""))
            write = (export.spreadsheet if is_csv else export.json_lines)(file)
            games, is_hidden = (
                filed_games(store, player_id),
                not errors.is_terminal or file.isatty(),
            )
            for game in track(games, "Games", console=errors, disable=is_hidden):
                if record := filed_record(store, *game):
                    write(record)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BoarddError(f"cannot write {path or 'the export'}: {why_not(error)}") from None
    for board, game_id in sorted(left_out):
        errors.print(f"{board}: game {game_id} was left out, as its entries cannot be read")
    return not left_out


def _file_every_game(store: Store, errors: Console) -> Failed:
    """File the games that are in play and those of version 4 too. Return any that failed."""
    failed = Failed()
    queue_games_in_play(store)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        task = progress.add_task("Making records", total=store.count_drafts())
        for filed in file_all(store, failed, with_version_4=True):
            progress.advance(task, filed)
    return failed
