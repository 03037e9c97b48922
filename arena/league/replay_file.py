"""The replay format: a line of text, then blocks, so that a file cut anywhere is good up to the cut.

Each block is its length, that length's complement, and a zstd frame of MessagePack. The first is the
`Header`, the last is the `Ending`, and those between are `Reel`s, plain or woven.
"""

import struct
from collections.abc import Iterator
from itertools import accumulate
from typing import Annotated, BinaryIO

import msgspec
import numpy as np
import zstandard
from msgspec import Meta, Raw, Struct

from arena.engine.errors import Refusal
from arena.engine.setup import MAX_SEED_LENGTH
from arena.engine.world import Outcome

SUFFIX = ".arena"
VERSION = 1
_MAGIC = b"Arena replay "
FIRST_LINE = b"%s%d\n" % (_MAGIC, VERSION)

MAX_BLOCK_BYTES = 64 << 20  # unpacked
MAX_REEL_TICKS = 256
_MAX_SEATS = 1000
_LENGTHS = struct.Struct("<ii")
_COMPRESSION_LEVEL = 1  # level 6 takes seven times as long, for files no smaller


class Header(Struct, tag=True, kw_only=True):
    arena: str  # the version that recorded it
    game: str
    level: Raw
    settings: Raw
    seed: Annotated[str, Meta(max_length=2 * MAX_SEED_LENGTH)]
    title: Annotated[str, Meta(max_length=200)]
    players: Annotated[list[Annotated[str, Meta(max_length=200)]], Meta(max_length=_MAX_SEATS)]
    began: Annotated[float, Meta(ge=0, le=1e10)]
    # 0.1.0 wrote neither. By seat, those that had their own look; and the seats of external bots.
    looks: Annotated[dict[int, Annotated[int, Meta(ge=0, le=_MAX_SEATS)]], Meta(max_length=_MAX_SEATS)] = {}
    bots: Annotated[list[int], Meta(max_length=_MAX_SEATS)] = []


class Tick(Struct, array_like=True, gc=False):
    """Each part stays encoded until its size has been checked: a few bytes can stand for an object."""

    turn: Raw
    state: Raw
    events: Raw


class Reel(Struct, tag=True):
    ticks: Annotated[list[Tick], Meta(min_length=1, max_length=MAX_REEL_TICKS)]


class WovenReel(Struct, tag=True):
    """A reel whose states are padded to one length, and stored as each byte's changes from tick to tick."""

    # Each has its state's length in place of its state.
    ticks: Annotated[list[tuple[Raw, int, Raw]], Meta(min_length=1, max_length=MAX_REEL_TICKS)]
    changes: bytes  # all of the first byte's, then all of the second's

    @classmethod
    def of(cls, reel: Reel) -> "WovenReel":
        width = max(len(tick.state) for tick in reel.ticks)
        padded = b"".join(bytes(tick.state).ljust(width, b"\0") for tick in reel.ticks)
        states = np.frombuffer(padded, np.uint8).reshape(-1, width)
        changes = np.diff(states, axis=0, prepend=np.uint8(0)).T.tobytes()
        return cls([(tick.turn, len(tick.state), tick.events) for tick in reel.ticks], changes)

    def unwoven(self) -> Reel:
        changes = np.frombuffer(self.changes, np.uint8).reshape(-1, len(self.ticks))
        if not all(0 < length <= len(changes) for _, length, _ in self.ticks):
            raise ValueError("a state is not there")
        return Reel(
            [
                Tick(turn, Raw(state[:length].tobytes()), events)
                for (turn, length, events), state in zip(self.ticks, accumulate(changes.T), strict=True)
            ]
        )


class Ending(Struct, tag=True):
    result: Annotated[list[Outcome], Meta(max_length=_MAX_SEATS)]
    forfeits: dict[int, str]
    state_hash: str


Block = Header | Reel | Ending
_decoder: msgspec.msgpack.Decoder[Block | WovenReel] = msgspec.msgpack.Decoder(Block | WovenReel)


def raw(value: object) -> Raw:
    return Raw(msgspec.msgpack.encode(value))


def pack(block: Block | WovenReel) -> bytes:
    frame = zstandard.ZstdCompressor(_COMPRESSION_LEVEL, write_checksum=True).compress(
        msgspec.msgpack.encode(block)
    )
    return _LENGTHS.pack(len(frame), ~len(frame)) + frame


def frames(file: BinaryIO) -> Iterator[bytes]:
    """Each whole block, still packed."""
    first_line = file.readline(len(FIRST_LINE) + 8)
    if first_line != FIRST_LINE:
        newer = first_line.startswith(_MAGIC) and first_line[len(_MAGIC) :].strip().isdigit()
        raise Refusal("it is from a newer Arena" if newer else "it is not an Arena replay")
    while len(lengths := file.read(_LENGTHS.size)) == _LENGTHS.size:
        length, complement = _LENGTHS.unpack(lengths)
        if length != ~complement or not 0 < length <= MAX_BLOCK_BYTES:
            raise Refusal("it is damaged")
        frame = file.read(length)
        if len(frame) == length:
            yield frame


def without_blank_tail(data: bytes) -> bytes:
    """After a power cut, a file can end in zeros where its last writes should be."""
    return data.rstrip(b"\0") if data.endswith(bytes(_LENGTHS.size)) else data


def unpacked_size(frame: bytes) -> int:
    try:
        size = zstandard.frame_content_size(frame)
    except zstandard.ZstdError:
        raise Refusal("it is damaged") from None
    if not 0 < size <= MAX_BLOCK_BYTES:
        raise Refusal(f"a part of it unpacks to more than {MAX_BLOCK_BYTES >> 20} MiB")
    return size


def unpack(frame: bytes) -> Block:
    unpacked_size(frame)
    try:
        block = _decoder.decode(zstandard.decompress(frame))
        return block.unwoven() if isinstance(block, WovenReel) else block
    except (zstandard.ZstdError, msgspec.DecodeError, ValueError, RecursionError):
        raise Refusal("it is damaged") from None
