"""Boids: brains steer flocks over HTTP, in the boiding workshop's protocol."""

from arena.engine.auto_start import AutoStart
from arena.engine.game import Game, Port
from arena.engine.guide import Guide, PageButton
from arena.games.boids.bots import Easy, Hard, Medium
from arena.games.boids.briefing import BUTTONS, briefing
from arena.games.boids.colours import colour_of
from arena.games.boids.controls import controls
from arena.games.boids.learning import LEARNING
from arena.games.boids.level import Level, Settings
from arena.games.boids.newcomer import Newcomer
from arena.games.boids.protocol.view import view
from arena.games.boids.rules import BoidsWorld
from arena.games.boids.scene import cue, scene, stage
from arena.games.boids.state import Command, Snapshot, coarse

REGISTER_PORT = 2643
VIEWER_PORT = 3435

GAME = Game(
    name="boids",
    guide=Guide(
        title="Boids",
        tagline="Lead a flock to the feast",
        accent="#c78bff",
        buttons=BUTTONS,
        page_buttons=(
            PageButton(label="Spawn", asks="player", port=VIEWER_PORT, message='{"Spawn": {"team": $}}'),
        ),
    ),
    briefing=briefing,
    level_type=Level,
    default_level="forage",
    party_levels=("meadow", "canyon", "falconry"),
    mixed_level="commons",
    settings_type=Settings,
    world=BoidsWorld,
    snapshot_type=Snapshot,
    command_type=Command,
    coarse=coarse,
    weaves_replays=True,
    stage=stage,
    scene=scene,
    cue=cue,
    colour_of=colour_of,
    controls=controls,
    newcomer=Newcomer,
    view=view,
    house_bots={"easy": Easy, "medium": Medium, "hard": Hard},
    learning=LEARNING,
    ports=(Port(REGISTER_PORT, "web"), Port(VIEWER_PORT, "web")),
    auto_start=lambda settings, level: (
        AutoStart(after_second_join=2, alone=10) if settings.level and not level.endless else AutoStart()
    ),
)
