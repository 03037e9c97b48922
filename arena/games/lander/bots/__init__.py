"""The house bots: one autopilot, flown with three degrees of nerve and care."""

from functools import partial

from arena.engine.guide import Skill
from arena.games.lander.bots.autopilot import Autopilot
from arena.games.lander.bots.flight import Style

STYLES: dict[Skill, Style] = {
    "easy": Style(cruise=2.2, lean=0.45, braking=0.003, sink=0.002, clearance=90, miss=(400, 900), thud=4.0),
    "medium": Style(cruise=4.5, lean=0.7, braking=0.007, sink=0.005, clearance=60, miss=(5, 25)),
    "hard": Style(cruise=7.0, lean=1.3, braking=0.018, sink=0.009, clearance=35, miss=(0, 0)),
}
# On levels with stars, whose thrusters allow more. There `easy` keeps close to its best rival's score.
STAR_STYLES: dict[Skill, Style] = {
    "easy": Style(cruise=1.8, lean=1.2, braking=0.016, sink=0.006, clearance=60, miss=(0, 50), dawdle=170),
    "medium": Style(cruise=2.2, lean=1.2, braking=0.016, sink=0.008, clearance=60, miss=(5, 25)),
    "hard": STYLES["hard"],
}

HOUSE_BOTS = {skill: partial(Autopilot, style, STAR_STYLES[skill]) for skill, style in STYLES.items()}
