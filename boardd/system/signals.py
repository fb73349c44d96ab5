"""What the daemon does about each signal that would otherwise end it without a word."""

import asyncio
import logging
import os
import signal
from collections.abc import Callable

log = logging.getLogger(__name__)

# Admins and tools such as logrotate send these to make a daemon reload.
RELOAD_SIGNALS = (signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2)


def handle_signals(stop: Callable[[], None]) -> None:
    def stop_on(number: signal.Signals) -> None:
        log.info("stopping on %s", number.name)
        stop()

    def play_on(number: signal.Signals) -> None:
        log.warning("%s is ignored; to apply new settings, restart boardd", number.name)

    # A signal that is ignored already, as under nohup, is left so.
    handlers = {
        each: play_on for each in RELOAD_SIGNALS if signal.getsignal(each) == signal.SIG_DFL
    }
    handlers |= {signal.SIGINT: stop_on, signal.SIGTERM: stop_on}
    # At a terminal, SIGHUP means that the terminal has closed.
    if signal.SIGHUP in handlers and any(map(os.isatty, (0, 1, 2))):
        handlers[signal.SIGHUP] = stop_on
    for number, handler in handlers.items():
        asyncio.get_running_loop().add_signal_handler(number, handler, number)
