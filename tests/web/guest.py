import json
from collections import defaultdict

from tests.support.host import eventually
from tests.web.tabs import LAPTOP, address, expect_channel, take_seat

KEEP_SOCKETS = """
  window.sockets = [];
  window.WebSocket = class extends WebSocket {
    constructor(url) { super(url); sockets.push(this); }
  };"""


class Guest:
    """A browser in the first seat of a Bomber lobby, with a rival who stands still."""

    def __init__(self, party, tabs, device=LAPTOP):
        self.party = party
        self.page = tabs.blank(device)
        self.sent = []
        self.page.add_init_script(KEEP_SOCKETS)
        self.page.on("websocket", lambda socket: socket.on("framesent", self._note))
        self.page.goto(address(party.host, f"/?code={party.code}"))
        take_seat(self.page, "Ann", "bomber")
        party.seat("bomber", "Bo")

    def start(self):
        self.match = self.party.start("bomber", pages=[self.page])
        self.party.watch(self.match)
        expect_channel(self.page, f"match:{self.match['id']}")
        self.x, _ = self.party.place_of(0)

    def expect_held(self, *buttons):
        eventually(lambda: self.last("Hold")["buttons"] == sorted(buttons))

    def expect_to_walk_right(self):
        self.party.place_of(0, lambda x, y: x > self.x + 0.5)

    def all_of(self, kind):
        self.page.title()  # Playwright hands over events only during a call
        return [message for message in self.sent if message["type"] == kind]

    def last(self, kind):
        return (self.all_of(kind) or [defaultdict(list)])[-1]

    def _note(self, text):
        self.sent.append(json.loads(text))
