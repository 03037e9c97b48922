"""Lines out of a byte stream."""

from arena.engine.errors import Refusal

MAX_LINE_BYTES = 8192


class LineReader:
    def __init__(self) -> None:
        self.unfinished = b""

    def feed(self, data: bytes) -> list[bytes]:
        """The lines that `data` completes, each without its LF or CRLF."""
        *lines, self.unfinished = (self.unfinished + data).split(b"\n")
        if len(self.unfinished) > MAX_LINE_BYTES or any(len(line) > MAX_LINE_BYTES for line in lines):
            raise Refusal(f"a line is longer than {MAX_LINE_BYTES} bytes")
        return [line.removesuffix(b"\r") for line in lines]
