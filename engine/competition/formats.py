"""Plans each format for a number of entrants."""

from collections.abc import Sequence
from math import ceil
from string import ascii_uppercase

from boardd.engine.competition.knock_out import (
    double_elimination,
    keeping_groups_apart,
    single_elimination,
)
from boardd.engine.competition.plan import Plan, Round, Source
from boardd.engine.words import counted
from boardd.protocol.competition import Setup
from boardd.protocol.errors import Refusal

GROUP_SIZE = 4
GROUP_ADVANCE = 2
HEAT_SIZE = 8

FORMATS_OF_SETTING = {
    "groups": ("groups",),
    "heat_size": ("heats",),
    "advance": ("groups", "heats"),
    "rounds_per_week": ("round-robin",),
    "home_and_away": ("round-robin", "groups"),
}


def plan_for(setup: Setup, entrants: int) -> Plan:
    for setting, formats in FORMATS_OF_SETTING.items():
        if getattr(setup, setting) and setup.format not in formats:
            message = f"{setting!r} is only for the format {' or '.join(formats)}"
            raise Refusal(message, "invalid", field=setting)
    plan, seeds = Plan(), [Source(None, seed) for seed in range(entrants)]
    match setup.format:
        case "round-robin":
            _add_groups(plan, [seeds], 1, setup)
        case "single-elimination":
            single_elimination(plan, seeds)
        case "double-elimination":
            double_elimination(plan, seeds)
        case "groups":
            _groups_then_knock_out(plan, seeds, setup)
        case "heats":
            _heats(plan, seeds, setup)
    return plan


def _groups_then_knock_out(plan: Plan, seeds: list[Source], setup: Setup) -> None:
    count = setup.groups or max(1, len(seeds) // GROUP_SIZE)
    advance, smallest = setup.advance or GROUP_ADVANCE, len(seeds) // count
    if smallest < 2:
        message = f"{len(seeds)} entrants make at most {counted(len(seeds) // 2, 'group')}"
        raise Refusal(message, "invalid", field="groups")
    if advance > smallest:
        message = f"{advance} cannot go through from a group of {smallest}"
        raise Refusal(message, "invalid", field="advance")
    if count * advance < 2:
        raise Refusal("at least 2 must go through to a knock-out", "invalid", field="advance")
    _add_groups(plan, _dealt(seeds, count), advance, setup)
    qualifiers = [Source(group, position) for position in range(advance) for group in range(count)]
    single_elimination(plan, keeping_groups_apart(qualifiers))


def _add_groups(plan: Plan, groups: list[list[Source]], advance: int, setup: Setup) -> None:
    for index, members in enumerate(groups):
        name = ascii_uppercase[index] if len(groups) <= len(ascii_uppercase) else index + 1
        plan.add_contest("group", f"Group {name}" if groups[1:] else "Table", members, advance)
    schedules = [_all_play_all(len(members)) for members in groups]
    if setup.home_and_away:
        for schedule in schedules:
            schedule += [[(away, home) for home, away in pairs] for pairs in schedule]
    for index in range(max(map(len, schedules))):
        week = index // setup.rounds_per_week + 1 if setup.rounds_per_week else None
        name = f"Round {index + 1}"
        plan.rounds.append(Round(name, "groups", week))
        for group, schedule in enumerate(schedules):
            label = f"{plan.contests[group].label}, {name.lower()}" if groups[1:] else name
            for pair in schedule[index] if index < len(schedule) else ():
                plan.add_match(group, label, pair)


def _all_play_all(count: int) -> list[list[tuple[int, int]]]:
    """Return each round's pairs by the circle method. Everyone is named first in about half."""
    # This seat stays put while the others turn. In an odd field it is empty, and gives a rest.
    fixed = count - 1 + count % 2
    rounds = []
    for turn in range(fixed):
        pairs = [(turn, fixed) if turn % 2 else (fixed, turn)] if fixed < count else []
        for step in range(1, fixed // 2 + 1):
            pair = (turn + step) % fixed, (turn - step) % fixed
            pairs.append(pair if step % 2 else pair[::-1])
        rounds.append(pairs)
    return rounds


def _heats(plan: Plan, field: list[Source], setup: Setup) -> None:
    size = setup.heat_size or HEAT_SIZE
    if setup.advance and setup.advance >= size:
        message = f"at most {size - 1} can go through from a heat of {size}"
        raise Refusal(message, "invalid", field="advance")
    while len(field) > size:
        heats = _dealt(field, ceil(len(field) / size))
        smallest = min(map(len, heats))
        # Half go through, or fewer if two or more from each heat would then make the final.
        half, fills_final = ceil(smallest / 2), size // len(heats)
        usual = min(half, fills_final) if fills_final >= 2 else half
        advance = min(setup.advance or usual, smallest - 1)
        name = f"Round {len(plan.rounds) + 1}"
        plan.rounds.append(Round(name, "heats"))
        orders = [
            plan.add_lone_match("heat", f"{name}, heat {number}", heat, advance)
            for number, heat in enumerate(heats, 1)
        ]
        field = [order[position] for position in range(advance) for order in orders]
    plan.rounds.append(Round("Final", "heats"))
    plan.add_lone_match("heat", "Final", field)


def _dealt(seeds: Sequence[Source], count: int) -> list[list[Source]]:
    """Deal the seeds out there and back, which makes groups of about equal strength."""
    hands: list[list[Source]] = [[] for _ in range(count)]
    for index, seed in enumerate(seeds):
        lap, hand = divmod(index, count)
        hands[-1 - hand if lap % 2 else hand].append(seed)
    return hands
