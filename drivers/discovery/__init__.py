"""Looking for boards. Nothing here opens a device or writes to one."""

from typing import NamedTuple


class Candidate(NamedTuple):
    label: str  # for people
    table: dict[str, str]  # for the configuration
    advice: str = ""
    # An ordinary keyboard, once configured, would stop typing.
    could_be_anything: bool = False
