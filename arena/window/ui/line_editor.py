"""A line of text with a caret."""

from arena.engine.text import printable


class LineEditor:
    def __init__(self, text: str, limit: int) -> None:
        self.text, self.limit = text, limit
        self.caret = len(text)  # how many characters lie before it
        self.selected = True  # all of it, so that the first thing typed replaces it

    def insert(self, typed: str) -> bool:
        """Returns whether all of it fitted."""
        self._drop_selection()
        typed, room = printable(typed, self.limit + 1, strip=False), max(0, self.limit - len(self.text))
        self.text = self.text[: self.caret] + typed[:room] + self.text[self.caret :]
        self.caret += len(typed[:room])
        return len(typed) <= room

    def erase(self, step: int) -> None:
        """The character before the caret for -1, or after it for 1."""
        self._drop_selection()
        start, end = sorted((self.caret, max(0, self.caret + step)))
        self.text, self.caret = self.text[:start] + self.text[end:], start

    def move(self, step: int) -> None:
        self.move_to(self.caret + step)

    def move_to(self, place: int) -> None:
        self.caret, self.selected = max(0, min(place, len(self.text))), False

    def _drop_selection(self) -> None:
        if self.selected:
            self.text, self.caret, self.selected = "", 0, False
