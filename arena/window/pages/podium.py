"""A finished match's podium, and the medals and confetti that a tournament's champion gets too."""

from math import sin
from random import Random

from arena import link
from arena.engine.palette import GOLD, MIST, NIGHT, PANEL, SEATS
from arena.window.paint.colours import mixed
from arena.window.ui import PAGE, Box, Ui, centred, columns, inset, split_x, split_y

MEDALS = (GOLD, "#c9d3f0", "#e09a62")
STEPS = tuple(zip(MEDALS, (264, 216, 176), strict=True))  # each one's colour and height
STAGE = Box(32, 136, 1216, 468)
STEP_WIDTH = 290
ROW_HEIGHT = 64
RISE_SECONDS = 0.6
FLAKES = 70
SHOWER_SECONDS = 9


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
    """The headline, the best three on steps, and a list if there are more. It leaves the foot free."""
    if len(match.podium) > len(STEPS):
        steps, standings = split_x(STAGE, 600, 32)
        _draw_steps(ui, steps, match, rise, reasons=False)
        _draw_standings(ui, standings, match)
    else:
        steps = centred(STEP_WIDTH * len(match.podium), STAGE.height, STAGE)
        _draw_steps(ui, steps, match, rise, reasons=True)
    ui.name(match.headline, (PAGE.centerx, 54), 48, STAGE.width, GOLD, "center")
    about = "  ·  ".join(filter(None, (about, match.remark)))
    ui.text(about, (PAGE.centerx, 104), 17, MIST, anchor="center", width=STAGE.width)


def _draw_steps(ui: Ui, box: Box, match: link.MatchInfo, rise: float, *, reasons: bool) -> None:
    best = match.podium[: len(STEPS)]
    for placing, step in zip([*best[1:2], *best[:1], *best[2:]], columns(box, len(best)), strict=True):
        player = match.players[placing.seat]
        medal, height = STEPS[min(placing.rank, len(STEPS)) - 1]
        block = Box(step.left, box.bottom - height * rise, step.width, height)
        middle, top = block.midtop
        if placing.rank == 1:
            ui.halo((middle, top - 92), 150, mixed(player.colour, NIGHT, 0.3))
            ui.icon("crown", (middle, top - 166), 64, GOLD)
        # The seat's number would read as a place.
        ui.badge(placing.seat, player.colour, (middle, top - 92), 80, numbered=False)
        ui.icon(player.kind, (middle, top - 92), 38, NIGHT)
        ui.name(player.name, (middle, top - 26), 22, block.width, anchor="center")
        ui.surface.set_clip(ui.area(box.inflate(4, 0)))
        ui.fill(block, PANEL, mixed(PANEL, medal, 0.55), 14)
        head, rest = split_y(block, 56, 0)
        ui.fill(head, medal, radius=14)
        ui.text(placing.place, head.center, 32, NIGHT, bold=True, anchor="center")
        score = placing.score_text
        ui.text(score, (middle, rest.top + 32), 34, bold=True, anchor="center", width=block.width - 16)
        for n, line in enumerate(ui.lines(placing.reason, 17, block.width - 28)[:3] if reasons else ()):
            ui.text(line, (middle, rest.top + 66 + 20 * n), 17, MIST, anchor="center")
        ui.surface.set_clip(None)


def _draw_standings(ui: Ui, box: Box, match: link.MatchInfo) -> None:
    podium = match.podium
    box = split_y(box, -min(box.height, len(podium) * ROW_HEIGHT + 30))[1]
    ui.panel(box)
    for n, row in ui.list_rows("standings", inset(box, 16), len(podium), ROW_HEIGHT):
        placing = podium[n]
        player = match.players[placing.seat]
        ui.row(("standings", n), row)
        medal = MEDALS[placing.rank - 1] if placing.rank <= len(STEPS) else MIST
        ui.text(f"{placing.rank}.", (row.left + 28, row.centery), 19, medal, bold=True, anchor="center")
        ui.badge(placing.seat, player.colour, (row.left + 72, row.centery), 32)
        at = row.right - 16, row.centery
        score = ui.text(placing.score_text, at, 23, bold=True, anchor="midright")
        room = score.left - row.left - 112
        ui.name(player.name, (row.left + 100, row.centery - 11), 18, room)
        ui.text(placing.reason, (row.left + 100, row.centery + 13), 14, MIST, width=room)
