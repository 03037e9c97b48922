"""The end of a match: a podium, and how each score came about."""

from math import sin
from random import Random

from arena import link
from arena.engine.palette import GOLD, MIST, NIGHT, PANEL, SEATS, WHITE
from arena.window.devices import Press
from arena.window.screens.table_screen import TableScreen
from arena.window.shell import Shell
from arena.window.ui import FOOTER, PAGE, Box, Ui, columns, inset, split_x, split_y
from arena.window.ui.canvas import mix

MEDALS = {1: GOLD, 2: "#c9d3f0", 3: "#e09a62"}
STEP_HEIGHTS = {1: 250, 2: 185, 3: 135}
STAGE = Box(32, 140, 1216, 484)
RISE_SECONDS = 0.6
DEAF_SECONDS = 0.8  # a gamepad's buttons were still firing weapons a moment ago
CONFETTI = 70
CONFETTI_SECONDS = 9


def verdict(table: link.TableInfo) -> str:
    winners = [table.players[placing.seat].name for placing in table.podium if placing.rank == 1]
    if len(table.podium) == 1:
        return f"{winners[0]} scores {score_text(table.podium[0].score)}"
    if len(winners) == 1:
        return f"{winners[0]} wins"
    return "A draw" if len(winners) == len(table.podium) else f"{len(winners)} share the win"


def score_text(score: float) -> str:
    return f"{score:,.1f}".removesuffix(".0")


class Results(TableScreen):
    title = "Results"

    def __init__(self, shell: Shell, table: link.TableInfo, now: float, *, dropping_in: bool) -> None:
        self._can_replay = shell.session.organiser and not dropping_in
        super().__init__(shell, table, "again" if self._can_replay else "back", dropping_in=dropping_in)
        self._began = now
        random = Random(table.id)
        self._confetti = [(random.random(), random.random(), random.choice(SEATS)) for _ in range(CONFETTI)]
        shell.speaker.play("fanfare")

    def handle(self, press: Press) -> bool:
        if press.action == "restart" and self._can_replay:
            self.restart()
        return (
            press.action != "fullscreen"
            and self.shell.last_input - self._began < DEAF_SECONDS
            and (press.on_gamepad or press.action not in ("confirm", "back"))
        )

    def draw(self, ui: Ui) -> None:
        self.draw_match(ui)
        ui.dim(0.16)
        calm, age = self.shell.preferences.reduced_motion, ui.now - self._began
        if not calm and age < CONFETTI_SECONDS:
            self._draw_confetti(ui, age)
        table = self.table
        ui.text(verdict(table), (PAGE.centerx, 58), 48, GOLD, bold=True, anchor="center", width=STAGE.width)
        about = f"{self.session.welcome.games[table.game].title}  ·  {table.level}  ·  seed {table.seed}"
        ui.text(about, (PAGE.centerx, 108), 17, MIST, anchor="center", width=STAGE.width)
        podium, standings = split_x(STAGE, 600, 32)
        self._draw_podium(ui, podium, 1 if calm else 1 - (1 - min(1, age / RISE_SECONDS)) ** 3)
        self._draw_standings(ui, standings)
        back, again = columns(split_x(FOOTER, -standings.width)[1], 2)
        ui.button("back", back, "Back" if self.dropping_in else "Back to the lobby", self.close, icon="left")
        if self._can_replay:
            ui.button("again", again, "Play again", self.restart, icon="restart", primary=True, size=20)
        self.hints(ui)

    def _draw_podium(self, ui: Ui, box: Box, risen: float) -> None:
        best = self.table.podium[:3]
        steps = columns(box.inflate(-box.width * (3 - len(best)) / 3, 0), len(best), 10)
        for placing, step in zip([*best[1:2], *best[:1], *best[2:]], steps, strict=True):
            player, medal = self.table.players[placing.seat], MEDALS[min(placing.rank, 3)]
            height = STEP_HEIGHTS[min(placing.rank, 3)]
            block = Box(step.left, box.bottom - height * risen, step.width, height)
            ui.surface.set_clip(ui.area(box))
            ui.fill(block, mix(PANEL, medal, 0.16), mix(PANEL, medal, 0.6), 14)
            ui.text(str(placing.rank), (block.centerx, block.top + 46), 56, medal, bold=True, anchor="center")
            score = score_text(placing.score)
            ui.text(score, (block.centerx, block.top + 100), 22, anchor="center", width=block.width - 16)
            ui.surface.set_clip(None)
            ui.text(
                player.name,
                (block.centerx, block.top - 24),
                21,
                bold=True,
                anchor="center",
                width=block.width,
            )
            ui.badge(placing.seat, player.colour, (block.centerx, block.top - 88), 76)
            if placing.rank == 1:
                ui.icon("crown", (block.centerx, block.top - 160), 64, GOLD)

    def _draw_standings(self, ui: Ui, box: Box) -> None:
        podium = self.table.podium
        box = split_y(box, -min(box.height, len(podium) * 64 + 28))[1]
        ui.panel(box)
        for n, row in ui.list_rows("standings", inset(box, 16), len(podium), 64):
            placing = podium[n]
            player = self.table.players[placing.seat]
            ui.row(("standings", n), row)
            rank = MEDALS.get(placing.rank, MIST)
            ui.text(str(placing.rank), (row.left + 28, row.centery), 21, rank, bold=True, anchor="center")
            ui.badge(placing.seat, player.colour, (row.left + 72, row.centery), 32)
            at = row.right - 16, row.centery
            room = (
                ui.text(score_text(placing.score), at, 23, bold=True, anchor="midright").left - row.left - 112
            )
            ui.text(player.name, (row.left + 100, row.centery - 11), 18, WHITE, bold=True, width=room)
            ui.text(placing.reason, (row.left + 100, row.centery + 13), 14, MIST, width=room)

    def _draw_confetti(self, ui: Ui, age: float) -> None:
        window = ui.window
        for across, lag, colour in self._confetti:
            phase = age * (3 + 3 * lag) + 40 * across
            x = window.left + window.width * across + 18 * sin(phase / 2)
            y = window.top + window.height * (age * (0.42 - 0.16 * lag) - lag)
            ui.surface.fill(
                mix(colour, NIGHT, 0.25),
                ui.area(Box(x, y, 9, 2 + 8 * abs(sin(phase)))).clip(ui.surface.get_rect()),
            )
