"""The organiser's side of a browser test."""

from itertools import count

from tests.support.host import eventually


class Party:
    def __init__(self, host):
        self.host = host
        self.organiser = host.organiser()
        self.code = self.organiser.next("Overview")["network"]["join_code"]
        self._slots = count()

    @property
    def overview(self):
        screen = self.host.screen()
        overview = screen.next("Overview")
        screen.close()
        return overview

    @property
    def live_matches(self):
        return [match for match in self.overview["matches"] if match["phase"] not in ("finished", "stopped")]

    def lobby(self, game):
        return next(lobby for lobby in self.overview["lobbies"] if lobby["game"] == game)

    def seat(self, game, *names):
        """People who never press a button."""
        for name in names:
            self.organiser.tell("Sit", game=game, slot=next(self._slots), name=name)

    def warm_up(self, game, house_bots=0):
        """Starts the lobby's match, which begins with a warm-up if it has people."""
        for _ in range(house_bots):
            self.organiser.tell("AddHouseBot", game=game, skill="hard")
        self.organiser.tell("Start", game=game)
        return self.organiser.match(game, lambda match: match["phase"] in ("warm-up", "countdown", "playing"))

    def start(self, game, house_bots=0, *, paused=False, pages=()):
        """As far as the countdown. `pages` are those of its guests."""
        match = self.warm_up(game, house_bots)
        if match["phase"] == "warm-up":
            self.get_ready(match)
            for page in pages:
                page.locator("#ready").click()
            match = self.organiser.match(game, lambda match: match["phase"] in ("countdown", "playing"))
        self.organiser.tell("Pause", match=match["id"], paused=paused)
        return match

    def get_ready(self, match):
        for player in match["players"]:
            if player["screen"] == self.organiser.welcome["screen"]:
                self.organiser.tell("SetReady", slot=player["slot"])

    def watch(self, match):
        self.organiser.tell("Watch", matches=[match["id"]])

    def place_of(self, seat, wanted=lambda x, y: True):
        """Where the seat's tag is, in the watched match's next frame of play in which that is as wanted."""

        def place(frame):
            tags = (shape for shape in frame["scene"]["shapes"] if shape["shape"] == "tag")
            return next((tag["x"], tag["y"]) for tag in tags if tag["seat"] == seat)

        return place(self.organiser.next("Frame", lambda frame: frame["tick"] and wanted(*place(frame))))

    def hear(self, sound):
        self.organiser.next("Frame", lambda frame: any(cue["sound"] == sound for cue in frame["cues"]))

    def clear(self):
        """Leaves the host with no match and empty lobbies."""

        def cleared():
            matches = self.live_matches
            players = [player for lobby in self.overview["lobbies"] for player in lobby["players"]]
            for match in matches:
                self.organiser.tell("Stop", match=match["id"])
            for player in players:
                self.organiser.tell("Remove", player=player["id"])
            return not matches and not players

        eventually(cleared)
        self.organiser.close()
