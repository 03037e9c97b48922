"""Orbit: ships circle a sun, and live on the energy that they shoot out of each other."""

from msgspec.structs import replace

from arena.engine.auto_start import FULL, AutoStart
from arena.engine.game import Game, Port
from arena.engine.guide import Guide
from arena.games.orbit.bots import HOUSE_BOTS
from arena.games.orbit.briefing import BUTTONS, briefing
from arena.games.orbit.controls import controls
from arena.games.orbit.cues import cue
from arena.games.orbit.learning import LEARNING
from arena.games.orbit.level import OrbitLevel, OrbitSettings
from arena.games.orbit.newcomer import newcomer
from arena.games.orbit.protocol import PORT, view
from arena.games.orbit.rules import OrbitWorld
from arena.games.orbit.scene import scene
from arena.games.orbit.stage import stage
from arena.games.orbit.state import Command, Snapshot, coarse

GAME = Game(
    name="orbit",
    guide=Guide(
        title="Orbit",
        tagline="Circle the sun and steal their energy",
        accent="#ffd166",
        buttons=BUTTONS,
    ),
    briefing=briefing,
    level_type=OrbitLevel,
    default_level="classic",
    party_levels=("dogfight", "bumpers", "binary"),
    mixed_level="sprint",
    settings_type=OrbitSettings,
    flags={
        "--start-at": "start_at",
        "--tick-interval": "tick_ms",
        "-i": "tick_ms",
        "--rounds": "rounds",
        "--quit-on-finish": "quit_on_finish=true",
        "--headless": "quit_on_finish=true",
    },
    world=OrbitWorld,
    snapshot_type=Snapshot,
    command_type=Command,
    coarse=coarse,
    stage=stage,
    scene=scene,
    cue=cue,
    controls=controls,
    newcomer=newcomer,
    view=view,
    house_bots=HOUSE_BOTS,
    learning=LEARNING,
    ports=(Port(PORT, "tcp"),),
    auto_start=lambda settings, level: AutoStart(players=settings.start_at, unattended=FULL, at_once=1),
    # From rest, a ship falls into the sun.
    hurried_level=lambda level: replace(level, ships=replace(level.ships, speed=0.0)),
    unknown_message=b'{"messagetype":"weather"}\n',
)
