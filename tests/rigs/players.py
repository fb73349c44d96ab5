"""Model players at a soft-tip board. They never look at a screen, and never repair anything.

They keep the true game in an engine of their own. Each figure is drawn from a range: once for a
game where it is a matter of habit, and each time where it is not.
"""

from collections import namedtuple
from dataclasses import dataclass, replace
from random import Random

from boardd.plugins import GAMES
from boardd.protocol.geometry import CLOCKWISE, segment_at, throw_at
from boardd.protocol.segments import DB, MISS, SEGMENTS, TRIPLE
from boardd.protocol.signals import Cue, Hit
from tests.rigs.play import AtTheBoard, Play

ROUNDS = 8
BEDS = [bed for bed in SEGMENTS if bed.ring not in ("single", "miss")]
# The chance of a press after a full hand, and after one with an unseen dart.
ALWAYS, AFTER_A_MISS, NEVER = (1, 1), (0, 1), (0, 0)


@dataclass(frozen=True)
class Kind:
    people: int = 2
    pace: tuple = (1.5, 3.5)
    pauses: float = 0.04  # of up to 20 s, before a dart
    walk: tuple = (2, 3.5)
    late: float = 0.1  # turns in which the walk takes 5 to 20 s
    pull: tuple = (0.3, 0.7)
    pull_presses: tuple = (0.02, 0.3)
    back: tuple = (3.5, 9)
    stands_ready: float = 0.05  # the next dart comes 1.5 s after the last pull
    drinks: float = 0.02
    unseen: tuple = (0.02, 0.12)
    buttons: tuple = (ALWAYS, AFTER_A_MISS)  # each person has one of these habits
    presses_again: float = 0.08  # the same person, the other one, or on a phone
    misses_doubles: bool = False
    sees_misses: bool = False
    sees_takeouts: bool = False
    # These two apply where the sides alternate dart by dart.
    steps_up: tuple | None = None  # the time to change places, before each dart
    presses_after_own_dart: tuple | None = None


CASUAL = Kind(unseen=(0.12, 0.12), buttons=((0.5, 0.6), (0.2, 0.5)))
KINDS = {
    "Clean": Kind(
        pauses=0.12, pull_presses=(0, 0), unseen=(0, 0), buttons=(ALWAYS, AFTER_A_MISS, NEVER)
    ),
    "League": Kind(unseen=(0.02, 0.02), buttons=(ALWAYS,)),
    "Gentle": Kind(pull_presses=(0.02, 0.06), buttons=(AFTER_A_MISS,)),
    "Slow pullers": Kind(pull=(0.7, 1.8), late=0.25, pull_presses=(0.1, 0.3)),
    "A quick pair": Kind(pace=(1.2, 1.7), walk=(1.3, 2), back=(1.5, 3.5), stands_ready=0.2),
    "Alone": Kind(people=1, stands_ready=0),
    "Casual": CASUAL,
    "Nobody presses": Kind(unseen=(0.06, 0.06), buttons=(NEVER,)),
    "Casual, bad tips": replace(CASUAL, unseen=(0.2, 0.2), misses_doubles=True),
    "Casual, misses seen": replace(CASUAL, sees_misses=True),
    "Casual, takeouts seen": replace(CASUAL, sees_takeouts=True),
}
# Popdarts is also played by these.
ALTERNATING_KINDS = {
    "Changing places": Kind(steps_up=(1, 5), unseen=(0.02, 0.02), buttons=(ALWAYS,)),
    "Pressing after every dart": Kind(
        steps_up=(1, 5), unseen=(0.02, 0.02), buttons=(ALWAYS,), presses_after_own_dart=(0.8, 1)
    ),
}

# The share of games that must end with every score right, in X01, Cricket and Fight.
TARGETS = dict(zip(KINDS, (0.97, 0.95, 0.95, 0.8, 0.8, 0.9, 0.7, 0.5), strict=False))
Results = namedtuple("Results", "right revisions")


class Evening:
    """One game: the signals that it makes, each after so many seconds, and the truth."""

    def __init__(self, game, kind, seed, **options):
        self.kind, self.random = kind, Random(f"{game}/{seed}")
        self._game, rules = game, GAMES[game]
        limit = {"round_limit": ROUNDS} if "round_limit" in rules.options_model.model_fields else {}
        self.start = {"players": max(kind.people, rules.min_sides), "seed": seed, **limit}
        self.start |= options
        self.truth = Play(game, **self.start)
        self.signals = []
        self._waited = 0
        draw = self._draw
        self._pull_presses = draw(kind.pull_presses)
        self._people = [
            {
                "pace": draw(kind.pace),
                "favourite": self.random.choice([DB, DB, TRIPLE[20], TRIPLE[19]]),
                "spread": draw((12, 45)),
                "unseen": draw(kind.unseen),
                "button": self.random.choice(kind.buttons),
                "presses_first": self.random.choice([0, 0.5, 1]),
            }
            for _ in range(kind.people)
        ]
        for _ in range(ROUNDS * self.start["players"]):
            if self.truth.phase != "finished":
                self._play_a_hand()

    def pull(self, beds):
        """The signals of one more visit to the board, to pull darts that belong to no game."""
        self.signals, self._waited = [], 0
        self._visit_the_board(self._people[0], beds, has_missed=False)
        return self.signals

    def _draw(self, bounds):
        return self.random.uniform(*bounds)

    def _happens(self, chance):
        return self.random.random() < chance

    def _signal(self, signal):
        self.signals.append((self._waited, signal))
        self._waited = 0

    def _play_a_hand(self):
        kind, truth, beds, has_missed = self.kind, self.truth, [], False
        match = truth.session.sheet.match
        if self._happens(kind.drinks):
            self._waited += self._draw((60, 300))
        self._waited += 1.5 if self._happens(kind.stands_ready) else self._draw(kind.back)
        while truth.phase == "throwing":
            game = match.game
            person = self._people[game.turn.side % kind.people]
            if beds:
                usual = max(1.2, person["pace"] * self.random.lognormvariate(0, 0.15))
                self._waited += self._draw((4, 20)) if self._happens(kind.pauses) else usual
                self._waited += self._draw(kind.steps_up) if kind.steps_up else 0
            aim, purpose = next(((t.segment, t.purpose) for t in game.targets()), (DB, "score"))
            if aim is DB and purpose == "score" and self._game != "cricket":
                aim = person["favourite"]
            bed = self._land(aim, person["spread"])
            bed = MISS if self._happens(person["unseen"]) else bed
            if bed is not MISS or kind.sees_misses:
                self._signal(Hit.on(bed))
            elif game.hand_can_end_early or not self._happens(person["button"][1]):
                has_missed = True
            else:
                # In this game each miss takes a press, so somebody steps up to the board.
                self._walk_up_and_press()
            beds.append(bed)
            truth.throw(bed)
            habit = bed is not MISS and truth.phase == "throwing" and kind.presses_after_own_dart
            if habit and self._happens(self._draw(habit)):
                self._walk_up_and_press()
            if truth.phase == "throwing" and game.button == "stop" and game.bot_choice():
                truth.act("stop")
                has_missed = True
        self._visit_the_board(person, beds, has_missed)

    def _walk_up_and_press(self):
        self._waited += self._draw(self.kind.walk)
        self._signal(Cue.BUTTON)
        self._waited += self._draw(self.kind.walk)

    def _land(self, aim, spread):
        """A kind's `unseen` share includes darts that miss the board, unless it says otherwise."""
        bed = segment_at(*throw_at(aim, spread, self.random))
        return self._land(aim, spread) if bed is MISS and not self.kind.misses_doubles else bed

    def _visit_the_board(self, person, beds, has_missed):
        kind, truth = self.kind, self.truth
        self._waited += self._draw((5, 20) if self._happens(kind.late) else kind.walk)
        if kind.sees_takeouts:
            self._signal(Cue.TAKEOUT)
        presses = self._happens(person["button"][has_missed])
        presses_first = self._happens(person["presses_first"])
        if truth.phase == "deciding":
            # GG's score has to be locked. After a miss, a press to end the hand comes before.
            for _ in range(1 + (has_missed and not kind.sees_takeouts)):
                self._press()
                self._waited += self._draw((2, 4))
            truth.do("next")
        if presses and presses_first:
            self._press()
        for bed in self.random.sample(beds, len(beds)):
            self._waited += self._draw(kind.pull)
            if bed is not MISS and self._happens(self._pull_presses):
                self._signal(Hit.on(bed))
            if self._happens(self._pull_presses / 3):
                self._waited += self._draw((0.05, 0.3))
                self._signal(Hit.on(self._near(bed)))
        if presses and not presses_first:
            self._press()
        if presses and self._happens(kind.presses_again):
            self._waited += self._draw((0, 3))
            self._press(self.random.choice([Cue.BUTTON, Cue.BUTTON, "tap"]))
        if truth.phase == "takeout":
            truth.do("next")

    def _press(self, what=Cue.BUTTON):
        self._waited += self._draw((0.4, 0.9))
        self._signal(what)

    def _near(self, bed):
        """A hand that steadies the board is mostly beside the dart."""
        if bed.number in CLOCKWISE and self._happens(0.7):
            place = CLOCKWISE.index(bed.number)
            numbers = [CLOCKWISE[(place + step) % 20] for step in (-1, 0, 1)]
            return self.random.choice([b for b in BEDS if b.number in numbers and b is not bed])
        return self.random.choice(BEDS)


def standing(play):
    return [(side.score, side.detail) for side in play.session.state().sides]


def referee(game, evening):
    """Play an evening's signals to a referee that has never met these people."""
    play = AtTheBoard(game, **evening.start)
    for seconds, signal in evening.signals:
        play.now += seconds
        if signal != "tap":
            play.signal(signal)
        elif play.phase != "finished":
            play.do("next", tapped=True)
    return play


def results(game, kind, seeds):
    """The share of games that end with every score right, and the revisions in a game."""
    right = revisions = 0
    for seed in seeds:
        evening = Evening(game, (KINDS | ALTERNATING_KINDS)[kind], seed)
        play = referee(game, evening)
        if game == "popdarts" and play.phase == "takeout":
            # The true game has gone on, which clears the round's points.
            play.do("next")
        right += standing(play) == standing(evening.truth)
        revisions += len(play.of_type("revise"))
    return Results(right / len(seeds), revisions / len(seeds))
