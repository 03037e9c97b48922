"""Short messages that show for a while over any page."""

from collections import deque
from dataclasses import dataclass
from math import inf
from time import perf_counter, strftime

from arena.engine.palette import ALARM, EDGE, MIST, PANEL, WHITE
from arena.engine.text import printable
from arena.window.paint.colours import mixed
from arena.window.ui import Box, Ui, inset
from arena.window.ui.canvas import LINE_SPACING

KEPT = 200
SHOWN = 3
MAX_LENGTH = 600
MAX_LINES = 4
SECONDS = 3.0
SECONDS_A_CHARACTER = 0.04
WIDEST = 620
FOOT = 72
TEXT_SIZE = 15
QUOTED_OUTPUT = "\n    "  # a bot's, which only the inspector has the room for


@dataclass(frozen=True)
class Note:
    text: str
    problem: bool
    clock: str
    until: float

    def draw_icon(self, ui: Ui, at: tuple[float, float]) -> None:
        ui.icon("warning" if self.problem else "info", at, 20, ALARM if self.problem else MIST)


class Notices:
    def __init__(self) -> None:
        self.history: deque[Note] = deque(maxlen=KEPT)  # newest first

    def add(self, text: str, *, problem: bool = True, banner: bool = True) -> None:
        """Without a `banner`, it only joins the history."""
        headline = text.partition(QUOTED_OUTPUT)[0]
        text = printable(" ".join(headline.split()), MAX_LENGTH)
        until = perf_counter() + SECONDS + SECONDS_A_CHARACTER * len(text) if banner else -inf
        if self.history and self.history[0].text == text:
            self.history.popleft()
        self.history.appendleft(Note(text, problem, strftime("%H:%M:%S"), until))

    def draw(self, ui: Ui, standing: str, *, discreet: bool) -> None:
        """`standing` tells of a problem that lasts for as long as it is given.

        When `discreet`, as over a match, only the newest shows, and at the foot of the window.
        """
        notes = [Note(standing, True, "", ui.now)] if standing else []
        notes += [note for note in self.history if note.until > ui.now]
        top = ui.window.top + 14
        for note in notes[: 1 if discreet else SHOWN]:
            lines = ui.lines(note.text, TEXT_SIZE, WIDEST)[:MAX_LINES]
            width = WIDEST if len(lines) > 1 else ui.text_width(note.text, TEXT_SIZE) + 2
            box = Box(0, top, width + 66, len(lines) * TEXT_SIZE * LINE_SPACING + 22)
            box.centerx = ui.clear.centerx
            if discreet:
                box.bottom = min(ui.window.bottom - FOOT, ui.clear.bottom)
            ui.fill(box, mixed(PANEL, ALARM if note.problem else EDGE, 0.2), ALARM if note.problem else MIST)
            note.draw_icon(ui, (box.left + 24, box.centery))
            ui.paragraph(note.text, inset(box, 33, 11).move(14, 0), TEXT_SIZE, WHITE)
            top = box.bottom + 6
