"""Records what is played to the kernel's loopback sound card, and tells what it is."""

import cmath
import math
import subprocess
import time
from array import array
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from statistics import correlation

RATE = 22_050
WINDOW = RATE // 50
AUDIBLE = 500
FILE = Path("/run/heard")


@contextmanager
def recording(seconds):
    """Gives the samples, which are there at the end."""
    command = f"arecord -q -D plughw:Loopback,1 -t raw -f S16_LE -r {RATE} -d {seconds} {FILE}"
    with subprocess.Popen(command.split()) as recorder:
        time.sleep(1)
        yield (samples := array("h"))
    assert recorder.returncode == 0
    samples.frombytes(FILE.read_bytes())


def pitches_in(samples, seconds=0.2):
    """The notes with which the sound begins, as MIDI numbers them."""
    start = next(n for n, sample in enumerate(samples) if abs(sample) > AUDIBLE)
    windows = _windows(samples[start : start + round(seconds * RATE)])
    strongest = (max(range(48, 96), key=lambda pitch: _strength(w, pitch)) for w in windows)
    return [pitch for pitch, _ in groupby(strongest)]


def likeness(samples, speech):
    """How well the loudness of some stretch follows that of the speech, from -1 to 1."""
    heard, wanted = _loudness(samples), _loudness(array("h", speech))
    stretches = (heard[at : at + len(wanted)] for at in range(len(heard) - len(wanted)))
    return max(correlation(each, wanted) for each in stretches if max(each) > AUDIBLE)


def _windows(samples):
    return [samples[at : at + WINDOW] for at in range(0, len(samples) - WINDOW, WINDOW)]


def _loudness(samples):
    return [sum(map(abs, window)) / WINDOW for window in _windows(samples)]


def _strength(window, pitch):
    step = -2j * math.pi * 440 * 2 ** ((pitch - 69) / 12) / RATE
    return abs(sum(sample * cmath.exp(step * n) for n, sample in enumerate(window)))
