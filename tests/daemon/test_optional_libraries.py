"""NumPy and uvloop may be missing, or installed and unable to load. The rest must go on."""

import json

import pytest

from tests.rigs.daemon import boardd
from tests.rigs.site import Site

NO_OPENBLAS = 'raise ImportError("\\nIMPORTANT: READ THIS\\n\\nlibopenblas.so.0: no such file\\n")'
MISSING = "raise ModuleNotFoundError(f'No module named {__name__}')"
MISMATCHED = "raise ValueError('the size of a type has changed')"
WRONG_PROCESSOR = "import signal; signal.raise_signal(signal.SIGILL)"


@pytest.mark.parametrize(
    ("numpy", "uvloop", "reason"),
    [
        (MISSING, MISSING, "does not load: No module named numpy"),
        (NO_OPENBLAS, MISMATCHED, "does not load: libopenblas.so.0: no such file"),
        (WRONG_PROCESSOR, NO_OPENBLAS, "NumPy crashed"),
    ],
    ids=["missing", "broken", "crashing"],
)
@pytest.mark.slow
def test_only_the_advice_is_lost(launch, client, home, numpy, uvloop, reason):
    (home / "site").mkdir()
    (home / "site/numpy.py").write_text(numpy)
    (home / "site/uvloop.py").write_text(uvloop)
    broken = {"PYTHONPATH": str(home / "site")}
    daemon, den = launch(**broken), client.board("den")
    den.connected()
    den.start("count-up", ["Ann"], round_limit=34)
    for _ in range(102):
        den.publish(json.dumps({"type": "dart", "segment": "S20"}))
    den.state(phase="finished")

    stats = boardd(home, "stats", "Ann", "-c", daemon.config, **broken)
    assert (stats.returncode, stats.stderr) == (0, "")
    assert reason in " ".join(stats.stdout.split())
    site = Site(daemon)
    assert reason in json.loads(site.ask("/api/advice?name=Ann", site.watch).body)["reason"]
    (home / "site/numpy.py").write_text("raise ImportError('another fault')")
    assert "another fault" in site.ask("/api/advice?name=Ann", site.watch).body.decode()
    assert daemon.stop() == 0
    assert "Traceback" not in daemon.log
