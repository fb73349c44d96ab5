"""Which board each player throws at, and whether that board can take a dart."""

from boardd.board.peers import Peers
from boardd.journal.venue_store import JoinedMatch
from boardd.protocol.commands import Join, Player, Start, Substitute
from boardd.protocol.errors import Refusal, unknown
from boardd.protocol.models import name_key


async def refuse_an_unknown_board(player: Player, field: str, peers: Peers) -> None:
    """A player at a board that nobody has could never throw."""
    if player.board:
        names = {name.casefold(): name for name in await peers.board_names()}
        if player.board.casefold() not in names:
            message = unknown("board", player.board, names.values())
            raise Refusal(message, "invalid", field=f"{field}.board")


def join_for_host(join: Join, guest: str, match: JoinedMatch) -> Join:
    """Somebody who joins at a guest's board throws there, unless they are coming back."""
    player = join.player
    is_back = name_key(player.name) in map(name_key, match.state.left or ())
    board = player.board or (None if player.bot or is_back else guest)
    update = {"board": None if _is_same(board, match.host) else board}
    return join.model_copy(update={"player": player.model_copy(update=update)})


def substitute_for_host(command: Substitute, guest: str, match: JoinedMatch) -> Substitute:
    """A bot has no board to hand on, so a person who replaces one at a guest's throws there."""
    by = command.by
    if by.board or by.bot or name_key(command.player) not in map(name_key, match.state.bots):
        return command
    return command.model_copy(update={"by": by.model_copy(update={"board": guest})})


def start_for_host(start: Start, guest: str, match: JoinedMatch) -> Start | None:
    """Return a guest's `start` as its host should have it, or None if nobody throws there."""
    # One that names the guest itself was copied from the state, where no board means the host.
    is_copied = any(_is_same(player.board, guest) for player in start.players)
    playing = {name for side in match.state.sides for name in side.players} if is_copied else ()

    def board_of(player: Player) -> str | None:
        if player.board or player.bot:
            return player.board
        return match.state.boards.get(player.name, match.host) if player.name in playing else guest

    boards = [board_of(player) for player in start.players]
    if not any(_is_same(board, match.host) for board in boards):
        return None
    players = [
        player.model_copy(update={"board": None if _is_same(board, match.host) else board})
        for player, board in zip(start.players, boards, strict=True)
    ]
    return start.model_copy(update={"players": players})


def takes_darts_for(host: str, game_id: int | None, board: str, peers: Peers) -> bool:
    """Return whether a dart thrown at that board now would reach this game of the host's."""
    status = peers.status_of(board)
    if not status or (status.plays_in, status.joined_game_id) != (host, game_id):
        return False
    return status.takes_hits and not status.settling


def _is_same(board: str | None, other: str) -> bool:
    return board is not None and board.casefold() == other.casefold()
