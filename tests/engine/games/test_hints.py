"""X01's hints, against every route there is, worked out here without the engine's arithmetic."""

from functools import cache
from itertools import product

import pytest

from boardd.engine.scoring.checkout import Scoring, checkout
from tests.rigs.play import Play

GATES = {"straight": (1, 2, 3), "double": (2,), "master": (2, 3)}


@pytest.mark.parametrize(("way_in", "way_out", "is_fat"), [*product(GATES, GATES, (True, False))])
def test_a_hint_survives_a_single_wherever_a_route_does(way_in, way_out, is_fat):
    beds = {f"{'SDT'[ring - 1]}{n}": (n * ring, ring) for n in range(1, 21) for ring in (1, 2, 3)}
    beds |= {"DB": (50, 2), "SB": (50, 2) if is_fat else (25, 1)}

    @cache
    def finishes(darts, opened):
        """The scores that so many darts, or fewer, can finish."""
        firsts = [bed for bed in beds if opened or beds[bed][1] in GATES[way_in]]
        return set().union(*(begun_by(bed, darts) for bed in firsts)) if darts else set()

    @cache
    def begun_by(bed, darts):
        value, ring = beds[bed]
        alone = {value} if ring in GATES[way_out] else set()
        return alone | {value + rest for rest in finishes(darts - 1, True)}

    def survives(bed, score, darts, opened):
        single = beds["SB" if bed == "DB" else f"S{bed[1:]}"]
        opened = opened or single[1] in GATES[way_in]
        return score - opened * single[0] in finishes(darts - 1, opened)

    scoring = Scoring(way_in, way_out, is_fat)
    for score, darts, opened in product(range(1, 182), (1, 2, 3), {True, way_in == "straight"}):
        hint, case = checkout(scoring, score, darts, opened), (score, darts, opened)
        fewest = next((n for n in range(1, darts + 1) if score in finishes(n, opened)), None)
        assert (hint and len(hint)) == fewest, case
        if not hint:
            continue
        assert sum(beds[bed][0] for bed in hint) == score, case
        assert opened or beds[hint[0]][1] in GATES[way_in], case
        assert beds[hint[-1]][1] in GATES[way_out], case
        # So what holds for the first dart holds for the later ones too.
        assert hint[1:] == (checkout(scoring, score - beds[hint[0]][0], darts - 1, True) or [])
        if hint[0].ring == "triple" and not survives(hint[0], *case):
            assert not [
                bed
                for bed in beds.keys() - {"SB"}
                if (opened or beds[bed][1] in GATES[way_in])
                and score in begun_by(bed, darts)
                and survives(bed, *case)
            ], case


@pytest.mark.parametrize(
    ("score", "darts", "route"),
    [
        (125, 3, "T18 T13 D16"),
        (122, 3, "T18 T18 D7"),
        (121, 3, "T20 T11 D14"),
        (132, 3, "DB T14 D20"),
        (140, 3, "T20 T16 D16"),
        (62, 3, "T10 D16"),
        (62, 2, "T12 D13"),
        (70, 2, "T20 D5"),
        (100, 2, "T20 D20"),
    ],
)
def test_the_hint_and_the_lit_target_go_by_the_darts_left(score, darts, route):
    play = Play("x01", start=score, out="double", bull="split").throw("MISS " * (3 - darts))
    assert (play.state["hint"], play.targets[0][0]) == (route.split(), route.split()[0])
