"""Coverage-guided fuzzing of every parser: `pip install atheris`, then `python -m tools.fuzz [SECONDS]`."""

import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path

import atheris
import msgspec
import zstandard

with atheris.instrument_imports(include=["arena"]):
    from arena import link
    from arena.engine.errors import Refusal
    from arena.engine.lines import LineReader
    from arena.engine.sketch import SKETCH
    from arena.engine.wire import Malformed, read_json
    from arena.games import find_game
    from arena.games.boids.protocol import incoming as boids
    from arena.games.bomber import protocol as bomber
    from arena.games.lander.protocol import incoming as lander
    from arena.games.orbit import protocol as orbit
    from arena.games.pong import protocol as pong
    from arena.league import replay_file
    from arena.store.bots import MANIFEST, read_bot
    from arena.store.levels import read_level
    from arena.store.paths import LEVELS

_NOTHING = replay_file.raw([])
_REPLAY_BLOCK = replay_file.pack(replay_file.Ending([], {}, ""))
_WIRE: list[tuple[Callable[[bytes], object], bytes]] = [
    (pong.read, b'{"msgType":"requestDuel","data":["a","b"]}'),
    (pong.read, b'{"msgType":"changeDir","data":-0.5}'),
    (partial(bomber.parse, dialect="spec"), b"move NE"),
    (partial(bomber.parse, dialect="original"), b"done 12"),
    (lambda data: [orbit.parse(line) for line in orbit.LooseLines().feed(data)], b"NAME a b\r\nSAY hi\nLEFT"),
    (lander.read_message, b'{"commands":[{"engine":"half","rotation":"cw","tick":2.5}],"player":"a"}'),
    (lambda data: lander.read_path(data.decode(errors="surrogateescape")), b"/level/%C3%9C+x"),
    (boids.read_registration, b'{"name":"red-oslo-ant","ip_address":"x","port":80}'),
    (boids.read_unregistration, b'{"name":"a"}'),
    (boids.read_spawn, b'{"Spawn":{"team":"a"}}'),
    (partial(boids.read_reply, flock_size=5), b'{"a":{"heading":1e9,"speed":0.01},"draw":[]}'),
    (partial(read_json, SKETCH), b'{"draw":[{"line":[0,0,1,1],"text":[0,0,"a"],"colour":"#ffffff"}]}'),
    (partial(read_json, msgspec.json.Decoder(link.ToHost)), b'{"type":"Hold","slot":0,"buttons":["a"]}'),
    (lambda data: LineReader().feed(data), b"a\r\nb"),
    (
        lambda data: [*map(replay_file.unpack, replay_file.frames(BytesIO(data)))],
        replay_file.FIRST_LINE + _REPLAY_BLOCK,
    ),
    (  # past the checksum, which stops nearly every change to a packed block
        lambda data: replay_file.unpack(zstandard.compress(data)),
        msgspec.msgpack.encode(replay_file.WovenReel([(_NOTHING, 2, _NOTHING)] * 2, b"abcd")),
    ),
]


def _through_file(path: Path, read: Callable[[Path], object], data: bytes) -> None:
    path.write_bytes(data)
    read(path)


def fuzz(seconds: int, folder: Path) -> None:
    """An input's first byte chooses the parser."""
    manifest = b'name = "a"\ngame = "pong"\ncommand = "a \'b c\' {port}"\nbuild = ["make"]'
    targets: list[tuple[Callable[[bytes], object], bytes]] = [
        *_WIRE,
        (partial(_through_file, folder / MANIFEST, lambda path: read_bot(path.parent)), manifest),
    ]
    for level in sorted(LEVELS.glob("*/*")):
        read = partial(read_level, find_game(level.parent.name))
        targets.append((partial(_through_file, folder / level.name, read), level.read_bytes()))
    corpus = folder / "corpus"
    corpus.mkdir()
    for number, (_, sample) in enumerate(targets):
        (corpus / str(number)).write_bytes(bytes([number]) + sample)

    def parse(data: bytes) -> None:
        with suppress(Malformed, Refusal):
            targets[data[0] % len(targets) if data else 0][0](data[1:])

    atheris.Setup([sys.argv[0], str(corpus), f"-max_total_time={seconds}", "-timeout=10"], parse)
    atheris.Fuzz()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        fuzz(int(sys.argv[1]) if sys.argv[1:] else 600, Path(scratch))
