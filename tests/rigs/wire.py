"""What each family's hardware sends for a bed, worked out apart from the drivers' tables."""

import re

from boardd.plugins import DRIVERS
from boardd.protocol.signals import Amendment, Cue, Hit, UnknownCode

REQUIRED = {"port": "none", "name": "none", "topic": "none", "vendor_id": 1, "product_id": 1}
REQUIRED["host"] = "127.0.0.1"
RINGS = ("SI", "SO", "D", "T")
BEDS = [*(f"{ring}{n}" for ring in RINGS for n in range(1, 21)), "SB", "DB"]


def parts(bed):
    """Its ring, number and multiplier."""
    ring, number = re.fullmatch(r"(\D+)(\d*)", bed).groups()
    return ring, int(number or 25), {"D": 2, "DB": 2, "T": 3}.get(ring, 1)


def plain(bed):
    """As a board that has one contact for both singles names it."""
    return re.sub(r"S[IO]", "S", bed)


def sdb_packet(*fields):
    return (0x1C).to_bytes(4, "little") + bytes([5, 0, *fields, sum(fields) % 256])


def _sdb(bed):
    ring, number, _ = parts(bed)
    bulls = {"SB": (0x0C, 0, 0x0E), "DB": (0x0D, 0, 0x0F)}
    rings = {"SI": 0x0A, "T": 0x0B, "SO": 0x0C, "D": 0x0D}
    return sdb_packet(*bulls.get(bed) or (rings[ring], number % 10, number // 10))


def _unicorn(bed):
    ring, number, _ = parts(bed)
    return bytes([number, {"SB": 1, "DB": 2}.get(bed) or RINGS.index(ring), 0, 0])


def _line(pattern):
    def encode(bed):
        _, number, times = parts(bed)
        return pattern.format(n=number, m=times, letter=" sdt"[times]).encode() + b"\r\n"

    return encode


def _smartness(bed):
    swapped = bed.translate(str.maketrans("IO", "OI"))
    return bytes([BEDS.index(swapped) + 1])


ENCODERS = {
    "betonniere": _line("{n}X{m}"),
    "darts": _line("{m}{n:02}"),
    "dartslive-home": lambda bed: bytes([0xA1, 3, BEDS.index(bed) + 1, 0, 0]),
    "dascr": _line("{m}{n:02}"),
    "maddarts": _line("{n};{m}"),
    "sdb": _sdb,
    "smartness": _smartness,
    "thuliumcc": _line("6\r\n0\r\n{n}{letter}\r\nClient connect\r\nClient connect failed"),
    "unicorn": _unicorn,
}


def make_driver(family, map_file=None, **settings):
    kind = DRIVERS[family]
    needed = {k: v for k, v in REQUIRED.items() if k in kind.settings_model.model_fields}
    driver = kind(kind.settings_model(**needed | settings))
    if map_file:
        driver.use_map(driver.load_map(map_file).meanings)
    return driver


def word(signal):
    if isinstance(signal, UnknownCode):
        return f"?{signal.code}"
    if isinstance(signal, Amendment):
        return f"{signal.back}:{signal.was}>{signal.hit.segment if signal.hit else 'gone'}"
    if isinstance(signal, Hit):
        return signal.segment
    return signal.name if isinstance(signal, Cue) else type(signal).__name__


def decode(driver, pieces):
    decoder = driver.decoder()
    return " ".join(word(signal) for piece in pieces for signal in decoder.feed(piece))
