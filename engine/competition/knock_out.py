"""Plans single and double elimination. A bye is no match: its entrant starts a round later."""

from collections.abc import Sequence
from itertools import combinations

from boardd.engine.competition.plan import Plan, Round, Source
from boardd.protocol.competition import Stage

# These are a bracket's lines from top to bottom. None is a bye.
Lines = list[Source | None]

ROUND_NAMES = {2: "Final", 4: "Semi-final", 8: "Quarter-final"}


def single_elimination(plan: Plan, seeds: Sequence[Source]) -> None:
    lines = _lines(seeds)
    while len(lines) > 1:
        name = ROUND_NAMES.get(len(lines), f"Round of {len(lines)}")
        lines, _ = _add_round(plan, lines, name, "knock-out")


def double_elimination(plan: Plan, seeds: Sequence[Source]) -> None:
    unbeaten, beaten = _add_winners_round(plan, _lines(seeds))
    is_reversed = True
    while len(unbeaten) > 1:
        beaten = _add_losers_round(plan, beaten, "")
        unbeaten, dropped = _add_winners_round(plan, unbeaten)
        # Losers drop in at the far end, or in the other half, which puts off second meetings.
        half = len(dropped) // 2
        dropped = dropped[::-1] if is_reversed else dropped[half:] + dropped[:half]
        is_reversed = not is_reversed
        lines = [line for pair in zip(dropped, beaten, strict=True) for line in pair]
        beaten = _add_losers_round(plan, lines, "Losers' final" if len(lines) == 2 else "")
    plan.rounds.append(Round("Grand final", "final"))
    finalists = plan.add_lone_match("match", "Grand final", [*filter(None, unbeaten + beaten)])
    plan.rounds.append(Round("Second final", "final"))
    plan.add_lone_match("reset", "Second final", finalists)


def keeping_groups_apart(qualifiers: Sequence[Source]) -> list[Source]:
    """Swap seeds who had the same position in their groups, so that a group meets again late."""
    seeds = list(qualifiers)
    line_of = {seed: line for line, seed in enumerate(_seed_order(len(seeds)))}
    mates: dict[int | None, set[int]] = {}
    for seed, source in enumerate(seeds):
        mates.setdefault(source.contest, set()).add(seed)

    def closeness(was: int, now: int) -> float:
        # Two lines meet in the round that the highest bit of their difference gives. One early
        # meeting outweighs any number of later ones.
        others = mates[seeds[was].contest] - {was}
        return sum(256.0 ** -(line_of[now] ^ line_of[other]).bit_length() for other in others)

    # The groups' winners keep their seeds, and so their byes.
    pairs = combinations(range(len(seeds)), 2)
    swaps = [(a, b) for a, b in pairs if 0 < seeds[a].position == seeds[b].position]
    has_improved = True
    while has_improved:
        has_improved = False
        for a, b in swaps:
            if closeness(a, b) + closeness(b, a) < closeness(a, a) + closeness(b, b):
                mates[seeds[a].contest] ^= {a, b}
                mates[seeds[b].contest] ^= {a, b}
                seeds[a], seeds[b] = seeds[b], seeds[a]
                has_improved = True
    return seeds


def _seed_order(count: int) -> list[int]:
    """Return the seed on each line, such that the best meet last and have the byes."""
    order = [0]
    while len(order) < count:
        worst = 2 * len(order) - 1
        order = [seed for better in order for seed in (better, worst - better)]
    return order


def _lines(seeds: Sequence[Source]) -> Lines:
    return [seeds[seed] if seed < len(seeds) else None for seed in _seed_order(len(seeds))]


def _add_winners_round(plan: Plan, lines: Lines) -> tuple[Lines, Lines]:
    name = ROUND_NAMES.get(len(lines), f"round {_next_number(plan, 'winners')}")
    return _add_round(plan, lines, f"Winners' {name.lower()}", "winners")


def _add_losers_round(plan: Plan, lines: Lines, name: str) -> Lines:
    name = name or f"Losers' round {_next_number(plan, 'losers')}"
    return _add_round(plan, lines, name, "losers")[0]


def _next_number(plan: Plan, stage: Stage) -> int:
    return 1 + sum(each.stage == stage for each in plan.rounds)


def _add_round(plan: Plan, lines: Lines, name: str, stage: Stage) -> tuple[Lines, Lines]:
    """Match each line with its neighbour, and return the winners' lines and the losers'."""
    pairs = list(zip(lines[::2], lines[1::2], strict=True))
    count = sum(all(pair) for pair in pairs)
    is_named = name.endswith("-final")
    if count:
        plan.rounds.append(Round(f"{name}s" if is_named and count > 1 else name, stage))
    winners: Lines = []
    losers: Lines = []
    for upper, lower in pairs:
        winner, loser = upper or lower, None
        if upper and lower:
            number = 1 + sum(map(bool, losers))
            label = f"{name} {number}" if is_named and count > 1 else name
            winner, loser = plan.add_lone_match("match", label, (upper, lower))
        winners.append(winner)
        losers.append(loser)
    return winners, losers
