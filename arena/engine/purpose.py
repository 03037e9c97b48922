"""What a match is for, which alone decides whether it counts."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Purpose:
    name: str
    stored: bool = True
    rated: bool = True
    remark: str = ""  # for its results, on screens


CASUAL = Purpose(name="casual")
PRACTICE = Purpose(name="practice", rated=False, remark="Practice: not rated")
EXPERIMENT = Purpose(name="experiment", rated=False)  # of `arena match`
TRIAL = Purpose(name="trial", stored=False, rated=False)  # of `arena check`, or a replay fed to a bot
DEMONSTRATION = Purpose(name="demonstration", stored=False, rated=False)
