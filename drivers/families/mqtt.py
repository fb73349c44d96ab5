"""Hits that something else publishes: an ESP32 on the board, or another boardd."""

from pydantic import BaseModel

from boardd.drivers.codes import Read, spelt
from boardd.drivers.framing import signals_of
from boardd.drivers.mapped import MappedDriver
from boardd.drivers.settings import SettleSeconds
from boardd.drivers.transports.subscription import Subscription, SubscriptionSettings
from boardd.protocol.errors import quoted
from boardd.protocol.segments import MISS
from boardd.protocol.signals import Cue, Hit, Signal, UnknownCode

MAX_PAYLOAD_BYTES = 4096


class Message(BaseModel):
    segment: str | int | None = None
    cue: Cue | None = None
    x: float | None = None
    y: float | None = None
    relayed: bool = False


class MessageDecoder:
    """A message is a code, or JSON with the code as its `segment`."""

    def __init__(self, read: Read) -> None:
        self._read = read

    def feed(self, payload: bytes) -> list[Signal]:
        try:
            if len(payload) > MAX_PAYLOAD_BYTES:
                raise ValueError
            # Firmware in C may publish a string together with its closing NUL.
            text = payload.rstrip(b"\0").decode("utf-8-sig").strip()
            if not text.startswith("{"):
                return signals_of([text.strip('"')] if text else [], self._read)
            message = Message.model_validate_json(text)
            if message.relayed:
                return []
            if message.cue:
                return [message.cue]
            if message.segment is None:
                raise ValueError
            return [
                Hit.on(signal.segment, message.x, message.y) if isinstance(signal, Hit) else signal
                for signal in signals_of([str(message.segment)], self._read)
            ]
        except ValueError:
            return [UnknownCode(quoted(payload))]


class MqttSourceSettings(SubscriptionSettings):
    settle_seconds: SettleSeconds = 0

    @property
    def topics(self) -> list[str]:
        """The topics to subscribe to. Another boardd has its button on one beside its hits."""
        board, _, channel = self.topic.rpartition("/")
        return [self.topic, f"{board}/cue"] if board and channel == "hit" else [self.topic]


class MqttSource(MappedDriver[MqttSourceSettings]):
    """Network: hits on an MQTT topic, from an ESP32 or another boardd."""

    settings_model = MqttSourceSettings
    says_names = True
    # These are the numbers that GittiMcHub/online-dart publishes.
    codes = spelt("{multiplier}{number:02}") | {
        "997": Hit.on(MISS),
        "998": Hit.on(MISS),
        "999": Cue.BUTTON,
    }

    def __init__(self, settings: MqttSourceSettings) -> None:
        if len(settings.topics) > 1 and "repeat_ms" not in settings.model_fields_set:
            # The other boardd has already taken out the echoes.
            settings = settings.model_copy(update={"repeat_ms": 0})
        super().__init__(settings)

    @property
    def is_relay(self) -> bool:
        return len(self.settings.topics) > 1

    def transport(self) -> Subscription:
        return Subscription(self.settings, self.settings.topics)

    def decoder(self) -> MessageDecoder:
        return MessageDecoder(self.read)
