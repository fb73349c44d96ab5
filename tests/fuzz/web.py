"""HTTP on bare sockets, which send what no client library would."""

import json
import socket
from http.client import HTTPResponse
from itertools import cycle

from tests.rigs.site import Site
from tests.rigs.waiting import PATIENCE_SECONDS

UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


class Visitors(Site):
    """Each comes from the next loopback address, as a room full of phones would."""

    addresses = cycle(f"127.0.1.{n}" for n in range(1, 251))

    def connect(self, address=None):
        source = (address or next(self.addresses), 0)
        return socket.create_connection(("127.0.0.1", self.port), PATIENCE_SECONDS, source)

    def request(self, path, body=None, headers=None):
        usual = {"Host": "localhost", "Authorization": f"Bearer {self.control}"}
        length = {} if body is None else {"Content-Length": len(body)}
        lines = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1"]
        lines += [f"{key}: {value}" for key, value in (usual | length | (headers or {})).items()]
        return "\r\n".join([*lines, "", ""]).encode(errors="surrogatepass") + (body or b"")

    def answer(self, request):
        with self.connect() as visitor:
            visitor.sendall(request)
            return read_response(visitor)

    def state(self):
        return json.loads(self.answer(self.request("/api/boards/den/state"))[1])


def read_response(visitor):
    with HTTPResponse(visitor) as response:
        response.begin()
        return response.status, response.read()


def frame(payload, opcode, first):
    """A short one, masked with zeros."""
    return bytes([first | opcode, 0x80 | len(payload)]) + bytes(4) + payload
