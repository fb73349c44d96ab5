"""A command that is typed again after `unconfirmed` keeps its id, so that it counts once."""

import uuid

from boardd.cli.remote import code_of
from boardd.protocol.models import Json


class Retries:
    def __init__(self) -> None:
        self.unconfirmed: Json | None = None  # as it was sent
        self._line: list[Json] = []
        self._sent: list[Json] = []

    def identify(self, line: list[Json]) -> list[Json]:
        """A retry is the whole line again, or a line that begins with the unconfirmed command."""
        sent = [{"id": uuid.uuid4().hex, **command} for command in line]
        if not self.unconfirmed:
            return sent
        if line == self._line:
            return self._sent
        if line[:1] == [self._line[self._sent.index(self.unconfirmed)]]:
            sent[0] = self.unconfirmed
        return sent

    def note(self, line: list[Json], sent: list[Json], replies: list[Json]) -> None:
        for command, reply in zip(sent, replies, strict=False):
            code = code_of(reply)
            has_counted = code in (None, "duplicate") and "more" not in reply
            if code == "unconfirmed":
                self.unconfirmed, self._line, self._sent = command, line, sent
            # A retried line may begin with commands that had counted, which tell nothing new.
            elif has_counted and (sent is not self._sent or command is self.unconfirmed):
                self.unconfirmed = None
