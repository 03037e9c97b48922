"""Snapshots rounded to what the eye can see, so that replays stay small."""

from arena.games.lander.state import Lander, Shard, Snapshot, Solids, Thing

# Adding one of these and taking it away again drops a float's low bits, several times faster than round().
_PLACE = 1.5 * 2**46  # leaves 64ths
_RATE = 1.5 * 2**43  # leaves 512ths


def coarse(snapshot: Snapshot) -> Snapshot:
    solids = snapshot.solids and Solids(
        snapshot.solids.pad,
        [_thing(crate) for crate in snapshot.solids.crates],
        [Shard(shard.seat, _thing(shard.thing)) for shard in snapshot.solids.shards],
    )
    return Snapshot(snapshot.tick, [_lander(lander) for lander in snapshot.landers], snapshot.sky, solids)


def _thing(thing: Thing) -> Thing:
    return Thing(thing.x + _PLACE - _PLACE, thing.y + _PLACE - _PLACE, 0.0, 0.0, thing.angle + _RATE - _RATE)


def _lander(lander: Lander) -> Lander:
    return Lander(
        lander.x + _PLACE - _PLACE,
        lander.y + _PLACE - _PLACE,
        lander.vx + _RATE - _RATE,
        lander.vy + _RATE - _RATE,
        lander.angle + _RATE - _RATE,
        lander.fuel + _PLACE - _PLACE,
        0.0,
        lander.engine,
        lander.rotation,
        lander.crashed,
        lander.landed,
        lander.touchdown,
        lander.down_at,
        lander.by_hand,
    )
