"""The house bots: one autopilot, flown with three degrees of nerve and care."""

from functools import partial

from arena.engine.guide import Skill
from arena.games.lander.bots.autopilot import Autopilot, Style

STYLES: dict[Skill, Style] = {
    "easy": Style(cruise=2.2, lean=0.45, braking=0.003, sink=0.002, clearance=90, miss=(250, 500)),
    "medium": Style(cruise=4.5, lean=0.7, braking=0.007, sink=0.005, clearance=60, miss=(0, 25)),
    "hard": Style(cruise=8.5, lean=1.15, braking=0.017, sink=0.011, clearance=35, miss=(0, 0)),
}

HOUSE_BOTS = {skill: partial(Autopilot, style) for skill, style in STYLES.items()}
