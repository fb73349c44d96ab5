"""The model players at the menu: after a win, throwing to choose, and practising."""

from collections import Counter
from dataclasses import replace

from boardd.drivers.codes import meaning_of
from boardd.engine.menu.beds import beside
from tests.rigs.menu import WithMenu, input_for
from tests.rigs.players import NEVER, Evening, referee, standing

# These end with darts in hand, with the last dart of a hand or a press for it, and with a lock.
SHORT_GAMES = (
    ("x01", {"start": 61}),
    ("count-up", {"round_limit": 1}),
    ("gg", {"wall": 10}),
)
TO_CHOOSE = ("Another game", "Cricket", "Other players", "2 players", "Cy", "Ann", "Start")


def perform(play, signals):
    for seconds, signal in signals:
        play.wait(seconds)
        if signal != "tap":
            play.signal(signal)
        elif play.phase not in ("idle", "finished"):
            play.do("next", tapped=True)


def after_a_win(kind, seed):
    """Return the board once a short game's last darts are pulled and everybody has gone."""
    game, options = SHORT_GAMES[seed % len(SHORT_GAMES)]
    evening = Evening(game, kind, seed, **options)
    play = WithMenu(game, **evening.start)
    perform(play, evening.signals)
    play.wait(120)
    return play, referee(game, evening)


def throwing_to_choose(kind, seed):
    """Count the beds that pulling pressed, and those of them that chose something or scored.

    An `own` bed is in or beside a number that holds a dart, and a `stray` one is anywhere else.
    """
    evening = Evening("count-up", replace(kind, buttons=(NEVER,)), seed, round_limit=1)
    play = WithMenu("count-up", people=["Ann", "Bo", "Cy"], round_limit=1)
    play.throw("T20 S5 S1 S20 S19 S7").wait(120)
    beds, counts = [], Counter()
    for step in ("SO3", "SO2", "SO1", *TO_CHOOSE):
        play.wait(4)
        beds.append(meaning_of(step if step[:2] == "SO" else input_for(play.state["menu"], step)))
        play.signal(beds[-1])
        if len(beds) == 3 or step == "Start" or (play.page and evening.random.random() < 0.5):
            before, in_board = play.chosen, [hit.segment for hit in beds]
            for seconds, hit in evening.pull(in_board):
                perform(play, [(seconds, hit)])
                cause = "own" if _is_by_a_dart(hit.number, in_board) else "stray"
                counts[cause] += 1
                if play.chosen != before or (play.sheet() and play.state["game"] == "cricket"):
                    return counts + Counter([f"{cause} {'chose' if play.page else 'scored'}"])
            beds = []
            if not play.page and step != "Start":
                return counts + Counter(["closed"])
    play.wait(12)
    assert (play.state["game"], play.each("name")) == ("cricket", ["Cy", "Ann"])
    return counts


def _is_by_a_dart(number, in_board):
    return any(number in (bed.number, *beside(bed.number)) for bed in in_board)


def practising(kind, seed):
    """Return the board after sixteen hands of people who never mean to start a game."""
    play = WithMenu("count-up", round_limit=1).throw("T20 S5 S1 S20 S19 S7")
    perform(play, Evening("count-up", kind, seed).signals)
    return play


def has_same_result(play, without_menu):
    return (play.phase, standing(play)) == (without_menu.phase, standing(without_menu))
