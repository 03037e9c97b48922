"""A bot's state, in words and colours."""

from arena.engine.palette import ALARM, GOLD, GOOD, MIST, WHITE
from arena.link.workshop import BotInfo, BotState

_STATES: dict[BotState, tuple[str, str]] = {
    "building": ("Building…", GOLD),
    "launched": ("Launched…", GOLD),
    "connected": ("Connected", WHITE),
    "playing": ("Playing", GOOD),
    "gone": ("Gone", ALARM),
}


def name_of(bot: BotInfo) -> str:
    return bot.name or "No name yet"


def state_of(bot: BotInfo) -> tuple[str, str]:
    return _STATES[bot.state]


def story_of(bot: BotInfo) -> tuple[str, str]:
    """What most needs saying about it, in a line."""
    if bot.state == "gone" or bot.fault:
        return bot.error or _ending(bot), ALARM
    if bot.state == "building":
        return "Its build command is running", MIST
    if bot.state == "launched":
        return "Started, and yet to join", MIST
    if bot.problems:
        return f"{bot.problems:,} {'problem' if bot.problems == 1 else 'problems'} so far", GOLD
    return "In a match" if bot.state == "playing" else "Waiting for a match", MIST


def whole_story_of(bot: BotInfo) -> tuple[str, str]:
    story, colour = story_of(bot)
    if bot.state == "gone" and bot.launched and not bot.fault:
        return f"{_ending(bot)}. Save any of its files to start it again.", colour
    if bot.state == "gone" or bot.fault:
        return f"{_ending(bot)}. {bot.error}", colour
    return f"{story}. Below is its last match." if bot.last_match else story, colour


def _ending(bot: BotInfo) -> str:
    reason = f"{bot.fault} in its last match" if bot.fault else bot.why or "its connection closed"
    # A reason that starts with a name or a path keeps its spelling.
    return reason[0].upper() + reason[1:] if reason.startswith(("it ", "its ", "the ")) else reason
