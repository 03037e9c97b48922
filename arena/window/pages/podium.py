"""A finished match's podium, and the medals and confetti that a tournament's champion gets too."""

from collections.abc import Sequence
from math import sin
from random import Random
from typing import NamedTuple

from arena import link
from arena.engine.palette import GOLD, MIST, NIGHT, PANEL, SEATS
from arena.window.paint.colours import mixed
from arena.window.ui import PAGE, Box, Ui, centred, columns, inset, split_x, split_y

MEDALS = (GOLD, "#c9d3f0", "#e09a62")
STEPS = tuple(zip(MEDALS, (232, 196, 164), strict=True))  # each one's colour and height
STAGE = Box(32, 136, 1216, 468)
STEP_WIDTH = 290
ROW_HEIGHT = 64
RISE_SECONDS = 0.6
FLAKES = 70
SHOWER_SECONDS = 9


class Finisher(NamedTuple):
    player: link.PlayerInfo
    rank: int
    place: str  # such as "2nd"
    score: str
    reason: str = ""


def finishers_of(match: link.MatchInfo) -> list[Finisher]:
    return [
        Finisher(match.players[each.seat], each.rank, each.place, each.score_text, each.reason)
        for each in match.podium
    ]


def risen(age: float) -> float:
    """From 0 to 1, quickly at first."""
    return 1 - (1 - max(0, min(1, age / RISE_SECONDS))) ** 3


class Confetti:
    def __init__(self, seed: int) -> None:
        random = Random(seed)
        self._flakes = [(random.random(), random.random(), random.choice(SEATS)) for _ in range(FLAKES)]

    def draw(self, ui: Ui, age: float) -> None:
        window = ui.window
        for across, lag, colour in self._flakes if 0 <= age < SHOWER_SECONDS else ():
            phase = age * (3 + 3 * lag) + 40 * across
            x = window.left + window.width * across + 18 * sin(phase / 2)
            y = window.top + window.height * (age * (0.42 - 0.16 * lag) - lag)
            flake = ui.area(Box(x, y, 9, 2 + 8 * abs(sin(phase))))
            ui.surface.fill(mixed(colour, NIGHT, 0.25), flake.clip(ui.surface.get_rect()))


def draw_podium(ui: Ui, match: link.MatchInfo, about: str, rise: float) -> None:
    """A match's headline over its finishers. It leaves the foot of the page free."""
    draw_finishers(ui, STAGE, finishers_of(match), rise)
    ui.name(match.headline, (PAGE.centerx, 54), 48, STAGE.width, GOLD, "center")
    about = "  ·  ".join(filter(None, (about, match.remark)))
    ui.text(about, (PAGE.centerx, 104), 17, MIST, anchor="center", width=STAGE.width)


def draw_finishers(ui: Ui, box: Box, finishers: Sequence[Finisher], rise: float) -> None:
    """The best three on steps, and beside them a list if there are more."""
    if len(finishers) > len(STEPS):
        steps, standings = split_x(box, box.width / 2, 32)
        draw_steps(ui, steps, [each._replace(reason="") for each in finishers], rise)
        _draw_standings(ui, standings, finishers)
    else:
        draw_steps(ui, box, finishers, rise)


def draw_steps(ui: Ui, box: Box, finishers: Sequence[Finisher], rise: float) -> None:
    """The best three, as large as the box allows."""
    best, zoom = finishers[: len(STEPS)], min(1, box.height / STAGE.height)
    box = centred(min(box.width, STEP_WIDTH * zoom * len(best)), box.height, box)
    for finisher, step in zip([*best[1:2], *best[:1], *best[2:]], columns(box, len(best)), strict=True):
        player = finisher.player
        medal, height = STEPS[min(finisher.rank, len(STEPS)) - 1]
        block = Box(step.left, box.bottom - height * zoom * rise, step.width, height * zoom)
        middle, top = block.midtop
        size = min(step.width, (144 if finisher.rank == 1 else 116) * zoom)
        face = middle, top - 52 * zoom - size / 2
        if finisher.rank == 1:
            ui.halo(face, size * 1.3, mixed(player.colour, NIGHT, 0.3))
        ui.portrait(player, face, size)
        if finisher.rank == 1:
            ui.icon("crown", (middle, face[1] - size / 2 - 20 * zoom), 60 * zoom, GOLD)
        ui.name(player.name, (middle, top - 26 * zoom), max(16, 30 * zoom), block.width, anchor="center")
        ui.surface.set_clip(ui.area(box.inflate(4, 0)))
        _draw_block(ui, block, finisher, medal, zoom)
        ui.surface.set_clip(None)


def _draw_block(ui: Ui, box: Box, finisher: Finisher, medal: str, zoom: float) -> None:
    ui.fill(box, PANEL, mixed(PANEL, medal, 0.55), 14 * zoom)
    head, rest = split_y(box, 52 * zoom, 0)
    ui.fill(head, medal, radius=14 * zoom)
    ui.text(finisher.place, head.center, 32 * zoom, NIGHT, bold=True, anchor="center")
    at = box.centerx, rest.top + 28 * zoom
    ui.name(finisher.score, at, max(16, 34 * zoom), box.width - 16, anchor="center")
    room = max(0, int((rest.height - 50 * zoom) / 20))
    for n, line in enumerate(ui.lines(finisher.reason, 17, box.width - 28)[:room]):
        ui.text(line, (box.centerx, rest.top + 50 * zoom + 10 + 20 * n), 17, MIST, anchor="center")


def _draw_standings(ui: Ui, box: Box, finishers: Sequence[Finisher]) -> None:
    box = split_y(box, -min(box.height, len(finishers) * ROW_HEIGHT + 30))[1]
    ui.panel(box)
    for n, row in ui.list_rows("standings", inset(box, 16), len(finishers), ROW_HEIGHT):
        player, rank, _, score, reason = finishers[n]
        ui.row(("standings", n), row)
        medal = MEDALS[rank - 1] if rank <= len(STEPS) else MIST
        ui.text(f"{rank}.", (row.left + 26, row.centery), 19, medal, bold=True, anchor="center")
        ui.portrait(player, (row.left + 74, row.centery), 48)
        end = ui.text(score, (row.right - 16, row.centery), 23, bold=True, anchor="midright").left
        left = row.left + 110
        ui.name(player.name, (left, row.centery - 11 * bool(reason)), 20, end - left - 12)
        ui.text(reason, (left, row.centery + 14), 14, MIST, width=end - left - 12)
