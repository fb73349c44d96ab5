"""Valid input, spoiled in one or two places, so that it gets past the first check."""

import json
import os

TIMES = int(os.environ.get("FUZZ_TIMES", "1"))


class Raw(str):
    """Written into the file as it stands."""


def nested(depth):
    return Raw("[" * depth + "]" * depth)


NUMBERS = [
    *(0, 1, -1, 2, 3, 7, 8, 18, 20, 21, 25, 255, 10_000, 65_536, 100_000, -100_000),
    *(2**31, 2**53 - 1, 2**53, 2**63, -(2**63) - 1, 10**30, 10**400),
    *(0.5, -0.0, 17.99, 5e-324, 1e-9, 1e18, 1e308, -1e308, float("nan"), float("inf")),
    *(Raw("1e999"), Raw("-1e999"), Raw("9" * 5000)),
]
TEXTS = [
    *("", " ", "\0", "a\0b", "\n", "a\r\nb", "\x1b[2J", "\ud800", "\udcff", "\ufeff", "\uffff"),
    *("\u202e", "\u2028", "\u0301", "İ", "ß" * 64, "🎯", "²", "٣", "①", "x" * 65, "x" * 5000),
    *("nan", "inf", "1e999", "-1", "0", "1.2.3", ".", "..", "9" * 5000, "0x", "0x" + "F" * 5000),
    *("%s", "%", "{0}", "[/b]", "[", "\\", "'", '"', "#", "+", "a/b", "$a", "~", "~nobody-here"),
    *(":", "a:b", "[::", "a:99999", "mqtt://", "mqtt://[", "mqtts://a..b", "auto", "Ann", "T20"),
]
OTHERS = [
    *(None, True, False, [], {}, [[]], [None], [{}], {"": ""}, [1, 1], ["Ann"] * 40),
    *(nested(depth) for depth in (50, 150, 197, 198, 199, 300, 3000)),
]
SCRAPS = [
    *(b"\0", b"\xff", b"\xed\xa0\x80", b"\xef\xbb\xbf", b"\r", b"\n", b"\x0c", b" ", b"\t"),
    *(bytes([mark]) for mark in b"\"',;:=[]{}\\%#?.-"),
    *(b"0x", b"key", b"9" * 5000, "²".encode(), "\u2028".encode(), "İ".encode()),
]


def odd(random, like=None):
    own = TEXTS if isinstance(like, str) else NUMBERS if isinstance(like, int | float) else OTHERS
    return random.choice(random.choice([own, own, NUMBERS, TEXTS, OTHERS]))


def mutated(value, random):
    roll = random.random()
    if isinstance(value, dict) and value and roll < 0.95:
        key = random.choice(list(value))
        rest = {other: each for other, each in value.items() if other != key}
        if roll < 0.05:
            return rest
        if roll < 0.1:
            return rest | {random.choice([key.upper(), *TEXTS]): value[key]}
        return value | {key: mutated(value[key], random)}
    if isinstance(value, list) and value and roll < 0.85:
        at = random.randrange(len(value))
        if roll < 0.15:
            return value[:at] + value[at : at + 1] * random.choice([0, 2, 40]) + value[at + 1 :]
        return [*value[:at], mutated(value[at], random), *value[at + 1 :]]
    if type(value) is str and roll < 0.25:
        at = random.randint(0, len(value))
        return value[:at] + random.choice(TEXTS) + value[at:]
    return odd(random, value)


def garbled(data, random):
    for _ in range(random.randint(1, 3)):
        at = random.randint(0, len(data))
        scrap = random.choice([b"", random.randbytes(1), *random.sample(SCRAPS, 4)])
        data = data[:at] + scrap + data[at + random.choice([0, 0, 1, 3, 20]) :]
    return data


def as_json(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(k)}: {as_json(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_json, value))}]"
    return value if isinstance(value, Raw) else json.dumps(value)


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(_toml_pairs(value)) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_toml, value))}]"
    if value is None:
        return "1979-05-27T07:32:00Z"  # TOML has no null, and JSON no dates
    if isinstance(value, Raw | float):
        return str(value)
    return json.dumps(value, ensure_ascii=False)


def toml_file(value):
    text = "\n".join(_toml_pairs(value)) if isinstance(value, dict) else as_toml(value)
    return text.encode(errors="surrogatepass")


def _toml_pairs(table):
    return (f"{as_toml(key)} = {as_toml(value)}" for key, value in table.items())


def spoiled(value, random):
    """As JSON."""
    if random.random() < 0.1:
        return garbled(as_json(value).encode(), random)
    for _ in range(random.choice([1, 1, 1, 2])):
        value = mutated(value, random)
    return as_json(value).encode()
