"""How often the model players work the board's menu by accident."""

from collections import Counter

from tests.bench.tables import row, table
from tests.rigs.menu_players import after_a_win, has_same_result, practising, throwing_to_choose
from tests.rigs.players import KINDS

# The menu's rules were chosen on seeds below 1,000.
SEEDS = range(100_000, 100_300)
PRACTICE_SEEDS = SEEDS[:50]


def accidents():
    table(
        "Players",
        "Wins followed by a choice",
        "Results changed",
        "Pulls by a dart that chose",
        "Presses elsewhere that chose",
        "Thrown starts where a pull scored",
        "Practices that began a game",
    )
    for name in ("League", "Slow pullers", "A quick pair", "Casual"):
        kind, chose, changed = KINDS[name], 0, 0
        for seed in SEEDS:
            play, without_menu = after_a_win(kind, seed)
            chose += bool(play.chosen)
            if len(play.of_type("started")) > 1:
                play.do("undo")
            changed += not has_same_result(play, without_menu)
        pulls = sum((throwing_to_choose(kind, seed) for seed in SEEDS), Counter())
        begun = sum(len(practising(kind, seed).of_type("started")) > 1 for seed in PRACTICE_SEEDS)
        row(
            name,
            f"{chose} of {len(SEEDS)}",
            f"{changed} of {len(SEEDS)}",
            f"{pulls['own chose']} of {pulls['own']}",
            f"{pulls['stray chose']} of {pulls['stray']}",
            f"{pulls['own scored'] + pulls['stray scored']} of {len(SEEDS)}",
            f"{begun} of {len(PRACTICE_SEEDS)}",
        )
