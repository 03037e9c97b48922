"""Worlds set up by hand."""

from msgspec.structs import replace

from arena.engine.setup import Setup
from arena.games.lander.rules.world import Moon
from arena.games.lander.state import Command
from tests.support.play import setup_for

IDLE = Command()


def moon(level="hop", seats=1, seed="1", **changes):
    """On `hop`, the physics is classic and the ground round the flag is level."""
    setup = setup_for("lander", level, seats, seed)
    return Moon(Setup(replace(setup.level, **changes), setup.settings, seed, seats))


def place(world, seat=0, *, across=0.0, up, vx=0.0, vy=0.0, angle=0.0, spin=0.0):
    """Put a lander's centre somewhere, measured from the flag."""
    craft, (x, y) = world.crafts[seat], world.site.flag
    craft.body.position, craft.body.velocity, craft.body.angle = (x + across, y + up), (vx, vy), angle
    craft.body.angular_velocity = craft.lander.spin = spin
    craft.follow_body()
    return craft.lander


def play(world, ticks=1, command=IDLE):
    """Every seat gives the command. Returns the kinds of event, and stops at the end of the match."""
    world.events = []
    for _ in range(ticks):
        world.step([[command]] * len(world.crafts))
        if world.result:
            break
    return [event.kind for event in world.events]
