"""Whole games between bots, with no daemon."""

from collections import Counter
from random import Random

from boardd.engine.analysis.bots import next_move
from boardd.engine.analysis.ratings import spread_of
from boardd.engine.analysis.review import PlayedMove, Reviewer, report
from boardd.engine.session.entries import ByBot
from boardd.engine.session.session import Session
from boardd.plugins import GAMES
from boardd.protocol.commands import Start


def bot_game(game, ratings, seed, handicaps=None, spread=None, **options):
    """The finished scoresheet. A `spread` stands in for every rating's."""
    session, random = Session(GAMES, Random(seed)), Random(seed)
    players = [
        {"name": str(side), "bot": rating, "handicap": handicaps and handicaps[side]}
        for side, rating in enumerate(ratings)
    ]
    session.apply(Start(game=game, players=players, options=options))
    while session.phase != "finished":
        match = session.sheet.match
        own = spread or spread_of(ratings[match.game.turn.side], match.game.discipline())
        session.apply(ByBot(move=next_move(match, own, random)))
    return session.sheet


def figures_of(sheet):
    reviewer = Reviewer(sheet)
    match = sheet.at_the_start()
    for move in sheet.moves:
        reviewer.see(PlayedMove.play(match, move))
    return {name: reviewer.figures[name] for side in match.sides for name in side.players}


def career(game, rating, games, **more):
    """Of both bots, over so many games against each other."""
    total = Counter()
    for seed in range(games):
        for figures in figures_of(bot_game(game, [rating] * 2, seed, **more)).values():
            total.update(figures)
    return report(GAMES[game], total)


def share_of_wins(game, ratings, games, handicaps=None, **options):
    """The first of the two ratings', with each starting half of the games."""
    if handicaps is None:
        rules = GAMES[game]
        handicaps = rules.even_handicaps([r + 0.5 for r in ratings], rules.options_model(**options))
    wins = 0
    for seed in range(games):
        order = (-1) ** seed
        sheet = bot_game(game, ratings[::order], seed, handicaps[::order], **options)
        wins += sheet.match.result().winner == seed % 2
    return wins / games
