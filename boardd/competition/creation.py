"""Makes a competition's first entry, with what only the daemon knows: ratings, games and luck."""

import secrets
from collections.abc import Mapping

from boardd.engine.competition.calling import trial_starts
from boardd.engine.competition.draw import draw
from boardd.engine.session.set_up import rules_for
from boardd.journal.store import Store
from boardd.plugins import GAMES
from boardd.protocol.competition import Created, Entrant, Setup
from boardd.records.line_up import apply_ratings, needs_ratings
from boardd.records.reading import Records


def draw_up(store: Store, setup: Setup, organizer: str) -> Created:
    """Refuse a set-up whose matches no board could start. This only reads."""
    records, ratings = Records(store), {}
    for player in setup.players:
        if player.has_career and (rating := records.working_rating(player.name, player.rating)):
            ratings[player.name] = rating
    seed = secrets.randbits(48)
    created = draw(setup, id=secrets.token_hex(4), organizer=organizer, ratings=ratings, seed=seed)
    levels: dict[str, object] = {}
    for start in trial_starts(created):
        rated = apply_ratings(store, GAMES, start) if needs_ratings(start) else start
        rules_for(GAMES, rated)
        levels |= {player.name: player.bot for player in rated.players}
    # A bot that matches somebody gets its level now, as they may be renamed or deleted.
    entrants = [_with_levels(entrant, levels) for entrant in created.entrants]
    return created.model_copy(update={"entrants": entrants})


def _with_levels(entrant: Entrant, levels: Mapping[str, object]) -> Entrant:
    players = [each.model_copy(update={"bot": levels[each.name]}) for each in entrant.players]
    return entrant.model_copy(update={"players": players})
