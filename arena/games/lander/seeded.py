"""The original's random numbers: RC4, keyed by a string."""

import math
from collections.abc import Iterator
from itertools import islice

_BYTE_VALUES = 256
_KEY_SMEAR = 19
_MANTISSA_BITS = 53
_FULL_MANTISSA = 1 << _MANTISSA_BITS - 1


def draws(seed: str) -> Iterator[float]:
    """Endless numbers from 0 up to 1, each with a full mantissa."""
    number = bits = 0
    for byte in islice(_rc4(_key(seed)), _BYTE_VALUES, None):
        number, bits = number << 8 | byte, bits + 8
        if number >= _FULL_MANTISSA:
            excess = number.bit_length() - _MANTISSA_BITS
            yield math.ldexp(number >> excess, excess - bits)
            number = bits = 0


def round_half_up(value: float) -> int:
    """As JavaScript rounds."""
    return math.floor(value + 0.5)


def _key(seed: str) -> list[int]:
    low_bytes = seed.encode("utf-16-le", "surrogatepass")[::2]
    key = [0] * min(max(len(low_bytes), 1), _BYTE_VALUES)
    smear = 0
    for n, unit in enumerate(low_bytes):
        smear ^= _KEY_SMEAR * key[n % _BYTE_VALUES]
        key[n % _BYTE_VALUES] = (smear + unit) % _BYTE_VALUES
    return key


def _rc4(key: list[int]) -> Iterator[int]:
    box = list(range(_BYTE_VALUES))
    j = 0
    for i in range(_BYTE_VALUES):
        j = (j + box[i] + key[i % len(key)]) & 0xFF
        box[i], box[j] = box[j], box[i]
    i = j = 0
    while True:
        i = (i + 1) & 0xFF
        a = box[i]
        j = (j + a) & 0xFF
        box[i] = b = box[j]
        box[j] = a
        yield box[(a + b) & 0xFF]
