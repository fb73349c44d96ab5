"""The caller's effects, each made from a few notes."""

import io
import math
import wave
from array import array
from functools import cache
from typing import NamedTuple

from boardd.protocol.calls import Effect

# This is espeak-ng's own rate, so its speech needs no resampling.
RATE = 22_050
LOUDEST = 24_000
ATTACK_SECONDS = 0.003


class Note(NamedTuple):
    pitch: int  # as in MIDI, where 69 is the A of 440 Hz
    seconds: float


def _run(seconds: float, *pitches: int, last: float) -> list[Note]:
    return [*(Note(pitch, seconds) for pitch in pitches[:-1]), Note(pitches[-1], last)]


# A hit has a note for each time that it counts, so the ring can be heard without looking.
TUNES: dict[Effect, list[Note]] = {
    "miss": [Note(50, 0.12)],
    "single": [Note(76, 0.12)],
    "double": _run(0.06, 76, 80, last=0.12),
    "treble": _run(0.05, 76, 80, 83, last=0.13),
    "bull": _run(0.05, 81, 93, last=0.25),
    "bust": _run(0.15, 62, 61, 60, last=0.35),
    "award": _run(0.07, 79, 84, 88, 91, last=0.25),
    "leg": _run(0.11, 72, 76, 79, last=0.35),
    "win": _run(0.11, 67, 72, 76, 79, 76, 79, 84, last=0.5),
    "ready": _run(0.08, 72, 79, last=0.14),
    "notice": _run(0.09, 74, 69, last=0.14),
}


@cache
def wav_of(effect: Effect) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setnchannels(1)
        sound.setsampwidth(2)
        sound.setframerate(RATE)
        for note in TUNES[effect]:
            sound.writeframes(_samples_of(note))
    return file.getvalue()


def _samples_of(note: Note) -> "array[int]":
    """A note starts and ends at zero, so it does not click. Its overtone suits small speakers."""
    step = 2 * math.pi * 440 * 2 ** ((note.pitch - 69) / 12) / RATE
    count, attack = round(note.seconds * RATE), ATTACK_SECONDS * RATE
    levels = (LOUDEST * min(n / attack, (1 - n / count) ** 2) for n in range(count))
    waves = (0.75 * math.sin(step * n) + 0.25 * math.sin(3 * step * n) for n in range(count))
    return array("h", (round(level * each) for level, each in zip(levels, waves, strict=True)))
