"""A party's screens, each of which keeps the latest of what it is told."""

import json
import re
import threading
from contextlib import suppress

from websockets import ConnectionClosed

from tests.support.host import SECRET, eventually


class Attender:
    def __init__(self, host, **hello):
        self.screen = host.screen(**hello)
        self.latest, self.notices, self.parties = {"Welcome": self.screen.welcome}, [], []
        threading.Thread(target=self._read, daemon=True).start()
        eventually(lambda: "Party" in self.latest)

    def _read(self):
        with suppress(ConnectionClosed):
            for message in map(json.loads, self.screen.socket):
                self.latest[message["type"]] = message
                if message["type"] == "Notice":
                    self.notices.append(message["text"])
                elif message["type"] == "Party":
                    self.parties.append(message)

    def tell(self, kind, **fields):
        self.screen.tell(kind, **fields)
        return self

    @property
    def party(self):
        return self.latest["Party"]

    @property
    def members(self):
        return {each["player"]["name"]: each for each in self.party["members"]}

    @property
    def matches(self):
        return self.latest["Overview"]["matches"]

    def lobby(self, game):
        return next(each for each in self.latest["Overview"]["lobbies"] if each["game"] == game)

    def reaches(self, stage, patience=80):
        """The first news of that stage that it has not yet passed."""

        def first():
            while self.parties:
                if (party := self.parties.pop(0))["stage"] == stage:
                    return party
            return None

        return eventually(first, patience)

    def is_told(self, words):
        eventually(lambda: any(words in notice for notice in self.notices))


def organiser(host):
    return Attender(host, secret=SECRET)


def phone(host, device):
    return Attender(host, code=re.search(r"join code (\w+)", host.log)[1], device=device)
