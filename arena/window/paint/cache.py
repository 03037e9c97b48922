"""Remembers surfaces, up to a number of bytes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from pygame import Surface

P = ParamSpec("P")

_BYTES_A_PIXEL = 4
_OVERHEAD_BYTES = 512


def cached(megabytes: int) -> Callable[[Callable[P, Surface]], Callable[P, Surface]]:
    """Like `lru_cache`, whose count would let a few hundred 4K surfaces fill the memory."""

    def decorate(make: Callable[P, Surface]) -> Callable[P, Surface]:
        kept: OrderedDict[Hashable, Surface] = OrderedDict()
        free = megabytes << 20

        @wraps(make)
        def recall(*args: P.args, **kwargs: P.kwargs) -> Surface:
            nonlocal free
            key = (args, *kwargs.items()) if kwargs else args
            if (surface := kept.get(key)) is not None:
                kept.move_to_end(key)
                return surface
            surface = kept[key] = make(*args, **kwargs)
            free -= _weight(surface)
            while free < 0 and len(kept) > 1:
                free += _weight(kept.popitem(last=False)[1])
            return surface

        return recall

    return decorate


def _weight(surface: Surface) -> int:
    return surface.width * surface.height * _BYTES_A_PIXEL + _OVERHEAD_BYTES
