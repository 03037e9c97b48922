"""Lines out of a byte stream."""

from arena.engine.errors import Refusal
from arena.engine.sketch import SKETCH_START

MAX_LINE_BYTES = 8192


class LineReader:
    def __init__(self) -> None:
        self.unfinished = b""

    def feed(self, data: bytes) -> list[bytes]:
        """The lines that `data` completes, each without its LF or CRLF.

        A drawing may have any length. Of one that is too long to show, only enough is kept to tell so.
        """
        *lines, self.unfinished = (self.unfinished + data).split(b"\n")
        for line in (*lines, self.unfinished):
            if len(line) > MAX_LINE_BYTES and not SKETCH_START.match(line):
                raise Refusal(f"a line is longer than {MAX_LINE_BYTES} bytes")
        self.unfinished = self.unfinished[: 2 * MAX_LINE_BYTES]
        return [line.removesuffix(b"\r") for line in lines]
