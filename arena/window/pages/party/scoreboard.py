"""The cup's standings. The latest round's points are counted in, and the rows move to their new places."""

from math import ceil

from arena.engine.palette import GOOD, MIST, PANEL, WHITE
from arena.link.party import Member
from arena.window.pages.league.parts import draw_rank
from arena.window.pages.podium import risen
from arena.window.paint.colours import mixed
from arena.window.ui import Box, Ui, centred, columns, rows
from arena.window.ui.widgets import FAINT

COUNT_AT = 0.5  # seconds
MOVE_AT = 1.1
SHAPES = ((5, 1), (12, 2), (21, 3), (32, 4))  # up to how many rows, in how many columns
WIDEST_ROW = 800
TALLEST_ROW = 84


def draw_scoreboard(ui: Ui, box: Box, members: list[Member], age: float) -> None:
    members = members[: SHAPES[-1][0]]
    places = _places(box, len(members)) if members else []
    before = sorted(members, key=lambda member: (member.gained - member.points, member.entrant))
    moved = risen(age - MOVE_AT)
    most = max((member.points for member in members), default=0)
    for member, place in reversed(list(zip(members, places, strict=True))):  # so that risers pass in front
        old = places[before.index(member)]
        row = old.move((place.left - old.left) * moved, (place.top - old.top) * moved)
        points = member.points - member.gained * (1 - risen(age - COUNT_AT))
        _draw_row(ui, row, member, points, points / (most or 1), ranked=age > MOVE_AT)


def _places(box: Box, count: int) -> list[Box]:
    across = next(across for most, across in SHAPES if count <= most)
    down = ceil(count / across)
    box = centred(min(box.width, WIDEST_ROW * across), min(box.height, TALLEST_ROW * down), box)
    return [row for column in columns(box, across, 12) for row in rows(column, down, 4)][:count]


def _draw_row(ui: Ui, row: Box, member: Member, points: float, share: float, *, ranked: bool) -> None:
    player, unit, y = member.player, row.height, row.centery
    left = row.left + 2.1 * unit
    ui.fill(row, mixed(PANEL, player.colour, 0.14 * player.present))
    if share > 0:
        bar = Box(left, row.bottom - 0.13 * unit, (row.right - left - 10) * share, 0.08 * unit)
        ui.surface.fill(player.colour, ui.area(bar))
    if ranked and member.rank:
        draw_rank(ui, member.rank, (row.left + 0.5 * unit, y), 0.76 * unit, earned=member.points > 0)
    ui.portrait(player, (row.left + 1.48 * unit, y), 0.94 * unit)
    ui.text(str(round(points)), (row.right - 0.25 * unit, y), 0.68 * unit, bold=True, anchor="midright")
    end = row.right - 1.5 * unit
    if not player.present:
        end = ui.text(player.note, (end, y), 0.4 * unit, MIST, anchor="midright").left
    elif member.gained:
        end = ui.text(f"+{member.gained}", (end, y), 0.5 * unit, GOOD, bold=True, anchor="midright").left
    ui.name(player.name, (left, y), 0.58 * unit, end - left - 6, WHITE if player.present else FAINT)
