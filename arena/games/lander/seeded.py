"""The original's random numbers: RC4, keyed by a string."""

import math
from collections.abc import Iterator
from itertools import cycle, islice

_BYTE_VALUES = 256
_KEY_SMEAR = 19
_MANTISSA_BITS = 53
_FULL_MANTISSA = 1 << _MANTISSA_BITS - 1
_FEWEST_BYTES = 7  # that can fill one


def draws(seed: str) -> Iterator[float]:
    """Endless numbers from 0 up to 1, each with a full mantissa."""
    stream = islice(_rc4(_key(seed)), _BYTE_VALUES, None)
    for first_bytes in zip(*[stream] * _FEWEST_BYTES, strict=False):
        number, bits = int.from_bytes(first_bytes), 8 * _FEWEST_BYTES
        while number < _FULL_MANTISSA:
            number, bits = number << 8 | next(stream), bits + 8
        excess = number.bit_length() - _MANTISSA_BITS
        yield math.ldexp(number >> excess, excess - bits)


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
    j = 0
    for i in islice(cycle(range(_BYTE_VALUES)), 1, None):
        a = box[i]
        j = (j + a) & 0xFF
        box[i] = b = box[j]
        box[j] = a
        yield box[(a + b) & 0xFF]
