"""The packages that docs/plugins.md shows, built from its text as a reader would build them."""

import re
import subprocess
import sys

from tests.rigs.daemon import ROOT
from tests.rigs.docs import examples

CALLED_SHOT = (
    "called_shot",
    *(f"called_shot/{name}" for name in ("__init__.py", "picture.js", "picture.css")),
)


def guide_file(name):
    text = (ROOT / "docs/plugins.md").read_text()
    return re.search(rf"As `{re.escape(name)}`:\n\n```\w+\n(.*?)```", text, re.DOTALL)[1]


def guide_project(module):
    [project] = [text for text in examples("toml") if f'"{module}:' in text]
    return project


def install_from_guide(home, module, *files):
    """Install a package with pip, and return the folder to put on `PYTHONPATH`."""
    source, site = home / "example", home / "site"
    texts = {name: guide_file(name) for name in files} | {"pyproject.toml": guide_project(module)}
    for name, text in texts.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text)
    pip = (sys.executable, "-m", "pip", "install", "--no-build-isolation", "--no-index")
    subprocess.run([*pip, "--target", site, source], check=True)
    return str(site)
