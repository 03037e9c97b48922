"""What brains and viewers call the boids of a flock."""

from functools import cache, lru_cache

from arena.games.boids.level import MAX_FLOCK, MAX_TEAMS

# Their lengths share no factor, so that both words change from boid to boid and every pair comes up.
_MOODS = (
    "bold", "calm", "deft", "eager", "fair", "glad", "hasty", "idle", "jolly", "keen", "lucky", "merry",
    "neat", "odd", "proud", "quick", "rosy", "shy", "tidy", "vivid", "wise", "young", "zesty", "brisk",
    "coy", "dizzy", "fond", "giddy", "hardy", "sly", "spry",
)  # fmt: skip
_BIRDS = (
    "wren", "lark", "finch", "swift", "robin", "tern", "dove", "crow", "jay", "kite", "owl", "rook", "gull",
    "heron", "ibis", "pipit", "quail", "raven", "snipe", "stork", "swan", "teal", "crane", "egret", "grebe",
    "coot", "loon", "myna", "rail", "serin", "skua", "twite", "vireo",
)  # fmt: skip


def nickname(number: int) -> str:
    name = f"{_MOODS[number % len(_MOODS)]}-{_BIRDS[number % len(_BIRDS)]}"
    generation = number // (len(_MOODS) * len(_BIRDS))
    return f"{name}-{generation + 1}" if generation else name


@cache
def numbers_by_nickname() -> dict[str, int]:
    return {nickname(number): number for number in range(MAX_FLOCK)}


@lru_cache(maxsize=2 * MAX_TEAMS)
def nicknames(packed_numbers: bytes) -> list[str]:
    names = list(numbers_by_nickname())
    return [names[number] for number in memoryview(packed_numbers).cast("H")]
