"""Setting a competition up: entrants, seeds, byes and the shape of each format."""

from collections import Counter

import pytest

from boardd.engine.competition.calling import trial_starts
from boardd.protocol.errors import Refusal
from tests.rigs.competition import NAMES, Night, drawn


def names(created):
    return [entrant.name for entrant in created.entrants]


def test_seeds_go_by_rating_with_a_bot_at_its_level_and_the_unrated_last_as_listed():
    players = ["Ed", "Ann", "Bo", {"name": "Robot", "bot": 9}, "Cy"]
    ratings = {"Ann": 4, "Bo": None, "Cy": 12.5}
    assert names(drawn("groups", players, ratings)) == ["Cy", "Robot", "Ann", "Ed", "Bo"]
    assert names(drawn("groups", players, ratings, seeding="listed"))[0] == "Ed"
    firsts = {names(drawn("groups", players, ratings, n, seeding="random"))[0] for n in range(40)}
    assert len(firsts) == 5


def test_fixed_pairs_go_by_team_or_as_listed_and_are_rated_by_their_mean():
    players = [{"name": "Ann", "team": "Arrows"}, "Bo", {"name": "Cy", "team": "arrows"}, "Di"]
    night = Night("round-robin", players, pairing="pairs", ratings={"Ann": 2, "Bo": 4, "Di": 9})
    assert [(e.name, e.rating) for e in night.state.entrants] == [("Bo & Di", 6.5), ("Arrows", 2)]
    night.call("den")
    teams = {player.name: player.team for player in night.calls[1].start.players}
    assert teams == {"Ann": "Arrows", "Cy": "Arrows", "Bo": "Bo & Di", "Di": "Bo & Di"}


def test_a_blind_draw_can_give_any_partner_and_follows_its_seed():
    draws = [names(drawn("groups", 6, seed=seed, pairing="blind draw")) for seed in range(30)]
    assert all(sorted(" & ".join(pairs).split(" & ")) == NAMES[:6] for pairs in draws)
    assert len({frozenset(pair.split(" & ")) for pairs in draws for pair in pairs}) == 15
    assert names(drawn("groups", 6, seed=7, pairing="blind-draw")) == draws[7]


def test_a_pair_of_the_longest_names_gets_a_name_that_fits():
    created = drawn("round-robin", [letter * 64 for letter in "abcd"], pairing="pairs")
    assert names(created)[0] == f"{'a' * 30} & {'b' * 30}"


@pytest.mark.parametrize(
    ("kind", "players", "more", "message"),
    [
        ("groups", 1, {}, "a competition needs 2 to 64 players, not 1"),
        ("groups", 65, {}, "a competition needs 2 to 64 players, not 65"),
        ("groups", 2, {"pairing": "pairs"}, "a competition needs 2 to 64 pairs, not 1"),
        ("groups", ["Ann", " ann"], {}, "two players are called 'ann'"),
        ("groups", 5, {"pairing": "pairs"}, "Ed has no partner"),
        ("groups", 5, {"pairing": "blind-draw"}, "5 players cannot be drawn into pairs; add one"),
        ("groups", [{"name": "Ann", "team": "A"}, "Bo"], {}, "Ann has a partner, so choose"),
        ("groups", [{"name": "Ann", "board": "den"}, "Bo"], {}, "matches go to any free board"),
        ("groups", ["A\u202enn", "Bo"], {}, "holds U\\+202E"),
        ("groups", 7, {"groups": 4}, "7 entrants make at most 3 groups"),
        ("groups", 7, {"groups": 3, "advance": 3}, "3 cannot go through from a group of 2"),
        ("groups", 4, {"advance": 1}, "at least 2 must go through"),
        ("heats", 20, {"advance": 8}, "at most 7 can go through from a heat of 8"),
        ("heats", 20, {"groups": 2}, "'groups' is only for the format groups"),
        ("swiss", 4, {}, "'Format' must be round-robin, "),
    ],
)
def test_a_set_up_that_cannot_be_played_is_refused(kind, players, more, message):
    with pytest.raises(Refusal, match=message):
        drawn(kind, players, **more)


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nBo\nZoë",
        "Ann Lee, Bo,Zoë,",
        "Ann Lee;Bo;Zoë",
        "Ann Lee\tBo\tZoë\n",
        "\ufeffName\r\nAnn\xa0Lee \r\n\r\n Bo\r\nZoe\u0308\r\n",
        "# Friday\n1. Ann Lee\n2) Bo\n3.\u2060 Zoë",
        "```\nAnn Lee\nBo\nZoë\n```",
        "- Ann Lee,\n• Bo,\n* Zoë",
        'sep=;\nNo;Player\n1;"Ann Lee"\n2;Bo;;\n;;\n3;Zoë',
    ],
)
def test_a_pasted_list_gives_its_names(text):
    assert names(drawn("round-robin", text)) == ["Ann Lee", "Bo", "Zoë"]


@pytest.mark.parametrize(
    "listed",
    [
        ["Player 1", "Player 2"],
        ["Player 1", "Bo"],
        ['"Big" Al', "O'Neil", "180", "-Bo", "#1 Fan", "2.0"],
    ],
)
def test_names_that_look_like_something_else_stay_as_they_are(listed):
    assert names(drawn("round-robin", "\n".join(listed))) == listed


@pytest.mark.parametrize(
    "text",
    [
        "Ann & Bo\nCy+Sandy",
        "Ann and Bo, Cy / Sandy",
        "Player 1\tPlayer 2\nAnn\tBo\nCy\tSandy",
        "Ann\nBo\nCy\nSandy",
    ],
)
def test_pairs_are_pasted_one_to_a_line_or_two_by_two(text):
    assert names(drawn("round-robin", text, pairing="pairs")) == ["Ann & Bo", "Cy & Sandy"]


@pytest.mark.parametrize(
    ("text", "pairing", "message"),
    [
        ("Lee, Ann\nDay, Bo", "singles", "line 1 has 'Lee, Ann'; put just one name on each line"),
        ("Friday Cup\n\nName\nAnn\nBo", "singles", "line 3 looks like a heading"),
        ("Ann,9\nBo,4", "singles", "line 1 has the number '9'; list only names"),
        ('Al\n"Ann\nLee"\nBo', "singles", "line 2 has an unclosed quote"),
        ("Ann & Bo\n\nCy\nDi & Ed", "pairs", "line 3 has 'Cy'; put just one pair on each line"),
    ],
)
def test_a_list_that_could_be_misread_is_refused_by_its_line(text, pairing, message):
    with pytest.raises(Refusal, match=message):
        drawn("round-robin", text, pairing=pairing)


@pytest.mark.parametrize("size", range(2, 65))
def test_byes_go_to_the_best_seeds_and_the_best_meet_last(size):
    night = Night("single-elimination", size)
    lines = 1 << (size - 1).bit_length()
    first_round = [match for match in night.matches.values() if match.round == 0]
    assert sorted(s.entrant for m in first_round for s in m.sides) == [*range(lines - size, size)]
    best = {}
    for match in night.matches.values():
        seeds = [best.get(side.from_match, side.entrant) for side in match.sides]
        assert sum(seeds) == (lines >> match.round) - 1
        best[match.number] = min(seeds)


def test_rounds_and_sources_are_labelled():
    night = Night("double-elimination", 4)
    assert [(match.label, *night.sides(n)) for n, match in night.matches.items()] == [
        ("Winners' semi-final 1", "Ann", "Di"),
        ("Winners' semi-final 2", "Bo", "Cy"),
        ("Losers' round 1", "Loser of match 1", "Loser of match 2"),
        ("Winners' final", "Winner of match 1", "Winner of match 2"),
        ("Losers' final", "Loser of match 4", "Winner of match 3"),
        ("Grand final", "Winner of match 4", "Winner of match 5"),
        ("Second final", "Winner of match 6", "Loser of match 6"),
    ]


def test_groups_are_of_even_strength_and_cross_over():
    night = Night("groups", 8)
    assert (night.table(0), night.table(1)) == ("1:Ann 1:Di 1:Ed 1:Hal", "1:Bo 1:Cy 1:Flo 1:Gus")
    assert night.sides(13) == ["1st in Group A", "2nd in Group B"]


@pytest.mark.parametrize("groups", range(2, 33))
def test_two_from_one_group_never_meet_again_in_their_next_match(groups):
    for match in Night("groups", 2 * groups, groups=groups).matches.values():
        came_from = [s.source.split(" in ")[1] for s in match.sides if " in " in (s.source or "")]
        assert len({*came_from}) == len(came_from)


@pytest.mark.parametrize("size", [2, 5, 6, 13, 20])
def test_in_a_round_robin_everyone_throws_first_in_half_of_their_matches(size):
    firsts = Counter(m.sides[0].entrant for m in Night("round-robin", size).matches.values())
    assert all((size - 1) // 2 <= firsts[entrant] <= size // 2 for entrant in range(size))


def test_a_large_field_comes_down_to_a_final_in_heats():
    night = Night("heats", 20, game="gg")
    assert [len(match.sides) for match in night.matches.values()] == [7, 7, 6, 6]
    assert night.sides(4)[2:4] == ["1st in match 3", "2nd in match 1"]
    assert [len(m.sides) for m in Night("heats", 64).matches.values()] == [8] * (8 + 4 + 1)
    trials = trial_starts(night.competition.created)
    assert {len(start.players) for start in trials} == {6, 7}
    assert {player.name for start in trials for player in start.players} == {*NAMES[:20]}


@pytest.mark.parametrize(
    ("options", "legs"),
    [
        ({}, 1),
        ({"Legs": "3"}, 3),
        ({"legs": 3, "sets": 2}, 6),
    ],
)
def test_a_walkover_is_worth_a_whitewash(options, legs):
    assert drawn("groups", 4, options=options).walkover_legs == legs


@pytest.mark.parametrize(
    ("options", "legs"),
    [({"cork": True}, 2), ({"games": ["x01"] * 5}, 3), ({"play_all": True}, 3)],
)
def test_a_medleys_walkover_is_worth_a_whitewash(options, legs):
    assert drawn("groups", 4, game="medley", options=options).walkover_legs == legs
