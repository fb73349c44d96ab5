"""Makes the MQTT clients of the daemon, the page and the command line."""

import aiomqtt

from boardd.config.config import MqttSettings
from boardd.drivers.transports.mqtt_client import MqttClient
from boardd.mqtt.sender import MOST_UNACKNOWLEDGED, Sender


class Connector:
    """It loads the certificates once, so a bad one is an error at the start."""

    def __init__(self, settings: MqttSettings) -> None:
        self.broker = settings.broker
        self._tls = settings.tls_context()

    def client(self, identifier: str | None = None, will: aiomqtt.Will | None = None) -> MqttClient:
        return MqttClient(self.broker, self._tls, identifier=identifier, will=will)

    def sender(self, identifier: str, will: aiomqtt.Will) -> Sender:
        return Sender(
            self.broker,
            self._tls,
            identifier=identifier,
            will=will,
            max_inflight_messages=MOST_UNACKNOWLEDGED,
        )
