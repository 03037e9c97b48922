from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    work: str
    unit: str
    measured: float
    baseline: float | None = None
    against: str = ""  # what the baseline is
    goal: str = ""

    @property
    def ratio(self) -> float | None:
        return self.measured / self.baseline if self.baseline else None


def p99(values: Sequence[float]) -> float:
    return sorted(values)[int(0.99 * len(values))] if values else float("nan")
