"""The warm-up of one match, or of several side by side: the goal, everyone's own keys, and who is ready."""

from collections.abc import Sequence
from math import ceil

from arena import link
from arena.engine.guide import Briefing
from arena.engine.palette import EDGE, GOLD, GOOD, MIST, NIGHT, PANEL, WHITE
from arena.store.preferences import KEYBOARDS
from arena.window.devices import Press, on_same_device
from arena.window.pages.keys import draw_keys
from arena.window.shell import Shell
from arena.window.ui import Box, Ui, centred, columns, inset, rows, split_x, split_y

GOAL_HEIGHT = 62
TIP_HEIGHT = 23
CLOCK_WIDTH = 132
CARD_WIDTH, CARD_HEIGHT = 780, 104
CARDS_IN_A_ROW = 4
ROOMY_CARD = 500  # wide enough for the name to stand beside the portrait
STRIP_HEIGHT = 48
GAP = 8


def warming_up(matches: Sequence[link.MatchInfo]) -> list[link.MatchInfo]:
    return [match for match in matches if match.phase == "warm-up"]


def take_ready(shell: Shell, matches: Sequence[link.MatchInfo], press: Press) -> bool:
    """Enter speaks for everyone at the keyboard, and a gamepad's Start for its own player."""
    if press.action != ("pause" if press.on_gamepad else "confirm"):
        return False
    here = shell.session.people(_people(warming_up(matches)))
    slots = [slot for slot in here if on_same_device(slot, press.slot)]
    for slot in slots:
        shell.send(link.SetReady(slot))
    if slots:
        shell.speaker.play("choose")
    return bool(slots)


def draw_warm_up(ui: Ui, shell: Shell, matches: Sequence[link.MatchInfo], box: Box) -> Box:
    """Draws at the top and the foot of the box, over a backdrop. Returns the room left for the worlds."""
    briefing = next((match.briefing for match in matches if match.briefing), None)
    if not briefing or not warming_up(matches):
        return box
    people = _people(matches)
    here = shell.session.people(people)
    head, room = split_y(box, GOAL_HEIGHT + TIP_HEIGHT * len(briefing.tips) + GAP, 0)
    _draw_goal(ui, head, briefing, shell.session.warm_up_seconds)
    room, strip = split_y(room, -STRIP_HEIGHT, 0)
    _draw_strip(ui, inset(strip, 16, 0), here, [each for each in people if each not in here.values()])
    if not here:
        return room
    down = ceil(len(here) / CARDS_IN_A_ROW)
    across = ceil(len(here) / down)
    room, foot = split_y(room, -(down * (CARD_HEIGHT + GAP) - GAP), GAP)
    foot = centred(min(foot.width - 2 * GAP, across * CARD_WIDTH), foot.height, foot)
    cards = [card for row in rows(foot, down, GAP) for card in columns(row, across, GAP)]
    for (slot, player), card in zip(sorted(here.items()), cards, strict=False):
        _draw_card(ui, card, shell, slot, player, briefing)
    return room


def draw_ready_portrait(ui: Ui, player: link.PlayerInfo, at: tuple[float, float], size: float) -> None:
    """With a tick on it, once the player is ready."""
    ui.portrait(player, at, size)
    if player.ready:
        side = max(18, size * 0.36)
        tick = Box(at[0] + size / 2 - side * 0.75, at[1] - size / 2 - side * 0.1, side, side)
        ui.fill(tick, GOOD, NIGHT, side)
        ui.icon("check", tick.center, side * 0.7, NIGHT)


def _people(matches: Sequence[link.MatchInfo]) -> list[link.PlayerInfo]:
    return [each for match in matches for each in match.players if each.kind == "person" and each.present]


def _draw_goal(ui: Ui, box: Box, briefing: Briefing, seconds: int) -> None:
    width = box.width - 2 * CLOCK_WIDTH
    ui.name(briefing.goal, (box.centerx, box.top + GOAL_HEIGHT / 2 + 2), 38, width, GOLD, "center")
    for n, tip in enumerate(briefing.tips):
        at = box.centerx, box.top + GOAL_HEIGHT + TIP_HEIGHT * (n + 0.5)
        ui.text(tip, at, 18, anchor="center", width=width)
    clock = box.right - CLOCK_WIDTH / 2
    ui.text("WARM-UP", (clock, box.top + 20), 16, MIST, bold=True, anchor="center")
    if seconds:
        ui.text(str(seconds), (clock, box.top + 52), 40, bold=True, anchor="center")


def _draw_strip(ui: Ui, box: Box, here: dict[int, link.PlayerInfo], others: list[link.PlayerInfo]) -> None:
    """How to say that you are ready, and those who play from other screens."""
    waiting = [slot for slot, player in here.items() if not player.ready]
    keys = dict.fromkeys("Enter" if slot < KEYBOARDS else "Start" for slot in sorted(waiting))
    words = f"Try your controls, then press {' or '.join(keys)}" if keys else "Waiting for the others"
    words = words if here else "Try your controls, then press Ready"
    pitch = STRIP_HEIGHT
    width = ui.text_width(words, 20, bold=True) + (16 + pitch * len(others) if others else 0)
    left = ui.text(words, (box.centerx - width / 2, box.centery), 20, bold=True).right + 16
    for n, player in enumerate(others):
        draw_ready_portrait(ui, player, (left + pitch * (n + 0.5), box.centery), pitch - GAP)


def _draw_card(
    ui: Ui, box: Box, shell: Shell, slot: int, player: link.PlayerInfo, briefing: Briefing
) -> None:
    ui.fill(box, PANEL, GOOD if player.ready else EDGE, 14)
    if box.width >= ROOMY_CARD:
        who, keys = split_x(inset(box, 10), 180, 4)
        draw_ready_portrait(ui, player, (who.left + 40, who.centery), 76)
        ui.name(player.name, (who.left + 88, who.centery), 22, who.width - 88, WHITE)
    else:
        who, keys = split_x(inset(box, 6), 84, 4)
        draw_ready_portrait(ui, player, (who.centerx, who.top + 34), 62)
        ui.name(player.name, (who.centerx, who.bottom - 12), 17, who.width, WHITE, "center")
    draw_keys(ui, keys, shell, slot, briefing.buttons, player.colour)
