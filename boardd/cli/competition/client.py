"""Asks this machine's daemon about competitions, over HTTP and with the owner's token."""

import json
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import quote

from boardd.cli.admin.demo_folder import running_demo
from boardd.config.config import Config
from boardd.protocol.competition import CompetitionState, Setup
from boardd.protocol.errors import BoarddError, quoted, unknown
from boardd.protocol.models import name_key
from boardd.system.markers import is_marked, page_marker
from boardd.system.tokens import load_tokens

ANSWER_SECONDS = 30


class CompetitionsClient:
    def __init__(self, config_file: Path | None) -> None:
        config = Config.load(config_file)
        # The token is sent only while this daemon holds the port.
        is_served = is_marked(page_marker(config.data_dir, config.web.port))
        if not (served := config if is_served else running_demo()):
            raise BoarddError("competitions need the daemon and its page; is `boardd run` running?")
        self._web = served.web
        self._token = load_tokens(served.data_dir).control

    def states(self) -> list[CompetitionState]:
        views = json.loads(self._ask(""))["competitions"]
        return [CompetitionState.model_validate(view["state"]) for view in views]

    def find(self, wanted: str | None) -> CompetitionState:
        """Find one by its id or its name. Of several, the only unfinished one is meant."""
        states = self.states()
        if not states:
            raise BoarddError("there is no competition; `boardd competition create` makes one")
        found = [s for s in states if not wanted or name_key(wanted) in (s.id, name_key(s.name))]
        if not found:
            raise BoarddError(unknown("competition", wanted, {state.name for state in states}))
        found = [state for state in found if state.phase != "finished"] or found
        if found[1:]:
            choices = ", ".join(f"{state.id} ({quoted(state.name)})" for state in found)
            raise BoarddError(f"say which competition: {choices}")
        return found[0]

    def create(self, setup: Setup) -> CompetitionState:
        answer = self._ask("", setup.model_dump_json(exclude_defaults=True).encode())
        return self.find(json.loads(answer)["id"])

    def csv(self, state: CompetitionState, table: str) -> bytes:
        return self._ask(f"/{quote(state.id)}/csv?table={table}")

    def _ask(self, path: str, body: bytes | None = None) -> bytes:
        host = "127.0.0.1" if self._web.host.is_unspecified else str(self._web.host)
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        try:
            with closing(HTTPConnection(host, self._web.port, ANSWER_SECONDS)) as daemon:
                daemon.request("POST" if body else "GET", f"/api/competitions{path}", body, headers)
                response = daemon.getresponse()
                answer = response.read()
        except (OSError, HTTPException) as error:
            raise BoarddError(f"the daemon does not answer: {error}") from None
        if response.status == HTTPStatus.OK:
            return answer
        if response.headers.get_content_type() == "application/json":
            raise BoarddError(json.loads(answer)["error"]["message"])
        raise BoarddError(f"the daemon answered {response.status} {response.reason}")
