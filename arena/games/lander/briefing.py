"""What a player is told of a level."""

from arena.engine.guide import Briefing
from arena.engine.pad import Button
from arena.games.lander.level import Level, Settings
from arena.games.lander.rules.score import BULLSEYE_POINTS, LANDING_POINTS

BUTTONS: dict[Button, str] = {
    "left": "Lean left",
    "right": "Lean right",
    "up": "Full thrust",
    "down": "Level out",
    "a": "Full thrust",
    "b": "Half thrust",
}
AIDED_BUTTONS: dict[Button, str] = {
    "left": "Fly left",
    "right": "Fly right",
    "up": "Climb",
    "down": "Dive",
    "a": "Climb",
}


def briefing(level: Level, settings: Settings) -> Briefing:
    aided, stars = bool(level.aids), bool(level.stars)
    star_points = (
        f"A star scores 1. Landing scores {LANDING_POINTS}, or {BULLSEYE_POINTS} inside the flag's ring."
    )
    tips = {
        "Your lander balances itself. Let go, and it stops and sinks gently.": aided,
        "Lean and fire the engine to travel. Lean back to brake.": not aided,
        "Come down slowly and upright, and let go as you touch the ground.": not aided,
        star_points: stars,
        "One hard knock sets off the crate. Lower it gently.": bool(level.cargo),
        "Nudge rivals off the spot, but a hard ram wrecks you both.": level.bumping,
        "The flag rides a moving pad. Get over it, then let go.": bool(level.ferry) and aided,
        "The flag rides a moving pad. Match its speed.": bool(level.ferry) and not aided,
        "Gusts push you sideways. Lean into them.": bool(level.wind) and not aided,
        "You can land once the stars have gone.": stars and aided,
        "A quick landing in the flag's ring nearly doubles your points.": not stars,
        "Skimming the hills slows you down. Climb over them.": aided and not stars,
    }
    return Briefing(
        goal=_goal(level),
        tips=tuple(tip for tip, applies in tips.items() if applies)[:3],
        buttons=AIDED_BUTTONS if aided else BUTTONS,
    )


def _goal(level: Level) -> str:
    if level.stars:
        return "Catch the most stars, then land at the flag"
    if level.cargo:
        return "Set your crate down nearest the flag, then land"
    return "Race to the flag, and land as near it as you can"
