"""A bot's response times, missed states and message rate."""

from arena.engine.palette import ALARM, GOLD, MIST, WHITE
from arena.link.wording import counted
from arena.link.workshop import BotInfo
from arena.window.ui import Box, Ui, columns
from arena.window.ui.widgets import SUNKEN

HEIGHT = 74
PADDING = 12


def draw_figures(ui: Ui, box: Box, bot: BotInfo) -> None:
    answers, missed, rate = columns(box, 3, 6)
    if bot.median_ms is None or bot.slowest_ms is None:
        _tile(ui, answers, "Answers in", "", "no answer yet")
    else:
        _tile(ui, answers, "Answers in", _duration(bot.median_ms), f"at worst {_duration(bot.slowest_ms)}")
    count = f"{bot.missed:,}" if bot.asked else ""
    _tile(ui, missed, "Missed", count, f"of {counted(bot.asked, 'state')}", GOLD if bot.missed else WHITE)
    if bot.rate_limit is None:
        _tile(ui, rate, "Messages", f"{bot.rate:,.0f} a second", "no limit")
    else:
        colour = ALARM if bot.rate > bot.rate_limit else WHITE
        _tile(ui, rate, "Counted", f"{bot.rate:g} a second", f"limit: {bot.rate_limit:g}", colour)


def _tile(ui: Ui, box: Box, label: str, value: str, note: str, colour: str = WHITE) -> None:
    ui.fill(box, SUNKEN)
    left, room = box.left + PADDING, box.width - 2 * PADDING
    ui.caption(label, (left, box.top + 15))
    ui.name(value or "–", (left, box.top + 37), 20, room, colour if value else MIST)
    ui.text(note, (left, box.top + 59), 12, MIST, width=room)


def _duration(milliseconds: float) -> str:
    if milliseconds >= 1000:
        return f"{milliseconds / 1000:,.1f} s"
    return f"{milliseconds:.1f} ms" if milliseconds < 100 else f"{milliseconds:.0f} ms"
