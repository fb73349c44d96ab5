"""A sound card for the real aplay: ALSA's file plugin, which keeps what it is given."""

import subprocess
from array import array

from tests.rigs.waiting import until

CARD = "card"
# The player pads each sound with silence to a whole block, so sounds are compared without theirs.
SILENCE = b"\0"


def plug_card(home, file, name=CARD):
    """ALSA reads this at each opening, so the card can appear while the daemon runs."""
    with (home / ".asoundrc").open("a") as settings:
        settings.write(f'pcm.{name} {{ type file; slave.pcm null; file "|cat >> {file}" }}\n')


def samples_of(wav):
    """Those of a WAV file with the plain header, as espeak-ng and the effects have."""
    return wav[44:]


def spoken(text, *options):
    """What espeak-ng itself makes of a text."""
    command = ["espeak-ng", "--stdout", "-v", "en-gb", *options, text]
    return samples_of(subprocess.run(command, capture_output=True, check=True).stdout)


def loudest(samples):
    return max(map(abs, array("h", samples[: len(samples) // 2 * 2])), default=0)


class Recording:
    def __init__(self, file):
        self.file = file
        self._start = 0

    @property
    def samples(self):
        return self.file.read_bytes()[self._start :] if self.file.exists() else b""

    def has(self, sound):
        return sound.strip(SILENCE) in self.samples

    def hears(self, sound, what="the sound"):
        """Waits for these very samples, and returns and forgets all that came before their end."""
        until(lambda: self.has(sound), what)
        before = self.samples.partition(sound.strip(SILENCE))[0]
        self._start += len(before) + len(sound.strip(SILENCE))
        return before
