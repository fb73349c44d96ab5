"""A daemon's HTTP interface, with its tokens."""

import json
from http.client import HTTPConnection

from tests.rigs.waiting import PATIENCE_SECONDS, is_listening, until

COMMAND = "/api/boards/den/command"


class Site:
    def __init__(self, daemon, port=None):
        self.daemon, self.port = daemon, port or daemon.web_port
        self.control, self.play, self.watch = (
            link.rpartition("=")[2] for link in daemon.every_link()
        )
        until(lambda: is_listening(self.port))

    def ask(self, path, token=None, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        if token:
            headers["Authorization"] = f"Bearer {token}"
        payload = json.dumps(body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", path, payload, headers)
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def command(self, body, **headers):
        response = self.ask(COMMAND, self.control, body, **headers)
        return response.status, json.loads(response.body)

    def open_socket(self, session, token=None, **more):
        url = f"http://127.0.0.1:{self.port}/api/boards/den/socket"
        return session.ws_connect(url, protocols=["boardd", f"token.{token or ''}"], **more)
