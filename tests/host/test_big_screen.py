"""What is on show, on a clock that only the test moves."""

from arena.league.board import Board
from arena.link import MatchInfo, OnShow
from arena.link.big_screen import DEMO_SECONDS, HURRIED_PODIUM_SECONDS, PODIUM_SECONDS, BigScreen
from arena.link.league import Tournament
from arena.link.party import Party
from tests.support.clock import FakeClock

RUNNING, OVER = Board([], [], over=False), Board([], [], over=True)


class Room:
    """A big screen and its clock. Like the host, it chooses again only when something has changed."""

    def __init__(self):
        self._clock, self.choices = FakeClock(), 0
        self.matches, self.featured, self.tournament = {}, None, Tournament()
        self._big_screen = BigScreen(["pong", "orbit"], self._clock, self.change)
        self.change()

    def wait(self, seconds):
        self._clock.run(seconds + 0.001)

    def change(self, **facts):
        vars(self).update(facts)
        self.shown = self._big_screen.choose(
            list(self.matches.values()), self.featured, self.tournament, Party()
        )
        self.choices += 1

    def match(self, number, phase="playing", **rest):
        self.matches[number] = MatchInfo(number, "pong", "", "", phase, True, [], [], **rest)
        self.change()


def test_the_games_take_turns_while_nothing_is_played():
    room = Room()
    room.wait(DEMO_SECONDS - 1)
    room.change()
    assert room.shown == OnShow(demo="pong")
    room.wait(1)
    assert room.shown == OnShow(demo="orbit")
    room.wait(DEMO_SECONDS)
    assert room.shown == OnShow(demo="pong")


def test_a_match_stays_on_show_until_another_is_featured():
    room = Room()
    room.match(1)
    room.match(2)
    choices = room.choices
    room.wait(10 * DEMO_SECONDS)
    assert (room.shown, room.choices) == (OnShow(1), choices)
    room.change(featured=2)
    assert room.shown == OnShow(2)


def test_a_podium_stays_for_its_seconds_however_often_the_host_changes():
    room = Room()
    room.match(1)
    room.match(1, "finished")
    room.wait(PODIUM_SECONDS - 1)
    room.change()
    assert room.shown == OnShow(1)
    room.wait(1)
    assert room.shown.demo


def test_a_podium_is_hurried_by_the_next_match_which_then_gets_a_whole_one():
    room = Room()
    room.match(1)
    room.match(1, "finished")
    room.match(2, "countdown")
    assert room.shown == OnShow(1)
    room.wait(HURRIED_PODIUM_SECONDS)
    assert room.shown == OnShow(2)
    room.match(2, "finished")
    room.wait(PODIUM_SECONDS - 1)
    assert room.shown == OnShow(2)


def test_a_stopped_match_has_no_podium_and_an_unseen_one_is_not_shown():
    room = Room()
    room.match(1)
    room.match(2, unseen=True)
    room.match(1, "stopped")
    assert room.shown.demo


def test_a_tournament_has_the_big_screen_until_it_is_over():
    room = Room()
    room.match(1)
    room.change(featured=1, tournament=Tournament(board=RUNNING))
    assert room.shown == OnShow(board=True)
    room.match(2)
    room.change(tournament=Tournament(board=RUNNING, match=2))
    assert room.shown == OnShow(2)
    room.match(2, "finished")
    room.change(tournament=Tournament(board=OVER))
    room.wait(HURRIED_PODIUM_SECONDS)
    assert room.shown == OnShow(1)
    room.match(1, "stopped")
    assert room.shown == OnShow(board=True)
