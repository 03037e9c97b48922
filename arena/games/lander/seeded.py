"""The original's random numbers: RC4, keyed by a string."""

import math
from collections.abc import Iterator
from itertools import chain, islice

_BYTE_VALUES = 256
_LAP = (*range(1, _BYTE_VALUES), 0)
_KEY_SMEAR = 19
_MANTISSA_BITS = 53
_FULL_MANTISSA = 1 << _MANTISSA_BITS - 1
_FEWEST_BYTES = 7  # that can fill one


def draws(seed: str) -> Iterator[float]:
    """Endless numbers from 0 up to 1, each with a full mantissa."""
    stream = chain.from_iterable(islice(_rc4(_key(seed)), 1, None))
    for number in map(int.from_bytes, zip(*[stream] * _FEWEST_BYTES, strict=False)):
        bits = 8 * _FEWEST_BYTES
        while number < _FULL_MANTISSA:
            number, bits = number << 8 | next(stream), bits + 8
        excess = number.bit_length() - _MANTISSA_BITS
        yield math.ldexp(number >> excess, excess - bits)


def plain_seed(seed: str) -> str:
    """The key is repeated to fill the box, so a seed that repeats a shorter one is that one."""
    return seed[: (seed + seed).find(seed, 1)]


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


def _rc4(key: list[int]) -> Iterator[list[int]]:
    """The bytes of each lap of the box."""
    box = list(range(_BYTE_VALUES))
    j = 0
    for i in range(_BYTE_VALUES):
        j = (j + box[i] + key[i % len(key)]) & 0xFF
        box[i], box[j] = box[j], box[i]
    j = 0
    while True:
        lap = []
        for i in _LAP:
            a = box[i]
            j = (j + a) % _BYTE_VALUES
            box[i] = b = box[j]
            box[j] = a
            lap.append(box[a + b - _BYTE_VALUES])  # a negative index wraps
        yield lap
