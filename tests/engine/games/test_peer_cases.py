from tests.rigs.oracles import oracle
from tests.rigs.play import Play


def observed(play, key, expected):
    """What boardd has for one of a case's claims, in the case's own shape."""
    match key:
        case "remaining":
            return play.scores
        case "remaining_of_player_0":
            return play.scores[0]
        case "opened":
            return play.each("opened")[0]
        case "bust":
            return bool(play.of_type("bust"))
        case "points":
            return {side: play.scores[int(side)] for side in expected}
        case "marks":
            marks = play.each("marks")
            return {side: {n: marks[int(side)][n] for n in ns} for side, ns in expected.items()}
    return play.state[key]


def test_cases_that_other_programs_assert():
    for case in oracle("peer-cases.jsonl"):
        play = Play(case["game"], case["players"], **case["options"]).throw(" ".join(case["darts"]))
        for key, expected in case["expect"].items():
            assert observed(play, key, expected) == expected, case
