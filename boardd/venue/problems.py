"""Says what interrupts a match that spans boards, for a board's status and page."""

from collections.abc import Callable, Iterator

from boardd.board.board import Board
from boardd.protocol.status import Status


def problems_of(board: Board, status_of: Callable[[str], Status | None]) -> Iterator[str]:
    """`status_of` returns None for a board that is out of reach."""
    if host := board.guest.host:
        if board.guest.is_cut_off:
            fault = "does not answer" if status_of(host) else "is out of reach"
            kept = board.guest.signals_kept
            note = f"; hits and presses saved here for it: {kept}" if kept else ""
            yield f"{host}, which keeps this match, {fault}{note}"
        return
    if board.state.winner is not None:
        return
    for name in dict.fromkeys(board.state.boards.values()):
        if name.casefold() == board.name.casefold():
            continue
        if not (status := status_of(name)):
            yield f"the board {name} is out of reach"
        elif status.plays_in != board.name:
            yield f"the board {name} has another game on; put that away"
        elif not status.connected:
            yield f"the board {name} is not connected"
