"""What a screen must know to be more than a watcher."""

import math
import secrets
from collections import defaultdict

from arena.engine.clock import Allowance, Clock
from arena.engine.errors import Refusal
from arena.host.net.addresses import is_loopback
from arena.link import Hello, Role

_UNMISTAKABLE = "ACDEFHJKMNPRTUVWXY34679"
_CODE_LENGTH = 5
_WRONG_TRIES = 5
_SECONDS_A_TRY = 10


class Access:
    def __init__(self, secret: str, clock: Clock) -> None:
        self.join_code = "".join(secrets.choice(_UNMISTAKABLE) for _ in range(_CODE_LENGTH))
        self._secret = secret
        self._tries: dict[str, Allowance] = defaultdict(
            lambda: Allowance(clock, 1 / _SECONDS_A_TRY, _WRONG_TRIES - 1)
        )

    def role(self, hello: Hello, address: str) -> Role:
        if hello.secret and is_loopback(address) and _same(hello.secret, self._secret):
            return "organiser"
        if not hello.code:
            return "watcher"
        tries = self._tries[address]
        if tries.wait:
            raise Refusal(f"Too many wrong codes. Try again in {math.ceil(tries.wait)} seconds.")
        if not _same("".join(hello.code.upper().split()), self.join_code):
            tries.spend()
            raise Refusal("That is not the join code. It is on the host's screen.")
        return "guest"


def _same(given: str, right: str) -> bool:
    return secrets.compare_digest(given.encode(), right.encode())
