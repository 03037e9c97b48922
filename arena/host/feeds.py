"""A channel's frames in each `link.Detail`: how often they go out, and what is left out of them."""

import math

from msgspec.json import encode
from msgspec.structs import replace

from arena.engine.match import AnyMatch
from arena.engine.reception import Peer
from arena.engine.scene import Cue, Scene, Stage
from arena.host.coarse import coarse, coarse_card
from arena.host.net.deflate import deflated
from arena.link import Detail, Frame, Opening
from arena.link.showing import MAX_CUES_A_FRAME, Guest

PHONE_BYTES_A_SECOND = 100_000  # 0.8 Mbit/s, which leaves room for all else that a phone is sent
_PHONE_SECONDS = 1 / 30
_STATUS_SECONDS = 0.25


class Feed:
    """Every frame, whole."""

    def __init__(self) -> None:
        self.screens: dict[Peer, int] = {}  # each watcher's id
        self.due_at = -math.inf

    def introduce(self, watchers: list[Peer], opening: Opening, frame: Frame, match: AnyMatch) -> None:
        for data in (encode(opening), encode(frame)):
            for watcher in watchers:
                watcher.send(data)

    def note(self, cues: list[Cue]) -> None:
        """Of a frame that it skips."""

    def show(self, frame: Frame, match: AnyMatch, now: float) -> None:
        self._send(encode(frame))

    def _send(self, data: bytes) -> None:
        for watcher in self.screens:
            watcher.send_state(data)


class PhoneFeed(Feed):
    """Coarse frames. The larger they are, the more ticks each one glides over."""

    _stage: Stage

    def __init__(self) -> None:
        super().__init__()
        self._cues: list[Cue] = []
        self._size = 0  # of the last frame, compressed

    def introduce(self, watchers: list[Peer], opening: Opening, frame: Frame, match: AnyMatch) -> None:
        self._stage = opening.stage
        if len(watchers) == len(self.screens):
            self._cues = []
        super().introduce(watchers, opening, replace(frame, scene=coarse(frame.scene, self._stage)), match)

    def note(self, cues: list[Cue]) -> None:
        self._cues = (self._cues + cues)[:MAX_CUES_A_FRAME]

    def show(self, frame: Frame, match: AnyMatch, now: float) -> None:
        self.note(frame.cues)
        gap = max(_PHONE_SECONDS, self._size / PHONE_BYTES_A_SECOND)
        seconds = frame.seconds * math.ceil(round(gap / frame.seconds, 2))
        scene = coarse(frame.scene, self._stage)
        data = encode(replace(frame, seconds=seconds, scene=scene, cues=self._cues))
        self._cues, self._size, self.due_at = [], len(deflated(data)), now + seconds - frame.seconds / 2
        self._send(data)


class StatusFeed(Feed):
    """What a controller shows, with the cards of the screen's own people, when it has changed."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: dict[Peer, Frame] = {}  # without their ticks

    def introduce(self, watchers: list[Peer], opening: Opening, frame: Frame, match: AnyMatch) -> None:
        data = encode(replace(opening, stage=Stage(bounds=opening.stage.bounds, sky=opening.stage.sky)))
        for watcher in watchers:
            watcher.send(data)
            self._shown.pop(watcher, None)
        self._tell(watchers, frame, match)

    def show(self, frame: Frame, match: AnyMatch, now: float) -> None:
        self.due_at = now + _STATUS_SECONDS
        self._tell(list(self.screens), frame, match)

    def _tell(self, watchers: list[Peer], frame: Frame, match: AnyMatch) -> None:
        self._shown = {watcher: shown for watcher, shown in self._shown.items() if watcher in self.screens}
        owners = {seat: each.screen for seat, each in enumerate(match.players) if type(each) is Guest}
        scene = frame.scene
        for watcher in watchers:
            own = [
                coarse_card(card) for card in scene.cards if owners.get(card.seat) == self.screens[watcher]
            ]
            status = Scene(shapes=[], cards=own, status=scene.status, banner=scene.banner)
            shown = replace(frame, tick=0, seconds=_STATUS_SECONDS, scene=status, cues=[])
            if shown != self._shown.get(watcher):
                self._shown[watcher] = shown
                watcher.send(encode(replace(shown, tick=frame.tick)))  # no later one may come to replace it


def new_feeds() -> dict[Detail, Feed]:
    """The big screen's comes first, so that it waits for no phone."""
    return {"full": Feed(), "phone": PhoneFeed(), "status": StatusFeed()}
