"""Turns a game's `stats` into formulas, so that a career can be worked out without the game.

`Game.stats` is a function of sums. Doubling one sum at a time shows which of them a statistic is
proportional to, and which it is divided by.
"""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from math import isclose
from typing import Any

from boardd.engine.analysis.review import Figures, averages_of, checkout_rate
from boardd.engine.game import Game
from boardd.protocol.record import Formula

# A statistic that is no plain total or ratio is itself stored as a figure, under this prefix.
OWN_FIGURE = "stat:"
# A medley's leg is counted under this figure, as its match is one of the medley's `games`.
MEDLEY_LEGS = "medley_legs"
USUAL_SUM = 1000
LARGE_SUM = 10**9


class _Sums(Counter[str]):
    """Has a value for every figure, and notes which figures were asked for."""

    def __init__(self, usual: int, given: Mapping[str, int] = {}) -> None:
        super().__init__(given)
        self._usual = usual

    def __missing__(self, figure: str) -> int:
        return self.setdefault(figure, self._usual)

    def get(self, figure: str, _default: Any = None, /) -> Any:
        return self[figure]


@cache
def formulas_of(rules: type[Game[Any]]) -> dict[str, Formula]:
    sums = _Sums(USUAL_SUM)
    usual = averages_of(rules, sums)
    doubled = {each: averages_of(rules, _Sums(USUAL_SUM, {each: 2 * USUAL_SUM})) for each in sums}
    all_doubled = averages_of(rules, _Sums(2 * USUAL_SUM))
    formulas = {}
    for name, value in usual.items():
        effects = {
            figure: round(stats.get(name, 0) / value, 1)
            for figure, stats in doubled.items()
            if value and stats.get(name) != value
        }
        if sorted(effects.values()) in ([2], [0.5, 2]):
            figure_by_effect = {effect: figure for figure, effect in effects.items()}
            figure, per = figure_by_effect[2], figure_by_effect.get(0.5)
            large = averages_of(rules, _Sums(USUAL_SUM, {figure: LARGE_SUM})).get(name, 0)
            factor = round(large * (USUAL_SUM if per else 1) / LARGE_SUM, 6)
            if isclose(value, factor * (1 if per else USUAL_SUM), rel_tol=0.05):
                formulas[name] = Formula(figure, factor, per)
                continue
        is_total = value and all_doubled.get(name) == 2 * value
        formulas[name] = Formula(OWN_FIGURE + name, 1, None if is_total else "games")
    return formulas


def career_figures(
    formulas: Mapping[str, Formula], figures: Figures, stats: Mapping[str, float]
) -> dict[str, float]:
    """Return the figures that are not zero, and the statistics that are stored as figures."""
    own = {
        formula.figure: stats.get(name, 0)
        for name, formula in formulas.items()
        if formula.figure.startswith(OWN_FIGURE)
    }
    return {figure: total for figure, total in {**figures, **own}.items() if total}


def work_out(formulas: Mapping[str, Formula], figures: Figures) -> dict[str, float]:
    stats = {}
    for name, (figure, factor, per) in formulas.items():
        total = factor * figures[figure]
        if per:
            count = figures[per] + (figures[MEDLEY_LEGS] if per == "games" else 0)
            stats[name] = round(total / count, 2) if count else 0.0
        else:
            stats[name] = int(total) if total == int(total) else round(total, 2)
    return stats | checkout_rate(figures)
