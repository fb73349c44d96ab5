"""Publishes one board's topics, and passes it the commands that come for it."""

import asyncio
import logging
import sqlite3
from functools import partial
from typing import get_args

import aiomqtt

from boardd.board.board import Board
from boardd.board.listener import BoardListener, SavedEvent
from boardd.journal.store import Store
from boardd.mqtt.sender import Sender
from boardd.protocol.commands import PAGE_SIZE
from boardd.protocol.replies import Reply
from boardd.protocol.signals import Cue, CueGiven, Hit
from boardd.protocol.status import Status
from boardd.protocol.topics import Channel, board_topic

log = logging.getLogger(__name__)

# When a broker returns, its loggers have to reconnect too, or they would miss the backlog.
WAIT_FOR_LOGGERS_SECONDS = 2.0
# Brokers drop messages for a subscriber that falls far behind.
PAUSE_BETWEEN_PAGES_SECONDS = 0.05


class BoardChannel(BoardListener):
    def __init__(self, prefix: str, board: Board) -> None:
        self.board = board
        self.topics = {name: board_topic(prefix, board.name, name) for name in get_args(Channel)}
        self._sender: Sender | None = None
        self._sent_seq = 0
        board.add_listener(self)

    @property
    def is_attached(self) -> bool:
        return self._sender is not None

    def on_command(self, message: aiomqtt.Message) -> None:
        # A retained command would be obeyed at every start. An empty one clears it.
        if self._sender and message.payload and not message.retain:
            self.board.submit(message.payload, self.reply)

    def attach(self, sender: Sender) -> None:
        self._sender, self._sent_seq = sender, self.board.writer.delivered_seq
        self.on_state(self.board.state_json, [])
        self.on_status(self.board.status)

    def detach(self) -> None:
        self._sender = None

    async def catch_up(self) -> None:
        """Send the events that the broker has not had. New ones wait their turn in the journal."""
        board = self.board
        if self._sent_seq == board.writer.saved_seq:
            return
        await asyncio.sleep(WAIT_FOR_LOGGERS_SECONDS)
        try:
            while self._sender and self._sent_seq < board.writer.saved_seq:
                page = await board.journal.call(Store.events, board.name, self._sent_seq, PAGE_SIZE)
                for seq, event in page:
                    self._send_event(seq, event)
                await self._sender.flush()
                await asyncio.sleep(PAUSE_BETWEEN_PAGES_SECONDS)
        except sqlite3.Error as error:
            log.error("%s: cannot read the events that are due: %s", board.name, error)
            self._sent_seq = board.writer.saved_seq

    def on_signal(self, signal: Hit | Cue) -> None:
        if not self._sender:
            return
        # This mark stops two boards that follow each other from passing a dart to and fro.
        relayed = self.board.hardware.setup.driver.is_relay
        if isinstance(signal, Hit):
            hit = signal.model_copy(update={"relayed": True}) if relayed else signal
            self._sender.send(self.topics["hit"], hit.model_dump_json())
        else:
            cue = CueGiven(cue=signal, relayed=relayed).model_dump_json()
            self._sender.send(self.topics["cue"], cue)

    def on_state(self, state_json: str | None, events: list[SavedEvent]) -> None:
        if self._sender and state_json:
            self._sender.send(self.topics["state"], state_json, retain=True)

    def on_events(self, events: list[SavedEvent]) -> None:
        for event, event_json in events:
            self._send_event(event.seq, event_json)

    def on_call(self, call_json: str) -> None:
        if self._sender:
            self._sender.send(self.topics["call"], call_json)

    def on_status(self, status: Status) -> None:
        if self._sender:
            self._sender.send(self.topics["status"], status.model_dump_json(), retain=True)

    def reply(self, reply: Reply) -> None:
        if self._sender:
            self._sender.send(self.topics["reply"], reply.model_dump_json())

    def _send_event(self, seq: int, event_json: str) -> None:
        if self._sender and seq == self._sent_seq + 1:
            self._sent_seq = seq
            on_ack = partial(self.board.mark_delivered, seq)
            self._sender.send(self.topics["event"], event_json, on_ack=on_ack)
