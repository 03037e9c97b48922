"""Pong, as the Hello World Open played it in 2012."""

from msgspec.structs import replace

from arena.engine.auto_start import FULL, AutoStart
from arena.engine.game import Game, Port
from arena.engine.guide import Guide
from arena.games.pong.bots import Easy, Hard, Medium
from arena.games.pong.briefing import BUTTONS, briefing
from arena.games.pong.controls import controls
from arena.games.pong.learning import LEARNING
from arena.games.pong.level import Level, Settings
from arena.games.pong.newcomer import Newcomer
from arena.games.pong.protocol import LIMIT_SECONDS, MESSAGE_LIMIT, View, view
from arena.games.pong.rules.world import PongWorld
from arena.games.pong.scene.court import ACCENT, stage
from arena.games.pong.scene.cues import cue
from arena.games.pong.scene.play import scene
from arena.games.pong.state import Command, Snapshot

GAME: Game[Level, Settings, Snapshot, Command, View] = Game(
    name="pong",
    guide=Guide(
        title="Pong",
        tagline="Two paddles, one ball, and missiles",
        accent=ACCENT,
        buttons=BUTTONS,
    ),
    briefing=briefing,
    level_type=Level,
    default_level="classic",
    party_levels=("rally", "crossfire", "carnival"),
    mixed_level="exhibition",
    settings_type=Settings,
    world=PongWorld,
    snapshot_type=Snapshot,
    command_type=Command,
    stage=stage,
    scene=scene,
    cue=cue,
    controls=controls,
    newcomer=Newcomer,
    view=view,
    house_bots={"easy": Easy, "medium": Medium, "hard": Hard},
    learning=LEARNING,
    ports=(Port(9090, "tcp"),),
    auto_start=lambda settings, level: AutoStart(unattended=FULL),
    unknown_message=b'{"msgType":"weather","data":"calm"}\n',
    hurried_level=lambda level: replace(level, missiles=replace(level.missiles, every_seconds=1)),
    messages_a_second=MESSAGE_LIMIT / LIMIT_SECONDS,
    one_connection=True,
    mirrored_seats=(1,),
)
