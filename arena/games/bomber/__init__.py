"""Bomber: a maze of crates, timed bombs and three lives each."""

from arena.engine.auto_start import AutoStart
from arena.engine.game import Game, Port
from arena.engine.guide import Guide
from arena.games.bomber.bots import HOUSE_BOTS
from arena.games.bomber.briefing import BUTTONS, briefing
from arena.games.bomber.controls import controls
from arena.games.bomber.cues import cue
from arena.games.bomber.learning import LEARNING
from arena.games.bomber.level import BomberLevel, BomberSettings, read_bmap
from arena.games.bomber.newcomer import Newcomer
from arena.games.bomber.protocol import view
from arena.games.bomber.rules import BomberWorld
from arena.games.bomber.scene import scene, stage
from arena.games.bomber.state import Command, Snapshot

MAX_MATCHES = 50  # that bots start by themselves

GAME = Game(
    name="bomber",
    guide=Guide(
        title="Bomber",
        tagline="Blast a path. Be the last one standing.",
        accent="#ff8a3d",
        buttons=BUTTONS,
    ),
    briefing=briefing,
    level_type=BomberLevel,
    default_level="duel",
    series_level="shuffle",
    level_formats={".bmap": read_bmap},
    party_levels=("garden", "kickabout", "quarry"),
    mixed_level="melee",
    settings_type=BomberSettings,
    world=BomberWorld,
    snapshot_type=Snapshot,
    command_type=Command,
    stage=stage,
    scene=scene,
    cue=cue,
    controls=controls,
    newcomer=Newcomer,
    view=view,
    house_bots=HOUSE_BOTS,
    learning=LEARNING,
    ports=(Port(6969, "tcp"),),
    auto_start=lambda settings, level: AutoStart(bot_fills=True, after_last_join=10, at_once=MAX_MATCHES),
    unknown_message=b"weather calm\n",
)
