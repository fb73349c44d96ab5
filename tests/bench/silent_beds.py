"""How soon a dead bed is named, and how often a sound one is."""

from statistics import median_high

from boardd.drivers.families.granboard import GranBoard
from boardd.protocol.geometry import CLOCKWISE
from boardd.protocol.segments import DB, DOUBLE, INNER, OUTER, TRIPLE
from boardd.protocol.signals import Hit
from tests.bench.tables import row, table
from tests.rigs.evenings import PASTIMES, AgeingBoard

# The rules were tuned on seeds below 1,000.
SEEDS = range(1000, 1020)
LONGEST_WAIT = 20
SKILLS = {"Expert": (8, 12), "League": (15, 20), "Casual": (25, 35), "Beginner": (45, 60)}
EVERYBODY = [spread for spreads in SKILLS.values() for spread in spreads]


def any_line(random):
    """A GranBoard's code is the two lines of its matrix that the bed joins."""
    layer, beds = random.randrange(2), {}
    for code, signal in GranBoard.codes.items():
        if isinstance(signal, Hit) and "." in code:
            beds.setdefault(code.split(".")[layer], set()).add(signal.segment)
    return random.choice([*beds.values()])


# Each has the beds that die, the game (any, if none) and the evenings of play before that.
FAULTS = {
    "T20, in X01 at the 20": (lambda _: {TRIPLE[20]}, "X01 at the 20", 3),
    "T20 that never worked, likewise": (lambda _: {TRIPLE[20]}, "X01 at the 20", 0),
    "T20, in Cricket": (lambda _: {TRIPLE[20]}, "Cricket", 3),
    "Inner bull, in X01 at the bull": (lambda _: {DB}, "X01 at the bull", 3),
    "D16, in any games": (lambda _: {DOUBLE[16]}, None, 3),
    "Any one bed, in any games": (
        lambda random: {random.choice([INNER, OUTER, DOUBLE, TRIPLE])[random.choice(CLOCKWISE)]},
        None,
        3,
    ),
    "Any line of a GranBoard, in any games": (any_line, None, 3),
}


def evenings_to_name(seed, spreads, fault, pastime, evenings_before):
    # A board that merges the singles cannot show that one of the two is dead.
    board = AgeingBoard(seed, tells_singles_apart=seed % 2 or not pastime)
    random = board.random
    for evening in range(1 - evenings_before, LONGEST_WAIT + 1):
        if evening == 1:
            board.dead = fault(random)
        named = board.evening(pastime or random.choice([*PASTIMES]), random.choice(spreads))
        if board.dead.intersection(named):
            return evening
    return LONGEST_WAIT + 1


def false_alarms(seed, spreads, stay):
    """Beds named in 28 evenings, with another game and skill after each `stay` of them."""
    board = AgeingBoard(seed, tells_singles_apart=seed % 2)
    for evening in range(28):
        if evening % stay == 0:
            crowd = board.random.choice([*PASTIMES]), board.random.choice(spreads)
        board.evening(*crowd)
    return len(board.named)


def silent_beds():
    table("Evenings until it is named: median, and worst", *SKILLS)
    for name, fault in FAULTS.items():
        waits = [[evenings_to_name(s, each, *fault) for s in SEEDS] for each in SKILLS.values()]
        row(name, *(f"{_shown(median_high(each))}, {_shown(max(each))}" for each in waits))
    crowds = SKILLS | {"All by turns": EVERYBODY}
    table(f"Sound beds named in {28 * len(SEEDS)} evenings", *crowds)
    for name, stay in {"Another game each evening": 1, "Another game each week": 7}.items():
        row(name, *(sum(false_alarms(s, each, stay) for s in SEEDS) for each in crowds.values()))


def _shown(evenings):
    return evenings if evenings <= LONGEST_WAIT else f"over {LONGEST_WAIT}"
