"""Compression for WebSocket messages (RFC 7692). Each stands alone, so one result serves every screen."""

import zlib
from functools import lru_cache

WINDOW_BITS = 15
_LEVEL = 6
_SHORTEST = 64
_LARGE = 32 << 10
_SAMPLE = 2048
_FLUSH_MARK = 4  # bytes, which the reader puts back


@lru_cache(maxsize=8)
def deflated(data: bytes) -> bytes:
    """The data itself if it is not worth the time, as the darts of a large swarm are not."""
    if len(data) < _SHORTEST:
        return data
    if len(data) > _LARGE and len(_deflate(data[len(data) // 2 :][:_SAMPLE])) > _SAMPLE * 2 // 3:
        return data
    return min(data, _deflate(data), key=len)


def _deflate(data: bytes) -> bytes:
    packer = zlib.compressobj(_LEVEL, wbits=-WINDOW_BITS)
    return (packer.compress(data) + packer.flush(zlib.Z_SYNC_FLUSH))[:-_FLUSH_MARK]
