"""Lander: fly across a seeded moonscape, and set down as near the flag as you can."""

from arena.engine.game import Game, Port
from arena.engine.guide import Guide, PageButton
from arena.games.lander.bots import HOUSE_BOTS
from arena.games.lander.briefing import BUTTONS, briefing
from arena.games.lander.coarse import coarse
from arena.games.lander.controls import controls
from arena.games.lander.learning import LEARNING
from arena.games.lander.level import Level, Settings
from arena.games.lander.newcomer import newcomer
from arena.games.lander.protocol.incoming import wire_name
from arena.games.lander.protocol.view import view
from arena.games.lander.rules.world import Moon
from arena.games.lander.scene.action import scene
from arena.games.lander.scene.cues import cue
from arena.games.lander.scene.stage import stage
from arena.games.lander.seeded import plain_seed
from arena.games.lander.state import Command, Snapshot

GAME = Game(
    name="lander",
    guide=Guide(
        title="Lander",
        tagline="Race to the flag, then touch down like a feather",
        accent="#4ade9d",
        buttons=BUTTONS,
        page_buttons=(PageButton(label="Start game", asks="seed", path="/game/$"),),
    ),
    briefing=briefing,
    level_type=Level,
    default_level="classic",
    plain_seed=plain_seed,
    party_levels=("stars", "squall", "rally"),
    mixed_level="rally",
    settings_type=Settings,
    world=Moon,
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
    ports=(Port(4711, "web"),),
    wire_name=wire_name,
    unknown_message=b'{"weather":"calm"}',
    y_up=True,
)
