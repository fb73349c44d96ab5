"""Takes a client's messages in the order in which they came, on the test's own thread."""

from queue import Empty, SimpleQueue

QUIET_SECONDS = 0.02


class Listener:
    def __init__(self, client):
        # In place of the client's list, which a long run could not keep.
        self._inbox = SimpleQueue()
        client.mqtt.on_message = lambda _client, _data, message: self._inbox.put(message)

    def listen(self, condition):
        """Until the condition holds with nothing unread, or things go quiet."""
        while not (self._inbox.empty() and (result := condition())):
            try:
                message = self._inbox.get(timeout=QUIET_SECONDS)
            except Empty:
                return None
            self.on_message(message.topic.split("/"), message.payload)
        return result

    def on_message(self, levels, payload):
        raise NotImplementedError
