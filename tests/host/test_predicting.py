"""A flat-out match gives what real time would, on a clock that does not take real time."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.engine.players import HouseBot
from arena.engine.purpose import EXPERIMENT
from arena.engine.request import MatchRequest, Pace, flat_out
from tests.support.socketless import Host

PREDICTING, LOCKSTEP, LIVE = flat_out(3, lockstep=False), flat_out(3, lockstep=True), Pace()
TICK = 0.05


class Bot:
    """Reads one message at a time. `habit(number, line)` gives the seconds before each of its writes."""

    def __init__(self, game, pace, habit, rivals=1, **options):
        self.host = host = Host(game, attended=True, **options)
        self.clock, self.habit, self.free_at, self.read, self.sent_at = host.clock, habit, 0, 0, []
        self.peer = peer = host.connect()
        hello = {"pong": '{"msgType":"requestDuel","data":["a","b"]}', "orbit": "NAME a", "bomber": "join a"}
        peer.say(hello[game])
        peer.send = peer.send_state = self.hear
        host.lobby.remove(peer.bot)
        players = peer.bot, *(HouseBot("medium") for _ in range(rivals))
        game = host.game
        self.live = host.matches.play(
            MatchRequest(game.game, host.lobby.level, game.settings, "3", players, pace, EXPERIMENT)
        )
        self.match = self.live.match

    def hear(self, data):
        self.sent_at.append(self.clock.time)
        for line in data.decode().splitlines():
            self.free_at = max(self.free_at, self.clock.time)
            self.read += any(word in line for word in ("stateupdate", "gameIsOn", "tick "))
            for seconds, text in self.habit(self.read, line):
                self.free_at += seconds
                if text:
                    self.clock.later(self.free_at - self.clock.time, self.say, text)

    def say(self, text):
        if self.peer.bot.match:
            try:
                self.peer.say(text)
            except Exception as refusal:
                self.peer.notes.append(str(refusal))

    def play(self):
        while not self.live.over:
            self.clock.run(0.5)
        return self

    @property
    def in_real_time(self):
        return bool(self.live.answers.given_up)


def gunner(seconds):
    """An Orbit bot whose moves depend on the state's number, so that a late one shows in the hash."""

    def habit(number, line):
        move = "MISSILE" if number % 7 == 0 else Random(number).choice(["LEFT", "RIGHT"])
        return [(seconds(number), move)] if "stateupdate" in line else []

    return habit


def orbit(pace, habit, rounds=2, **options):
    return Bot("orbit", pace, habit, rounds=rounds, **options).play()


@settings(max_examples=10)
@given(st.integers(0, 99), st.integers(1, 60), st.floats(0.06, 2.9))
def test_answers_in_time_and_one_slow_one_give_the_lockstep_game_flat_out(seed, slow_state, slow_seconds):
    dice = Random(seed)
    bot = orbit(PREDICTING, gunner(lambda n: slow_seconds if n == slow_state else dice.uniform(0, 0.02)))
    assert not bot.in_real_time and not bot.peer.notes
    assert bot.match.state_hash == orbit(LOCKSTEP, gunner(lambda _: 0.001)).match.state_hash
    assert max(bot.live.answers.seconds[bot.peer.bot]) == pytest.approx(slow_seconds, abs=0.001)


@pytest.mark.parametrize(
    "seconds", [lambda _: 0.055, lambda _: 0.11, lambda n: 0.2 * (n % 10 == 0), lambda n: 1.0 * (n % 25 == 0)]
)
def test_lateness_that_is_a_habit_is_played_in_real_time_unless_lockstep_is_asked_for(seconds):
    bot = orbit(PREDICTING, gunner(seconds))
    assert bot.live.answers.given_up[bot.peer.bot] <= 50
    assert bot.peer.notes == [
        "it often takes longer than a tick (50 ms) to answer, so it is played in real time"
    ]
    assert bot.sent_at[-3] - bot.sent_at[-13] == pytest.approx(10 * TICK, abs=0.02)
    assert not orbit(LOCKSTEP, gunner(seconds)).in_real_time


def test_a_stalled_host_blames_nobody():
    bot = Bot("orbit", PREDICTING, gunner(lambda _: 0.01), rounds=2)
    while not bot.live.over:
        bot.clock.run(0.105)
        bot.clock.time += 0.7
    assert not bot.in_real_time
    assert max(bot.live.answers.seconds[bot.peer.bot]) <= TICK


def test_an_answer_that_waits_behind_drawings_is_not_late():
    bot = Bot("orbit", PREDICTING, gunner(lambda _: 0.3), rounds=1)
    bot.peer.has_backlog = True
    assert not bot.play().in_real_time


def replies_to_everything(number, line):
    return gunner(lambda _: 0.004)(number, line) or [(0.004, "MINE")]


def says_first(number, line):
    return [(0.001, "SAY hello"), *moves] if (moves := gunner(lambda _: 0.01)(number, line)) else []


@pytest.mark.parametrize("habit", [replies_to_everything, says_first])
def test_extra_lines_do_not_put_a_bot_a_state_behind(habit):
    predicted, live = orbit(PREDICTING, habit), orbit(LIVE, habit)
    assert not predicted.in_real_time
    assert predicted.match.state_hash == live.match.state_hash


def test_a_bot_that_moves_twice_for_a_state_is_played_in_real_time():
    def habit(number, line):
        return [(0.001, "PASS"), *moves] if (moves := gunner(lambda _: 0.001)(number, line)) else []

    predicted = orbit(PREDICTING, habit)
    assert predicted.peer.notes == ["it sends commands between its answers, so it is played in real time"]
    assert predicted.match.state_hash == orbit(LIVE, habit).match.state_hash


@pytest.mark.parametrize("pace", [PREDICTING, LOCKSTEP])
@pytest.mark.parametrize("first_move", ["MINE", ""], ids=["silent when dead", "silent at first"])
def test_a_dead_bot_is_sent_no_more_than_real_time_would(pace, first_move):
    death = []

    def habit(number, line):
        if '"dead"' in line:
            death.append(len(bot.sent_at))
        return [] if death or "stateupdate" not in line else [(0.001, "MINE" if number > 1 else first_move)]

    bot = Bot("orbit", pace, habit, rivals=3, rounds=1)
    after = bot.play().sent_at[death[0] :]
    assert len(after) > 20 and after[-1] - after[0] > 0.95 * TICK * (len(after) - 2)


def steer(seconds=0.001):
    return seconds, json.dumps({"msgType": "changeDir", "data": 0})


@pytest.mark.parametrize("first", [1, 2], ids=["chatty", "late chatty"])
@pytest.mark.parametrize(("pace", "is_kicked"), [(LIVE, True), (PREDICTING, True), (LOCKSTEP, False)])
def test_the_message_limit_holds_unless_lockstep_is_asked_for(first, pace, is_kicked):
    bot = Bot("pong", pace, lambda n, line: [steer()] * ("gameIsOn" in line and n >= first)).play()
    assert bool(bot.match.forfeits) == is_kicked
    if is_kicked:
        assert bot.match.ticks == pytest.approx(75 + 3 * first, abs=3)
        assert bot.match.result[0].reason == "Forfeit: it sent 26 messages in 2 s, and the limit is 20"


@given(st.sampled_from([0.25, 0.5, 1]), st.floats(0, 1.2), st.floats(0, 4), st.integers(0, 3))
def test_a_bot_that_keeps_to_the_limit_by_the_clock_is_never_over_it(speed, before, stall, ticks_first):
    bot = Bot("pong", Pace(speed), lambda *_: [])
    clock, sent = bot.clock, 0

    def catch_up():
        nonlocal sent
        while sent < (clock.time - 1000) / 0.105:
            sent += 1
            bot.say(steer()[1])

    while not bot.live.over:
        if stall and clock.time > 1000 + before:
            clock.time, stall = clock.time + stall, 0
            for _ in range(ticks_first):  # before the host looks for input again
                bot.live._advance()
            catch_up()
        clock.run(0.01)
        catch_up()
    assert not bot.match.forfeits and not bot.peer.notes


@pytest.mark.parametrize("speed", [0.5, 1, 4])
def test_a_burst_is_over_the_limit_at_any_speed(speed):
    bot = Bot("pong", Pace(speed), lambda n, line: [steer(0)] * 26 * (n == 25)).play()
    assert bot.match.forfeits


@pytest.mark.parametrize(("ticks", "is_advised"), [(400, False), (505, True)])
def test_a_pong_bot_that_goes_at_its_first_missile_message_is_pointed_to_qualifier(ticks, is_advised):
    bot = Bot("pong", LIVE, lambda *_: [])
    while bot.match.ticks < ticks:
        bot.match.world.ball.place(320, 30)
        bot.clock.run(0.02)
    bot.peer.close()
    assert any("qualifier" in note for note in bot.peer.notes) == is_advised


def test_a_slow_bomber_bots_late_answers_count_and_bring_no_complaint():
    bot = Bot("bomber", PREDICTING, lambda _, line: [(0.04, f"done {line[5:]}")] * line.startswith("tick"))
    bot.clock.run(10)
    assert len(bot.peer.notes) == 1 and bot.in_real_time
    assert bot.peer.bot.answered == pytest.approx(10 / 0.04, abs=5)


def test_settings_that_wait_for_a_slow_bot_live_do_so_flat_out_too():
    def habit(_, line):
        return [(0.1, f"done {line[5:]}")] * line.startswith("tick")

    bot = Bot("bomber", PREDICTING, habit, waitTickDone="true")
    bot.clock.run(5)
    assert (bot.in_real_time, bot.match.ticks) == (False, pytest.approx(50, abs=1))
