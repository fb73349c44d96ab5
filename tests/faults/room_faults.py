"""What can go wrong in a match in two rooms. Each fault strikes in the middle of a visit."""

import time

from boardd.board.forwarder import SEND_AGAIN_SECONDS
from tests.faults.ledger import BEDS, BOT
from tests.faults.two_rooms import VISITS, TwoRooms

# These need no answer from the host, which may be down.
THROWN_VISITS = [visit for visit in VISITS if "typed" not in visit]
MEAN_PAUSE_SECONDS = 0.004
MOST_TRIES = 30


def _interrupted_visit(run):
    """Play the first part of a visit, and return the room and the rest."""
    room, words = run.next_visit(THROWN_VISITS)
    signals = [index for index, word in enumerate(words) if not word[0].isdigit()]
    cut = run.random.choice(signals) + 1
    run.perform(room, words[:cut])
    if run.random.random() < 0.5:
        run.settle()
    time.sleep(run.random.expovariate(1 / MEAN_PAUSE_SECONDS))
    return room, words[cut:]


def _restart(run, *rooms):
    for room in rooms:
        run.daemons[room].start()
    run.settle()


def _kill_one(run, victim):
    """Play goes on in the other room meanwhile."""
    room, rest = _interrupted_visit(run)
    run.kill(victim)
    if room != victim:
        run.perform(room, [word for word in rest if word != "elsewhere"])
    _restart(run, victim)
    if room == victim:
        run.perform(room, rest)


def host_killed(run):
    _kill_one(run, "den")


def guest_killed(run):
    _kill_one(run, "shed")


def host_killed_with_a_command_on_its_way(run):
    run.next_visit()
    dart = run.send_a_dart("shed")
    time.sleep(run.random.expovariate(1 / MEAN_PAUSE_SECONDS))
    run.kill("den")
    run.daemons["den"].start()
    run.insist_on_a_dart("shed", dart)


def both_killed(run):
    room, rest = _interrupted_visit(run)
    run.kill("den")
    run.kill("shed")
    _restart(run, "den", "shed")
    run.perform(room, rest)


def host_killed_as_the_bot_throws(run):
    def is_bot_up():
        state = run.ledger.state
        is_on = state["phase"] not in ("idle", "finished")
        return is_on and (state["turn"]["next"] or state["turn"])["player"] == BOT

    while not is_bot_up():
        run.perform(*run.next_visit(["a 2.3 b 2.3 c"]))
        run.settle()
    time.sleep(run.random.uniform(0, 0.2))
    run.kill("den")
    _restart(run, "den")


def host_killed_before_a_revision(run):
    room, words = run.next_visit(["a 2 b 3 a 0.5 BUTTON"])
    run.perform(room, words[:-2])
    run.settle()
    run.kill("den")
    # The guest's press keeps its time. The host's own comes after a gap that it has to look up.
    if room == "shed":
        run.perform(room, words[-2:])
    _restart(run, "den")
    if room == "den":
        run.perform(room, words[-1:])


def host_killed_after_a_revision(run):
    # A busy machine can spoil the timing of a visit.
    earlier = run.revisions
    for _ in range(MOST_TRIES):
        run.perform(*run.next_visit(["a 2 b 3 a 0.5 BUTTON 3"]))
        run.settle()
        if run.revisions > earlier:
            break
    assert run.revisions > earlier, "the referee never takes back a pull"
    run.kill("den")
    _restart(run, "den")


def guest_killed_in_an_outage(run):
    run.next_visit()
    run.settle()
    first, second = run.random.sample(BEDS["shed"], 2)
    run.await_kept(0)
    run.broker.stop()
    run.perform("shed", [first])
    run.await_kept(1)
    run.kill("shed")
    run.daemons["shed"].start()
    run.await_kept(1)
    run.perform("shed", [second])
    run.await_kept(2)
    run.broker.start()


def broker_restart(run):
    room, rest = _interrupted_visit(run)
    run.broker.stop()
    run.perform(room, rest)
    run.broker.start()


def host_stall(run):
    room, rest = _interrupted_visit(run)
    run.settle()
    with run.daemons["den"].frozen():
        run.perform("shed", [run.random.choice(BEDS["shed"])])
        run.perform(room, rest)
        # The guest meanwhile sends a signal again, so the host finds it twice.
        time.sleep(SEND_AGAIN_SECONDS * run.random.uniform(1.3, 2.3))


# Each fault, and how many kills it has.
ROOM_FAULTS = {
    host_killed: 1,
    guest_killed: 1,
    both_killed: 2,
    host_killed_with_a_command_on_its_way: 1,
    host_killed_as_the_bot_throws: 1,
    host_killed_before_a_revision: 1,
    host_killed_after_a_revision: 1,
    guest_killed_in_an_outage: 1,
    broker_restart: 0,
    host_stall: 0,
}


class RoomsRun(TwoRooms):
    def round(self, most_kills):
        """Each fault once, as far as so many kills go."""
        for fault, kills in self.random.sample(list(ROOM_FAULTS.items()), len(ROOM_FAULTS)):
            if kills <= most_kills:
                most_kills -= kills
                self.suffer(fault)

    def suffer(self, fault):
        if self.random.random() < 0.5:
            self.perform(*self.next_visit())
            self.settle()
        fault(self)
        self.settle()
        self.check_game()
        self.counts[fault.__name__.replace("_", " ")] += 1
