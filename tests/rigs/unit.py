"""What the systemd unit sets, for a daemon that runs without systemd."""

import re

from tests.rigs.daemon import ROOT


def memory_settings():
    """Return the unit's variables for the libraries. Those for boardd itself are left out."""
    unit = (ROOT / "systemd/boardd.service").read_text()
    return dict(re.findall(r"^Environment=(?!BOARDD_)(\w+)=(.*)$", unit, re.MULTILINE))
