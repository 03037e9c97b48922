"""What the protocol tells one seat. A status is this as JSON, and a house bot gets no more."""

from msgspec import Struct

from arena.games.lander.level import Level, Setup
from arena.games.lander.site import Site, site_in
from arena.games.lander.state import Lander, Snapshot, Star, StarrySky, Thing


class View(Struct, frozen=True):
    # From the level message
    level: Level
    site: Site
    # From the status
    tick: int
    lander: Lander
    wind: float | None = None
    pad: Thing | None = None
    cargo: Thing | None = None
    others: list[Lander] | None = None
    stars: list[Star] | None = None
    lead: int | None = None  # in stars, over the best rival


def view(setup: Setup, snapshot: Snapshot, seat: int) -> View:
    level, landers, solids = setup.level, snapshot.landers, snapshot.solids
    return View(
        level,
        site_in(setup),
        snapshot.tick,
        landers[seat],
        snapshot.wind if level.wind else None,
        solids.pad if solids else None,
        solids.crates[seat] if solids and solids.crates else None,
        landers[:seat] + landers[seat + 1 :] if level.bumping else None,
        snapshot.stars if level.stars else None,
        _lead(snapshot.sky.caught, seat) if isinstance(snapshot.sky, StarrySky) else None,
    )


def _lead(caught: list[int], seat: int) -> int:
    return caught[seat] - max(caught[:seat] + caught[seat + 1 :], default=0)
