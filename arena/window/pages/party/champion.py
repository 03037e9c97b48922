"""The end of a cup."""

from functools import partial
from math import sin

from arena.engine.palette import GOLD, MIST, PANEL, WHITE
from arena.link.party import Member, NextCup, StartCup
from arena.window.devices import Press
from arena.window.pages.celebration import Celebration
from arena.window.pages.league.parts import TROPHY, draw_rank
from arena.window.pages.party.grid import cells
from arena.window.pages.party.people import People
from arena.window.pages.party.view import View
from arena.window.pages.podium import MEDALS, risen
from arena.window.paint.colours import mixed
from arena.window.shell import Shell
from arena.window.ui import FOOTER, PAGE, Box, Ui, columns, split_x

WINNERS = Box(330, 110, 620, 250)
RUNNERS_UP = (Box(40, 130, 250, 240), Box(990, 150, 250, 220))
OTHERS = Box(32, 500, 1216, 132)
MOST_OTHERS = 20


class Champion(View):
    title = "Party champion"
    sound = "fanfare"
    deaf_seconds = 1.5

    def __init__(self, shell: Shell, people: People) -> None:
        super().__init__(shell, people)
        self._celebration = Celebration()

    def handle(self, press: Press) -> bool:
        """Newcomers may join for the next cup. Whoever drums on their keys for joy must not leave by it."""
        if press.slot in self.people.here:
            return press.button in ("b", "c")
        return super().handle(press)

    def draw(self, ui: Ui) -> None:
        party, age = self.party, self.age(ui)
        winners = [member for member in party.members if member.rank == 1]
        others = [member for member in party.members if member.rank != 1]
        ui.backdrop(GOLD)
        self._celebration.draw(ui, WINNERS.center, age, calm=self.shell.preferences.reduced_motion)
        stage = WINNERS.move(0, 80 * (1 - risen(age)))
        for n, box in enumerate(cells(stage, len(winners), (1, 1), 24)):
            _draw_winner(ui, box.move(0, -10 * abs(sin(3 * age + n))), winners[n])
        ui.name(party.headline, (PAGE.centerx, 418), 64, PAGE.width - 64, GOLD, "center")
        feat = "  ·  ".join(filter(None, (*map(_points, winners[:1]), party.tally)))
        ui.text(feat, (PAGE.centerx, 472), 26, WHITE, bold=True, anchor="center")
        medallists = [member for member in others[: len(RUNNERS_UP)] if 0 < member.rank <= len(MEDALS)]
        for member, box in zip(medallists, RUNNERS_UP, strict=False):
            _draw_runner_up(ui, box.move(0, 40 * (1 - risen(age))), member)
        others = others[len(medallists) :][:MOST_OTHERS]
        for member, box in zip(others, cells(OTHERS, len(others), (4.5, 6), 4, 52), strict=True):
            _draw_other(ui, box, member)
        if self.session.organiser:
            back, again = columns(split_x(FOOTER, -640)[1], 2)
            ui.button("gather", back, "Players and rules", partial(self.shell.send, NextCup()), icon="person")
            start = partial(self.shell.send, StartCup(party.rounds, party.voting))
            ui.button("start", again, "Another cup", start, icon="restart", primary=True, size=23)


def _points(member: Member) -> str:
    return "1 point" if member.points == 1 else f"{member.points} points"


def _draw_winner(ui: Ui, box: Box, member: Member) -> None:
    """Without a badge, whose number would read as a place."""
    side = box.height
    ui.art(member.player.face, box.center, side, member.player.colour)
    ui.icon("crown", (box.centerx, box.top - 0.04 * side), 0.46 * side, GOLD)
    ui.art(TROPHY, (box.right, box.bottom - 0.22 * side), 0.5 * side, GOLD)


def _draw_runner_up(ui: Ui, box: Box, member: Member) -> None:
    medal = MEDALS[member.rank - 1]
    ui.fill(box, PANEL, mixed(PANEL, medal, 0.6), 16)
    side = box.height - 104
    ui.art(member.player.face, (box.centerx, box.top + 14 + side / 2), side, member.player.colour)
    ui.name(member.player.name, (box.centerx, box.bottom - 66), 30, box.width - 20, anchor="center")
    words = f"{member.place}  ·  {_points(member)}"
    ui.text(words, (box.centerx, box.bottom - 28), 26, medal, bold=True, anchor="center")


def _draw_other(ui: Ui, box: Box, member: Member) -> None:
    unit, y = box.height, box.centery
    ui.fill(box, PANEL)
    if member.rank:
        draw_rank(ui, member.rank, (box.left + 0.45 * unit, y), 0.76 * unit)
    ui.portrait(member.player, (box.left + 1.3 * unit, y), 0.9 * unit)
    end = ui.text(str(member.points), (box.right - 8, y), unit / 2, MIST, bold=True, anchor="midright").left
    left = box.left + 1.85 * unit
    ui.name(member.player.name, (left, y), unit / 2, end - left - 4)
