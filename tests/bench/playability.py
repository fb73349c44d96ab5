"""Whether the games are worth playing on a board: simulated arms, the board's button, no screen."""

from random import Random
from statistics import mean, median

from boardd.drivers.families.simulator import next_signal
from boardd.engine.games.gg.length import length_of
from boardd.engine.match.turn import Thrown
from boardd.protocol.geometry import segment_at, throw_at
from boardd.protocol.segments import MISS, Segment
from boardd.protocol.signals import Hit
from tests.bench.tables import row, table
from tests.rigs.play import AtTheBoard

DUELS = (
    ("x01", {}),
    ("fight", {}),
    ("gg", {}),
    ("gg", {"wall": 101}),
    ("football", {}),
    ("football", {"layout": "hard"}),
    ("popdarts", {}),
    ("popdarts", {"to": 101}),
    ("popdarts", {"format": "board-play"}),
)


def simulate(game, spreads, seed, **options):
    """One whole game between arms with these spreads, in mm. No pull presses a bed."""
    play = AtTheBoard(game, takeout_seconds=0, players=len(spreads), seed=seed, **options)
    random = Random(seed)
    while (state := play.session.state()).phase != "finished":
        signal = next_signal(state, spreads[state.turn.side], random)
        # A soft-tip board knows the bed, and no more.
        play.live(f"+6 {signal.segment if isinstance(signal, Hit) else signal.name}")
    return play


def duel(game, better, worse, games, **options):
    """The median darts of a game, and the better arm's share of wins. Each starts half of them."""
    darts, wins = [], []
    for seed in range(games):
        side = seed % 2
        play = simulate(game, (worse, better) if side else (better, worse), seed, **options)
        darts.append(play.session.sheet.match.darts)
        wins.append(0.5 if play.winner is None else play.winner == side)
    return median(darts), mean(wins)


def estimate_error(aim, spread, groups):
    """The mean absolute error of GG's estimate in inches, for groups with all six on the board."""
    random, errors = Random(f"{aim} {spread}"), []
    while len(errors) < groups:
        places = [throw_at(Segment(aim), spread, random) for _ in range(6)]
        darts = [Thrown(0, segment_at(x, y), x, y) for x, y in places]
        if all(dart.segment is not MISS for dart in darts):
            estimate, _ = length_of([Thrown(0, dart.segment) for dart in darts])
            errors.append(abs(estimate - length_of(darts)[0]))
    return mean(errors)


def playability():
    arms = ((12, 18), (25, 35), (45, 60))
    table("Darts in a game; better arm's wins", *(f"{a} against {b} mm" for a, b in arms))
    for game, options in DUELS:
        results = (duel(game, *spreads, games=200, **options) for spreads in arms)
        label = " ".join([game, *(f"{key}={value}" for key, value in options.items())])
        row(f"`{label}`", *(f"{darts:.0f}; {share:.0%}" for darts, share in results))
    spreads = (12, 25, 45)
    table("GG's estimate: mean absolute error, in", *(f"{spread} mm" for spread in spreads))
    errors = {aim: [estimate_error(aim, s, 2000) for s in spreads] for aim in ("DB", "T20", "SO20")}
    for aim, figures in errors.items():
        row(f"Aiming at {aim}", *figures)
    print(f"\nOver all nine: {mean(map(mean, errors.values())):.2f} in")
