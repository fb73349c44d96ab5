"""Compares daemons' records, and plays and shares matches on journals that have no daemon."""

import sqlite3
from contextlib import closing
from random import Random

from boardd.engine.session.session import Session
from boardd.journal.database import FILE_NAME, connect, open_for_writing
from boardd.journal.recovery import restore_session
from boardd.journal.store import Draft, GameTransition, Row, Store
from boardd.plugins import GAMES
from boardd.protocol.commands import build_command
from boardd.records.archive import filed_games, filed_record
from boardd.records.filing import Failed, file_all
from boardd.records.people import PlayerChange, change_player
from boardd.records.reading import Records
from boardd.records.schema import create_tables
from boardd.sharing import answers
from boardd.sharing.matches import check_matches, differing_spans, take_matches
from boardd.sharing.messages import Question
from boardd.sharing.players import plan_players, take_players
from tests.rigs.waiting import until


def nine_darts(losers="S1 S1 S1"):
    """The first player wins a game of 301."""
    return f"T20 T20 T20 {losers} T20 T20 S1"


def _read(daemon, query):
    with connect(daemon.database) as database:
        database.execute("BEGIN")
        return query(Store(database))


def until_in_step(daemons):
    """Wait until each has filed what it has played, and all have the same."""

    def digests(store):
        return not store.drafts(1) and answers.digests(store)

    def found():
        return {_read(daemon, digests) for daemon in daemons}

    until(lambda: len(same := found()) == 1 and all(same), lambda: f"one record, not {found()}")


def shared_records(daemon):
    return _read(daemon, everything_shared)


def everything_shared(store):
    """Return all that people see of finished matches, which is the same on every daemon."""
    records = Records(store)
    filed = (filed_record(store, *game) for game in filed_games(store, None))
    names = store.database.execute("SELECT name FROM players WHERE key NOT NULL ORDER BY key")
    history = []
    while page := records.history(before=history[-1]["id"] if history else None):
        history += [match | {"game_id": None} for match in page]
    return {
        "records": {r.id: r.model_dump() for r in filed if r and r.finished and r.recorded},
        "leaderboard": records.leaderboard(),
        "players": {name: records.player(name) for (name,) in names.fetchall()},
        "history": history,
    }


class LoneJournal:
    """A daemon's journal with one board, on which each step is saved and filed at once."""

    def __init__(self, folder, board="board", copy_of=None):
        folder.mkdir(exist_ok=True)
        self.database, self.board, self.clock = folder / FILE_NAME, board, 1.7e9
        if copy_of:
            with closing(sqlite3.connect(self.database)) as copy:
                copy_of.store.database.backup(copy)
        self.store = Store(open_for_writing(self.database))
        self.store.database.execute("PRAGMA synchronous = OFF")
        create_tables(self.store)
        self.session = (
            restore_session(self.store, GAMES, board).session
            if copy_of
            else Session(GAMES, Random(str(folder.name)))
        )

    def close(self):
        self.store.database.close()

    def do(self, kind, **fields):
        session = self.session
        earlier, was_finished = session.game_id, session.phase == "finished"
        step = session.apply(build_command({"type": kind, **fields}))
        for event in step.events:
            event.time = self.clock
        events = "\n".join(event.model_dump_json() for event in step.events)
        numbers = step.events[0].seq, session.seq, session.state_seq, session.game_id
        is_finished, transition = session.phase == "finished", None
        if session.game_id != earlier:
            draft = (
                Draft(earlier, session.state_seq, None) if earlier and not was_finished else None
            )
            transition = GameTransition(None, earlier, draft)
        elif is_finished or was_finished:
            result = session.state().model_dump_json() if is_finished else None
            transition = GameTransition(result, None, Draft(earlier, session.state_seq, None))
        self.store.append(Row(self.board, *numbers, None, step.stored, events, 0), transition)
        list(file_all(self.store, Failed(), with_version_4=True))

    def throw(self, darts):
        for segment in darts.split():
            self.do("dart", segment=segment)

    def play(self, *players, darts=None):
        self.do("start", game="x01", players=list(players), options={"start": 301})
        self.throw(nine_darts() if darts is None else darts)

    def change(self, kind, name, to=None, **more):
        change_player(self.store, PlayerChange(type=kind, name=name, to=to, **more))

    def games(self):
        """Return how many games each player has."""
        return {each["name"]: each["games"] for each in Records(self.store).leaderboard()}

    def answer(self, about, **more):
        return answers.answer(self.store, Question(about=about, **more))

    def take_players(self, payload):
        while not take_players(self.store, plan_players(self.store, payload)):
            pass

    def take_matches(self, payload):
        batch = check_matches(self.store, payload)
        matches = batch.matches
        while matches:
            matches = matches[take_matches(self.store, matches, lambda: False) :]
        return batch

    def fetch(self, other):
        self.take_players(other.answer("players"))
        for span in differing_spans(self.store, other.answer("spans")):
            seen, has_more = answers.places_in(self.store, span), True
            while has_more:
                batch = self.take_matches(other.answer("matches", span=span, without=seen))
                assert not batch.refused
                seen, has_more = seen + [each.place for each in batch.matches], batch.more


def _differences(one, other, path=""):
    if isinstance(one, list) and isinstance(other, list):
        one, other = dict(enumerate(one)), dict(enumerate(other))
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            yield from _differences(one.get(key), other.get(key), f"{path}/{key}")
    elif one != other:
        yield f"{path}: {one!r:.80} and {other!r:.80}"


def share(*journals):
    """Let each fetch from the next until all agree, and return what they then show."""
    for _ in range(3 * len(journals)):
        for one, other in zip(journals, (*journals[1:], journals[0]), strict=True):
            one.fetch(other)
        if len({answers.digests(each.store) for each in journals}) == 1:
            first, *others = (everything_shared(each.store) for each in journals)
            for other in others:
                assert other == first, [*_differences(first, other)][:5]
            return first
    raise AssertionError("the journals never agree")
