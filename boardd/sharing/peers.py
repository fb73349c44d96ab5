"""The other daemons that share records, as one connection to the broker sees them."""

import asyncio
import random
import time
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

import aiomqtt

from boardd.drivers.transports.mqtt_client import MqttClient, answer_timeout
from boardd.protocol.errors import BoarddError
from boardd.protocol.topics import records_topic
from boardd.sharing.messages import (
    LARGEST_ANSWER_BYTES,
    LARGEST_QUESTION_BYTES,
    BadMessage,
    Digests,
    Question,
    Summary,
    parse,
)

ANSWER_SECONDS = 15
SUMMARY_EVERY_SECONDS = 30
MISSED_SUMMARIES = 3
MOST_PEERS = 256
MOST_QUESTIONS_WAITING = 64
LONGEST_TOPIC = 512


class NoAnswer(BoarddError):
    """A daemon that is on the broker has not answered."""


class Asked(NamedTuple):
    question: Question
    reply_to: str


class Peers:
    def __init__(
        self,
        client: MqttClient,
        prefix: str,
        daemon: str,
        on_refused: Callable[[str, BadMessage], object],
    ) -> None:
        self.questions: asyncio.Queue[Asked] = asyncio.Queue(MOST_QUESTIONS_WAITING)
        self.has_news = asyncio.Event()
        self.has_newcomer = asyncio.Event()
        self._client = client
        self._prefix = prefix
        self._daemon = daemon
        self._on_refused = on_refused
        self._session = random.getrandbits(48)
        self._numbers = count(self._session)
        self._heard: dict[str, tuple[Summary, float]] = {}
        self._answers: dict[tuple[str, str], asyncio.Future[bytes]] = {}

    def digests(self) -> dict[str, Digests]:
        """Return what each daemon last said that it has."""
        oldest = time.monotonic() - MISSED_SUMMARIES * SUMMARY_EVERY_SECONDS
        self._heard = {peer: heard for peer, heard in self._heard.items() if heard[1] > oldest}
        return {peer: summary.digests for peer, (summary, _) in self._heard.items()}

    async def subscribe(self) -> None:
        patterns = (("+", "summary"), ("+", self._daemon, "+", "+"))
        await self._client.subscribe_to(
            (records_topic(self._prefix, *each) for each in patterns), 0
        )

    async def listen(self) -> None:
        """Raise `MqttError` when the connection is lost."""
        async for message in self._client.messages:
            topic = message.topic.value
            peer, *levels = topic.removeprefix(records_topic(self._prefix, "")).split("/")
            # No daemon leaves a message on the broker.
            if peer != self._daemon and not message.retain and len(topic) <= LONGEST_TOPIC:
                try:
                    self._receive(peer, levels, message)
                except BadMessage as error:
                    self._on_refused(peer, error)

    async def announce(self, digests: Digests | None) -> None:
        """None says that this daemon has left."""
        summary = digests and Summary(session=self._session, digests=digests).model_dump_json()
        await self.send(records_topic(self._prefix, self._daemon, "summary"), summary or "")

    async def ask(self, peer: str, question: Question) -> bytes:
        if peer not in self._heard:
            raise NoAnswer(f"{peer} has left")
        key = peer, str(next(self._numbers))
        self._answers[key] = answer = asyncio.get_running_loop().create_future()
        try:
            await self.send(self._topic(peer, "question", key[1]), question.model_dump_json())
            async with asyncio.timeout(ANSWER_SECONDS):
                payload = await answer
        except TimeoutError:
            raise NoAnswer(
                f"{peer} does not answer; the broker must let every daemon read and write "
                f"{records_topic(self._prefix, '#')}"
            ) from None
        finally:
            del self._answers[key]
        if not payload:
            raise NoAnswer(f"{peer} has left")
        return _no_larger_than(LARGEST_ANSWER_BYTES, payload)

    async def send(self, topic: str, payload: str | bytes) -> None:
        """A lost message is made up for by the next summary, so the broker need keep none."""
        async with answer_timeout():
            await self._client.publish(topic, payload, qos=0)

    def _topic(self, peer: str, kind: str, number: str) -> str:
        return records_topic(self._prefix, self._daemon, peer, kind, number)

    def _receive(self, peer: str, levels: list[str], message: aiomqtt.Message) -> None:
        payload = message.payload
        match levels:
            case ["summary"]:
                self._hear(peer, _no_larger_than(LARGEST_QUESTION_BYTES, payload))
            case [_, "question", number] if not self.questions.full():
                question = parse(Question, _no_larger_than(LARGEST_QUESTION_BYTES, payload))
                self.questions.put_nowait(Asked(question, self._topic(peer, "answer", number)))
            case [_, "answer", number]:
                if (answer := self._answers.get((peer, number))) and not answer.done():
                    answer.set_result(payload)

    def _hear(self, peer: str, payload: bytes) -> None:
        summary = parse(Summary, payload) if payload else None
        earlier, _ = self._heard.pop(peer, (None, 0))
        if not (summary and earlier and summary.session == earlier.session):
            # What was asked of its earlier connection will get no answer.
            for (asked, _), answer in self._answers.items():
                if asked == peer and not answer.done():
                    answer.set_result(b"")
            if summary:
                self.has_newcomer.set()
        if summary and len(self._heard) < MOST_PEERS:
            self._heard[peer] = summary, time.monotonic()
        self.has_news.set()


def _no_larger_than(most: int, payload: bytes) -> bytes:
    if len(payload) > most:
        raise BadMessage(f"it has over {most} bytes")
    return payload
