"""Shows what each tap on a board would count as, while nothing is scored."""

from boardd.config.board_setup import BoardSetup
from boardd.protocol.errors import quoted
from boardd.protocol.segments import Segment
from boardd.protocol.signals import Cue, Hit, Signal, UnknownCode
from boardd.setup.dialogue import Dialogue


class BedTester(Dialogue):
    def __init__(self, setup: BoardSetup) -> None:
        """The setup's map must have been read."""
        super().__init__(setup)
        self.seen: list[Segment] = []
        self.latest: dict[str, str] = {}
        self.taps = 0

    def _on_signal(self, signal: Signal) -> None:
        is_new = False
        match signal:
            case Hit(segment=segment):
                self.latest = {"segment": segment}
                if is_new := segment not in self.seen:
                    self.seen.append(segment)
            case Cue():
                self.latest = {"cue": signal.value}
            case UnknownCode():
                self.latest = {"code": quoted(signal.code)}
            case _:
                return
        self.taps += 1
        self._changed(has_advanced=is_new)
