"""A daemon as its owner meets it: in a terminal, over HTTP and in a browser. Times are in ms."""

from statistics import median

from websockets.sync.client import connect

from tests.bench.interfaces import timed
from tests.rigs import machine
from tests.rigs.daemon import boardd
from tests.rigs.site import Site

TRIES = 5


class Owner(Site):
    def request(self, path, body=None):
        response = self.ask(path, self.control, body)
        assert response.status == 200, (path, response.body)
        return response.body

    def time_request(self, path, body=None, tries=TRIES):
        return median(timed(self.request, path, body) for _ in range(tries))

    def time_command(self, *words, exit_codes=(0,)):
        def run():
            outcome = boardd(
                self.daemon.home,
                *words,
                program=machine.LAUNCHER,
                BOARDD_CONFIG=str(self.daemon.config),
            )
            assert outcome.returncode in exit_codes, outcome

        return timed(run)

    def time_page(self, browser, view, text):
        """Time a page's first load, until it shows the text."""
        page = browser.new_context().new_page()
        address = f"http://127.0.0.1:{self.port}/#{view}&token={self.control}"
        page.goto(address, wait_until="commit")
        shown = "(text) => document.body?.textContent.includes(text) && performance.now()"
        milliseconds = float(page.wait_for_function(shown, arg=text).json_value())
        page.context.close()
        return milliseconds

    def open_page_socket(self, path):
        address = f"ws://127.0.0.1:{self.port}{path}"
        return connect(address, subprotocols=["boardd", f"token.{self.control}"], proxy=None)
