"""Reads a length as people write it: `12.5`, `12,5`, `12 1/2`, `12½`, `12"` or `12 in`."""

import re
import unicodedata

from pydantic import BeforeValidator

from boardd.protocol.errors import quoted

# A space goes before a fraction sign, as Unicode's plain form of `12½` would read as 121 halves.
FRACTION_SIGN = re.compile(r"(?=[¼-¾⅐-⅞])|(?<=[0-9])(?=[⁰¹²³⁴-⁹])")
# Phones make quotes curly, and the plain form of the inch sign is two primes.
UNIT = re.compile(r"""\s*(["“”„]|['\u2018\u2019\u2032]{2}|in(s|ch|ches)?\.?)$""", re.IGNORECASE)
DECIMAL = re.compile(r"[0-9]+[.,]?|[0-9]*\s*[.,]\s*[0-9]+")
MIXED = re.compile(r"(?:([0-9]{1,9})(?:\s*[-+]\s*|\s+))?([0-9]{1,3})\s*[/\u2044]\s*([0-9]{1,3})")


def read_inches(given: object) -> object:
    """Return the number that a text stands for, and anything else as it is."""
    if not isinstance(given, str):
        return given
    plain = " ".join(unicodedata.normalize("NFKC", FRACTION_SIGN.sub(" ", given)).split())
    text = UNIT.sub("", plain)
    if DECIMAL.fullmatch(text):
        return float(text.replace(" ", "").replace(",", "."))
    if mixed := MIXED.fullmatch(text):
        whole, parts, of = (int(each or 0) for each in mixed.groups())
        # `121/2` is more likely 12 1/2 without its space than 60½, so it is not guessed at.
        if parts < of:
            return whole + parts / of
    raise ValueError(f"{quoted(given)} is not a length in inches, such as 12, 12.5 or 12 1/2")


AS_INCHES = BeforeValidator(read_inches)
