"""A WLED lamp on loopback, after WLED's `udp.cpp` and the manual of its JSON API."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import BaseRequestHandler, UDPServer

from tests.rigs.waiting import free_port, until

LONGEST_PACKET = 1472
OWN_LOOK = "its own look"
CLOCKWISE = (20, 1, 18, 4, 13, 6, 10, 15, 2, 17, 3, 19, 7, 16, 8, 11, 14, 9, 12, 5)


class Wled:
    """Its LEDs run clockwise from the middle of the 20, unless a test reads them otherwise."""

    def __init__(self, leds=60):
        self.port = free_port()
        self.address = f"127.0.0.1:{self.port}"
        self.leds = leds
        self.receives_realtime = True
        self.answer = None  # a status, headers and a body, in place of WLED's
        self.hangs = False
        self.lost_answers = 0
        self.requests = []
        self.packets = []
        self.history = []  # of what it has shown: lists of colours, and OWN_LOOK
        self._pixels, self._live_until = [], 0
        self._servers = []

    def start(self):
        lamp = self

        class Http(BaseHTTPRequestHandler):
            def do_GET(self):
                lamp._get(self)

            def log_message(self, *_):
                pass

        class Udp(BaseRequestHandler):
            def handle(self):
                lamp._receive(self.request[0])

        self._is_off = threading.Event()
        self._udp = UDPServer(("127.0.0.1", 0), Udp)
        self._servers = [self._udp, ThreadingHTTPServer(("127.0.0.1", self.port), Http)]
        for server in self._servers:
            threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def switch_off(self):
        for server in self._servers:
            self._is_off.set()
            server.shutdown()
            server.server_close()
        self._servers, self._live_until = [], 0

    @property
    def is_live(self):
        return time.monotonic() < self._live_until

    def shows(self, condition, since=0):
        """Wait for a picture, and return the place in the history after it."""

        def found():
            pictures = enumerate(self.history[since:], since + 1)
            if condition == OWN_LOOK:
                return next((at for at, leds in pictures if leds == OWN_LOOK), None)
            return next((at for at, leds in pictures if leds != OWN_LOOK and condition(leds)), None)

        return until(found, lambda: f"the lamp, which ends with {self.history[-1:]}")

    def _get(self, request):
        self.requests.append(request.path)
        if self.hangs:
            self._is_off.wait()
            return
        if self.lost_answers:
            self.lost_answers -= 1
            request.wfile.write(b"HTTP/1.0 20")
            return
        info = {
            "ver": "0.15.0",
            "leds": {"count": self.leds, "pwr": 0, "fps": 0, "maxseg": 32},
            "name": "WLED",
            "udpport": self._udp.server_address[1],
            "live": self.is_live,
            "lm": "UDP" if self.is_live else "",
            "brand": "WLED",
        }
        own = (200, {}, json.dumps(info).encode()) if request.path == "/json/info" else None
        status, headers, body = self.answer or own or (404, {}, b"")
        request.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            request.send_header(name, value)
        request.end_headers()
        with suppress(OSError):
            request.wfile.write(body)

    def _receive(self, packet):
        self.packets.append(packet)
        if not (self.receives_realtime and 2 <= len(packet) <= LONGEST_PACKET and packet[0] == 4):
            return
        if not packet[1]:
            self._live_until = 0
            self.history.append(OWN_LOOK)
            return
        if not self.is_live:
            self._pixels = ["000000"] * self.leds
        self._live_until = time.monotonic() + (packet[1] if packet[1] < 255 else float("inf"))
        if len(packet) > 7:
            leds = range(int.from_bytes(packet[2:4], "big"), self.leds)
            for led, at in zip(leds, range(4, len(packet) - 2, 3), strict=False):
                self._pixels[led] = packet[at : at + 3].hex()
        self.history.append(self._pixels.copy())


def beside(leds, colour):
    """The numbers beside which a ring that starts at the 20 has this colour."""
    return {
        CLOCKWISE[int(20 * led / len(leds) + 0.5) % 20]
        for led, shown in enumerate(leds)
        if shown == colour
    }
