"""Unicode's direction overrides, embeddings and isolates, which reorder the text that follows.

Right-to-left scripts need none of them. The marks and joiners that they and emoji do use affect
only their neighbours, and are left alone.
"""

import re

from boardd.protocol.errors import Refusal, quoted

OVERRIDE = re.compile("[\u202a-\u202e\u2066-\u2069]")


def refuse_overrides(*names: str | None) -> None:
    """Check names as they are given. `Name` cannot, since stored ones must still open."""
    for name in filter(None, names):
        if found := OVERRIDE.search(name):
            raise Refusal(
                f"the name {quoted(name)} holds U+{ord(found[0]):04X}, an invisible character "
                "that changes the direction of text; type it without",
                "invalid",
            )


def escape_overrides(text: str) -> str:
    """Spell each one out, as JSON would."""
    return OVERRIDE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
