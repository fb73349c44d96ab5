"""Plays every format at every size, with mishaps, and checks what is published by other means."""

from collections import Counter
from itertools import combinations, count, pairwise
from random import Random

import pytest

from boardd.engine.competition.state import all_matches, state_of
from boardd.protocol.competition import Reported, Result
from boardd.protocol.errors import Refusal
from tests.rigs.competition import Night

FORMATS = ["round-robin", "single-elimination", "double-elimination", "groups", "heats"]
# Few different scores make many level tables.
SCORES = [Result(legs=legs) for legs in [[2, 0], [0, 2]] * 3 + [[2, 1], [1, 2], [1, 1]]]
LARGEST_STATE_BYTES = 100_000


class RoughNight(Night):
    def __init__(self, kind, size, seed):
        self.luck = luck = Random(f"{kind} {size} {seed}")
        groups = luck.randint(1, size // 2)
        heat_size = luck.randint(3, 16)
        settings = {
            "round-robin": {"rounds_per_week": luck.choice([None, 1 + size // 3])},
            "groups": {
                "groups": groups,
                "advance": luck.randint(1 + (groups == 1), size // groups),
            },
            "heats": {"heat_size": heat_size, "advance": luck.choice([None, 1, heat_size - 1])},
        }
        super().__init__(kind, size, **settings.get(kind, {}))
        self.size, self.revisions, self.reported = size, count(1), []
        self.boards = [f"b{n}" for n in range(luck.randint(1 + size // 3, 1 + size // 2))]

    def run(self, mishaps):
        for _ in range(2000):
            if self.competition.is_finished and not (mishaps or self.competition.is_ended):
                return
            self.call(*self.boards)
            calls = list(self.calls.values())
            self.check_boards(calls)
            for call in calls:
                if self.luck.random() < 0.8:
                    self.report(call.number, self.result(len(call.start.players)))
                else:
                    self.send("began", call=call.number)
            while mishaps and self.luck.random() < 0.6:
                mishaps -= 1
                self.mishap()
                self.check_boards(self.calls.values())
            if not calls and (week := self.competition.week):
                self.send("open_week", week=min(week + 1, self.competition.weeks))
            elif not calls:
                self.send("resume")
        pytest.fail("the competition never ends")

    def check_boards(self, calls):
        people = [player.name for call in calls for player in call.start.players]
        assert len(people) == len({*people})
        assert len(calls) == len({call.board for call in calls})

    def result(self, sides):
        if sides == 2:
            return self.luck.choice(SCORES)
        return Result(ranks=self.luck.choices(range(1, sides + 1), k=sides))

    def report(self, call, result):
        self.apply(Reported(call=call, revision=next(self.revisions), result=result))
        self.reported.append((call, result))

    def mishap(self):
        luck = self.luck
        match = luck.choice(list(self.competition.bracket.fixtures.values()))
        result = self.result(len(match.entrants) or 2)
        if self.reported and luck.random() < 0.25:
            call, was = luck.choice(self.reported[-6:])
            changed = was and luck.choice([None, self.result(len(was.ranks or was.legs))])
            self.report(call, changed)
            return
        kind, fields = luck.choice(
            [
                ("withdraw", {"entrant": luck.randrange(self.size)}),
                ("withdraw", {"entrant": luck.choice(match.entrants or [0])}),
                ("reinstate", {"entrant": min(self.competition.bracket.withdrawn, default=0)}),
                ("walkover", {"match": match.number, "winner": luck.choice(match.entrants or [0])}),
                ("correct", {"match": match.number, "result": result}),
                ("correct", {"match": match.number, "result": None}),
                ("move", {"match": match.number, "board": luck.choice([None, *self.boards])}),
                ("postpone", {"match": match.number}),
                (luck.choice(["pause", "end"]), {}),
            ]
        )
        self.command(kind, fields)

    def command(self, kind, fields):
        try:
            self.send(kind, **fields)
        except Refusal as refusal:
            for offer in refusal.offers:
                assert self.send(kind, **offer.command)


class WatchedNight(RoughNight):
    """This also checks each command against the state before it, which costs too much at size."""

    def command(self, kind, fields):
        before, confirmed = self.matches, []
        try:
            self.send(kind, **fields)
        except Refusal as refusal:
            assert self.matches == before
            for offer in refusal.offers:
                confirmed = offer.command["confirm"]
                assert self.send(kind, **offer.command)
        state = self.state
        assert state.prompt.endswith(".")
        assert {*state.on_now} == self.calls.keys()
        if kind in ("correct", "walkover", "reinstate"):
            after = self.matches
            lost = [
                number
                for number, was in before.items()
                if number != fields.get("match")
                and (was.call or was.decided_by in ("organizer", "walkover"))
                and (number not in after or _play_of(after[number]) != _play_of(was))
            ]
            # A postponed or moved match has a score to lose, which the state does not show.
            assert lost == [n for n in confirmed if before[n].status not in ("ready", "postponed")]


def _play_of(match):
    return match.call, match.decided_by, [(side.entrant, side.rank) for side in match.sides]


def check_table(table, matches, tie_breaks, withdrawn):
    members = [row.entrant for row in table.rows]
    met = Counter(frozenset(side.entrant for side in match.sides) for match in matches)
    assert met == Counter(map(frozenset, combinations(members, 2)))
    won, legs_won, legs_lost = Counter(match.winner for match in matches), Counter(), Counter()
    beat = set()
    for match in matches:
        for own, other in match.sides, match.sides[::-1]:
            legs_won[own.entrant] += own.legs
            legs_lost[own.entrant] += other.legs
            if own.rank < other.rank:
                beat.add((own.entrant, other.entrant))
    keys = {each: (won[each], legs_won[each], -legs_lost[each]) for each in members}
    for row in table.rows:
        assert (row.won, row.legs_won, -row.legs_lost) == keys[row.entrant]
        assert row.played == row.won + row.drawn + row.lost == len(members) - 1
    # Each pass adds everybody's wins over those who are level with them so far.
    for _ in members:
        known = len({*keys.values()})
        over_level = Counter(a for a, b in beat if keys[a] == keys[b])
        keys = {each: (*key, over_level[each]) for each, key in keys.items()}
        if len({*keys.values()}) == known:
            break
    for upper, lower in pairwise(row for row in table.rows if row.entrant not in withdrawn):
        assert keys[upper.entrant] >= keys[lower.entrant]
        if keys[upper.entrant] > keys[lower.entrant]:
            assert upper.place < lower.place
        elif upper.place <= max(table.advance, 1):
            assert upper.place < lower.place
            level = sum(key == keys[upper.entrant] for key in keys.values())
            assert level > 8 or _was_ahead(upper.entrant, lower.entrant, tie_breaks)


def _was_ahead(upper, lower, matches):
    """Say whether `upper` won the first of these matches that told the two apart."""
    for match in matches:
        ranks = {side.entrant: side.rank for side in match.sides}
        if {upper, lower} <= ranks.keys() and ranks[upper] != ranks[lower]:
            return ranks[upper] < ranks[lower]
    return False


def check_knock_out(state, matches, lives, withdrawn):
    """Everybody who comes in plays on until they have lost `lives` times."""
    tie_breaks = [match for match in matches if match.tie_break]
    bracket = [m for m in matches if m.group is None and m.status == "finished" and not m.tie_break]
    last_match = {}
    losses = Counter()
    for match in bracket:
        for side in match.sides:
            assert side.from_match == last_match.get(side.entrant)
            last_match[side.entrant] = match.number
    # A side's next source, or else its final place, tells how it left each match.
    sources = {(s.from_match, s.entrant): s.source for m in bracket for s in m.sides}
    for match in bracket:
        a, b = (side.entrant for side in match.sides)
        fates = [sources.get((match.number, each), "") for each in (a, b)]
        has_a_won = fates[0].startswith("Winner")
        if not any(fates):
            has_a_won = state.entrants[a].place == 1
        winner, loser = (a, b) if has_a_won else (b, a)
        losses[loser] += 1
        deciders = [match, *(each for each in tie_breaks if each.round == match.round)]
        assert loser in withdrawn or _was_ahead(winner, loser, deciders)
    [champion] = [each for each in last_match if losses[each] < lives]
    assert state.entrants[champion].place == 1
    assert all(losses[each] == lives for each in last_match if each != champion)
    return last_match.keys()


def check_heats(state, matches, withdrawn):
    heats = [match for match in matches if not match.tie_break]
    field = set(range(len(state.entrants))) - withdrawn
    for index in range(len(state.rounds)):
        in_round = [match for match in heats if match.round == index]
        starters = Counter(side.entrant for match in in_round for side in match.sides)
        assert {*starters.values()} == {1}
        assert starters.keys() - withdrawn == field
        later = {side.entrant for m in heats if m.round > index for side in m.sides}
        field = (later or {state.winner} - {None}) - withdrawn
        for heat in in_round:
            ran = {side.entrant for side in heat.sides} - withdrawn
            deciders = [heat, *(m for m in matches if m.tie_break and m.round == index)]
            ranks = Counter(side.rank for side in heat.sides)
            for through in ran & field:
                assert max(ranks.values()) > 8 or all(
                    _was_ahead(through, out, deciders) for out in ran - field
                )


def check_ending(night):
    state, matches = night.state, all_matches(night.competition)
    withdrawn = {index for index, entrant in enumerate(state.entrants) if entrant.withdrawn}
    everybody = set(range(len(state.entrants)))
    assert (state.phase, state.on_now, state.next) == ("finished", [], [])
    assert state.finished_count == state.match_count
    assert len(state.model_dump_json()) < LARGEST_STATE_BYTES
    places = sorted(entrant.place for entrant in state.entrants)
    assert places[0] == 1 < places[1]
    for index, table in enumerate(state.tables):
        own = [match for match in matches if match.group == index]
        tie_breaks = [match for match in own if match.tie_break]
        check_table(table, [m for m in own if not m.tie_break], tie_breaks, withdrawn)
    if state.tables:
        assert sorted(row.entrant for t in state.tables for row in t.rows) == sorted(everybody)
    match state.format:
        case "round-robin":
            rows = state.tables[0].rows
            assert [row.place for row in rows] == [state.entrants[r.entrant].place for r in rows]
            assert {row.entrant for row in rows[len(rows) - len(withdrawn) :]} == withdrawn
        case "groups":
            through = {row.entrant for t in state.tables for row in t.rows[: t.advance]}
            assert check_knock_out(state, matches, 1, withdrawn) == through
        case "heats":
            check_heats(state, matches, withdrawn)
        case kind:
            lives = 2 if kind == "double-elimination" else 1
            assert check_knock_out(state, matches, lives, withdrawn) == everybody


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("sizes", [range(n, 65, 3) for n in (2, 3, 4)], ids=str)
def test_every_size_ends_with_everyone_having_played_whom_they_should(kind, sizes):
    for size in sizes:
        night = RoughNight(kind, size, 0)
        night.run(mishaps=8)
        check_ending(night)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_small_night_full_of_mishaps_loses_only_what_was_confirmed_and_recovers_whole(kind):
    for seed in range(16):
        night = WatchedNight(kind, 2 + seed % 8, seed)
        night.run(mishaps=25)
        check_ending(night)
        assert state_of(night.recovered()) == night.state
