"""Makes a competition's first entry, with what only the daemon knows: ratings, games and luck."""

import secrets

from boardd.engine.competition.calling import trial_starts
from boardd.engine.competition.draw import draw
from boardd.engine.session.set_up import rules_for
from boardd.journal.store import Store
from boardd.plugins import GAMES
from boardd.protocol.competition import Created, Setup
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
    for start in trial_starts(created):
        rules_for(GAMES, apply_ratings(store, GAMES, start) if needs_ratings(start) else start)
    return created
