"""What a player is told of a level."""

from arena.engine.guide import Briefing
from arena.engine.pad import Button
from arena.games.orbit.level import OrbitLevel, OrbitSettings

BUTTONS: dict[Button, str] = {
    "left": "Turn left",
    "right": "Turn right",
    "up": "Thrust",
    "a": "Missile",
    "b": "Mine",
    "c": "Seeker",
}


def briefing(level: OrbitLevel, settings: OrbitSettings) -> Briefing:
    ships, pickups = level.ships, level.pickups
    cell = pickups.energy if pickups and (pickups.count or level.rocks) else 0
    tips = {
        "Hold Missile and point near a rival: your ship fine-tunes the aim.": level.aids,
        f"Meet a rival nose first to steal {ships.ram} energy. That counts as a hit.": bool(ships.ram),
        "Rocks stop missiles and dent ships. Shoot them to pieces.": bool(level.rocks),
        f"Each gold cell gives {cell} energy.": bool(cell),
        "A sun's pull bends every orbit and shot that passes near it.": bool(level.suns.pull),
        f"A hit steals {ships.steal} energy. With none left, you are out for the round.": True,
        "Your ship swerves round the sun by itself.": level.aids and bool(ships.thrust),
        "Keep out of the sun, and aim ahead of your target.": not level.aids,
        "Seekers chase the nearest rival, and mines lie in wait.": True,
    }
    return Briefing(
        goal=_goal(level, settings),
        tips=tuple(tip for tip, applies in tips.items() if applies)[:3],
        buttons={button: does for button, does in BUTTONS.items() if button != "up" or ships.thrust},
    )


def _goal(level: OrbitLevel, settings: OrbitSettings) -> str:
    if level.round_ticks:
        seconds = level.round_ticks * settings.tick_seconds
        return f"Survive, and score the most hits in each {seconds:.0f} s round"
    return "Be the last ship flying in each round"
