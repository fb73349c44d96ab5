"""Turns words and effects into samples: from the owner's files, or else made here."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from boardd.config.sound_settings import SoundSettings
from boardd.protocol.calls import Effect
from boardd.sound.effects import RATE, wav_of
from boardd.sound.programs import SoundError, output_of
from boardd.system.files import why_not

SUFFIXES = (".wav", ".mp3", ".ogg", ".flac")
LONGEST_SOUND_SECONDS = 30
SAMPLES = ("-t", "raw", "-e", "signed", "-b", "16", "-L", "-c", "1", "-r", str(RATE))
# espeak-ng reads phonemes between [[ and ]], and commands after a control character. Another
# program may read SSML.
MARKUP = re.compile(r"[\[\]<>\x00-\x1f]")
BETWEEN_PHRASES = re.compile(r"(?<=[.,:;!?])\s+")
# Windows hides a file's suffix, so people type a second one.
SUFFIXES_AT_THE_END = re.compile(f"({'|'.join(map(re.escape, SUFFIXES))})+$", re.IGNORECASE)
# Apostrophes and a number's leading zeros are not heard.
UNSPOKEN = re.compile(r"['\u2019]|(?<![\d.])0+(?=\d)")

Words = tuple[str, ...]


class Voice:
    """Its methods wait for other programs, so they are not for the event loop."""

    def __init__(self, settings: SoundSettings) -> None:
        self._settings = settings

    def effect(self, effect: Effect) -> bytes:
        file = self._files().get(("effect", effect))
        return self._read(file) if file else self._convert(wav_of(effect))

    def say(self, text: str) -> bytes:
        parts = parts_of(text, self._files())
        return b"".join(
            self._read(part) if isinstance(part, Path) else self._speak(part) for part in parts
        )

    def _speak(self, text: str) -> bytes:
        settings = self._settings
        command = settings.command or [
            *("espeak-ng", "--stdin", "--stdout", "-b", "1"),
            *("-v", settings.voice, "-s", str(settings.words_a_minute)),
        ]
        wav = output_of(command, f"{MARKUP.sub(' ', text)}\n".encode(errors="replace"))
        if not wav.startswith(b"RIFF"):
            raise SoundError(f"{command[0]} wrote no WAV file to its output")
        return self._convert(wav)

    def _read(self, file: Path) -> bytes:
        try:
            return self._run_sox(["--no-glob", str(file.absolute())])
        except SoundError as error:
            raise SoundError(f"cannot play {file.name}: {error}") from None

    def _convert(self, wav: bytes) -> bytes:
        return self._run_sox(["-t", "wav", "-"], wav)

    def _run_sox(self, source: Sequence[str], given: bytes = b"") -> bytes:
        changes = "trim", "0", str(LONGEST_SOUND_SECONDS), "vol", str(self._settings.volume / 100)
        return output_of(["sox", "-V1", "--no-dither", *source, *SAMPLES, "-", *changes], given)

    def _files(self) -> dict[Words, Path]:
        """The folder is read each time, so that a new file needs no restart."""
        if not (folder := self._settings.folder):
            return {}
        try:
            files = [file for file in sorted(folder.iterdir()) if file.suffix.lower() in SUFFIXES]
        except OSError as error:
            raise SoundError(f"cannot read the folder {folder}: {why_not(error)}") from None
        # A Mac leaves a hidden twin, which is no sound, beside each file that it copies.
        shown = (file for file in files if not file.name.startswith("."))
        return {_words_of(SUFFIXES_AT_THE_END.sub("", file.name)): file for file in shown}


def parts_of(text: str, files: dict[Words, Path]) -> Iterator[Path | str]:
    """Yield the files for each phrase that they cover whole, and the text of the other phrases."""
    phrases = [(each, _cover(_words_of(each), files)) for each in BETWEEN_PHRASES.split(text)]
    for is_recorded, group in groupby(phrases, key=lambda each: bool(each[1])):
        if is_recorded:
            yield from (file for _, found in group for file in found)
        else:
            yield " ".join(phrase for phrase, _ in group)


def _cover(words: Words, files: dict[Words, Path]) -> list[Path]:
    """Return the fewest files that say these words in turn, or none if a word is lacking."""
    best: dict[int, list[Path]] = {0: []}
    for end in range(1, len(words) + 1) if files else ():
        ways = [[*best[at], files[words[at:end]]] for at in best if words[at:end] in files]
        if ways:
            best[end] = min(ways, key=len)
    return best.get(len(words), [])


def _words_of(text: str) -> Words:
    # A Mac writes an accent in a file's name as a character of its own.
    plain = UNSPOKEN.sub("", unicodedata.normalize("NFKC", text).casefold())
    return tuple(re.findall(r"\d+\.\d+|[^\W_]+", plain))
