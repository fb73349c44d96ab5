import os
import signal
import subprocess

from tests.rigs.daemon import BOARDD, configure, environment
from tests.rigs.waiting import PATIENCE_SECONDS, until


def test_a_signal_to_reload_is_answered_and_play_goes_on(launch, client):
    # Without this, the daemon would have the terminal of whoever runs the tests.
    detached = "sh", "-c", 'exec "$@" < /dev/null > /dev/null', "sh", BOARDD
    daemon, den = launch(program=detached), client.board("den")
    den.connected()
    for number in (signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2):
        daemon.process.send_signal(number)
        daemon.logged(f"{number.name} is ignored; to apply new settings, restart")
    den.start()
    assert daemon.stop() == 0
    assert "stopping on SIGTERM" in daemon.log


def test_closing_its_terminal_stops_the_daemon_in_order(home, broker, client, cleanup):
    config = configure(home, {"url": broker.url}, {"den": {"driver": "manual"}})
    window, terminal = os.openpty()
    with (home / "log").open("w") as log:
        command = "setsid", "--ctty", BOARDD, "run", "-c", config
        daemon = subprocess.Popen(command, stdin=terminal, stderr=log, env=environment(home))
    cleanup.callback(daemon.kill)
    os.close(terminal)
    client.board("den").connected()
    os.close(window)
    assert daemon.wait(PATIENCE_SECONDS) == 0
    assert "stopping on SIGHUP" in (home / "log").read_text()
    until(lambda: client.availability()[-1] == "offline")
