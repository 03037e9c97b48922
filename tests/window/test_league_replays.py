"""Leaderboards and replays in the window, against a real host."""

import json
from math import inf, nan
from time import perf_counter

import msgspec
import pygame
import pytest

from arena.league.recorder import Recorder
from arena.league.replay import MAX_STATE_BYTES, Replay
from arena.league.replay_file import FIRST_LINE, frames, pack, raw, unpack
from arena.link.league import REPLAYS_A_PAGE, ReplayInfo, Replays
from arena.window.paint import Picture
from tests.support.desktop import Desktop, needs_desktop
from tests.support.host import ARENA, free_offset, serving
from tests.support.play import house_match
from tests.window.driver import borrowed


@pytest.fixture(scope="module")
def fast_host(tmp_path_factory):
    yield from serving(tmp_path_factory.mktemp("replays"), "--speed", "1000", "--seed", "1")


@pytest.fixture
def window(fast_host, open_window):
    driver = open_window(borrowed(fast_host))
    driver.wait_for("Menu")
    return driver


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    match = house_match("orbit", "easy", "hard", rounds=2)
    recorder = Recorder(match, tmp_path_factory.mktemp("sample"))
    match.play_out()
    assert recorder.finish().result()
    return recorder.path


def drop(window, path):
    window.post(pygame.DROPFILE, file=str(path))


def opened(window):
    return window.until(lambda: getattr(window.page, "replay", None))


def with_state(sample, path, change):
    """A copy in which the third tick's state is changed."""
    with sample.open("rb") as file:
        blocks = [unpack(frame) for frame in frames(file)]
    tick = blocks[1].ticks[2]
    tick.state = raw(change(msgspec.msgpack.decode(tick.state)))
    path.write_bytes(FIRST_LINE + b"".join(map(pack, blocks)))
    return path


def every_float(new):
    def change(value):
        if isinstance(value, dict):
            return {key: change(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(change, value))
        return new if isinstance(value, float) else value

    return change


def test_a_match_has_an_instant_replay_a_rating_and_an_export(window, fast_host):
    window.click("pong")
    window.wait_for_seats("pong", "Player 1", "Pip")
    window.click("start")
    window.skip_warm_up()
    window.wait_for("Results")
    window.click("instant replay")
    replay = opened(window)
    window.until(lambda: window.page.tick > 1)
    assert replay.ticks - window.page.tick <= 6 / replay.tick_seconds
    window.wait_for("Results")
    window.keys("escape", "escape")
    window.choose_by_keys("Leaderboards")
    board = window.until(lambda: (board := window.page.board) and board.history and board)
    assert [rating.name for rating in board.ratings] == ["house:easy", "Player 1"]
    window.steer(("ratings", 1), window.keys)
    window.until(lambda: window.page.board.contestant == board.ratings[1].contestant)
    assert [played.rank for played in window.page.board.history] == [2]
    window.choose_by_keys(("history", 0))
    assert opened(window) == replay
    window.keys("escape")
    asked = perf_counter()
    window.choose_by_keys("csv", "json")
    window.until(lambda: window.notices.count("The results are in") == 2)
    assert window.shell.notices.history[0].until > asked, "it was never on the screen"
    table, document = sorted((fast_host.folder / "data" / "exports").iterdir(), key=lambda path: path.suffix)
    assert "Player 1" in table.read_text(encoding="utf-8")
    assert len(json.loads(document.read_text(encoding="utf-8"))["matches"]) == 1


def test_a_dropped_replay_scrubs_steps_and_jumps_between_marks(window, sample, monkeypatch):
    shown, show = [], Picture.show
    monkeypatch.setattr(
        Picture, "show", lambda self, frame, now: (shown.append(frame), show(self, frame, now))
    )

    def wait_for_tick(tick):
        window.until(lambda: shown and (shown[-1].channel, shown[-1].tick) == ("replay", tick))

    drop(window, sample)
    replay = opened(window)
    window.keys("space")
    window.click("timeline", across=0.01)
    wait_for_tick(1)
    window.click("step", "step", "step", "step back")
    wait_for_tick(3)
    first, second, *_ = dict.fromkeys(mark.tick for mark in replay.marks)
    window.keys("page down", "page down")
    wait_for_tick(second)
    window.click("previous mark")
    wait_for_tick(first)
    window.click("timeline")
    assert window.page.tick == pytest.approx(replay.ticks / 2, rel=0.02)
    window.click(*["speed right"] * 4, "play")
    wait_for_tick(Replay(sample).ticks)
    assert shown[-1].seconds < replay.tick_seconds


def test_a_leap_along_the_timeline_starts_a_clean_picture_and_a_step_does_not(window, sample, monkeypatch):
    pictures, show = {}, Picture.show
    monkeypatch.setattr(
        Picture,
        "show",
        lambda self, frame, now: (pictures.update({frame.tick: self}), show(self, frame, now)),
    )

    def picture_after(key, **where):
        window.click(key, **where)
        pictures.clear()
        return window.until(lambda: pictures.get(window.page.tick))

    drop(window, sample)
    opened(window)
    window.keys("space")
    late = picture_after("timeline", across=0.8)
    assert picture_after("step") is picture_after("step back") is late
    assert picture_after("timeline", across=0.2) is not late


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (every_float(nan), "cannot be played"),
        (every_float(inf), "cannot be played"),
        (every_float(1e30), "absurd size or position"),
        (lambda _: bytes(MAX_STATE_BYTES), "absurdly large"),
    ],
)
def test_an_absurd_state_stops_a_replay_with_the_reason_and_the_rest_still_plays(
    window, sample, tmp_path, change, complaint
):
    drop(window, with_state(sample, tmp_path / "absurd.arena", change))
    window.until(lambda: complaint in window.notices and window.page.paused)
    window.keys("right", "space")
    tick = window.page.tick
    window.until(lambda: window.page.tick > tick)
    assert window.shell.session.online


def test_a_fault_in_drawing_a_replay_pauses_it_and_says_so(window, sample, monkeypatch):
    drop(window, sample)
    opened(window)
    monkeypatch.setattr(Picture, "draw", lambda *_: 1 / 0)
    window.until(lambda: "cannot be drawn" in window.notices)
    assert window.page.paused


def test_a_file_that_is_no_replay_is_refused_by_name(window, tmp_path):
    (tmp_path / "holiday.jpg").write_bytes(b"not a replay")
    drop(window, tmp_path / "holiday.jpg")
    window.until(lambda: "holiday.jpg cannot be played" in window.notices)
    window.wait_for("Menu")


def test_the_browser_turns_pages_and_deletes_only_after_asking(window, fast_host, sample):
    folder = fast_host.folder / "data" / "replays"
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{n:03}-orbit.arena" for n in range(REPLAYS_A_PAGE + 1)]
    for path in paths[1:]:
        path.write_bytes(sample.read_bytes())
    paths[0].write_bytes(b"damaged")
    window.choose_by_pad("Replays", "tab orbit")
    browser = window.page
    window.until(lambda: browser.listing and browser.listing.count == len(paths))
    assert browser.listing.size == sum(path.stat().st_size for path in folder.iterdir())
    window.click("next page")
    window.until(lambda: browser.listing.skip)
    window.choose_by_pad(("replays", 0, "delete"))
    window.pad("a")
    window.choose_by_pad(("replays", 0, "delete"))
    assert paths[0].exists()
    window.choose_by_pad(("options", 1))
    window.until(lambda: not browser.listing.skip)
    assert [path.exists() for path in paths] == [False] + [True] * REPLAYS_A_PAGE
    window.choose_by_pad(("replays", 0))
    assert opened(window).game == "orbit"


def test_a_late_listing_takes_neither_the_focus_nor_another_tabs_place(window, monkeypatch):
    monkeypatch.setattr(window.shell, "send", lambda order: None)
    window.choose_by_pad("Replays", "tab orbit")
    browser, one = window.page, [ReplayInfo("x.arena", "orbit", "Classic", ["a"], 0, 1)]
    asked_last, asked_first = Replays("orbit", one, 0, 1, 1, ""), Replays("", one * 2, 0, 2, 2, "")
    browser.hear(asked_last)
    browser.hear(asked_first)
    assert (browser.listing, browser.focus.id) == (asked_last, "tab orbit")


@needs_desktop
def test_arena_replay_opens_the_file_in_the_real_window(sample, tmp_path):
    options = "--port-offset", str(free_offset()), "--data-dir", str(tmp_path)
    with Desktop(1024, 600) as desktop:
        desktop.launch([*ARENA, "replay", sample.name, *options], cwd=sample.parent)
        desktop.wait_for("Replay")
        desktop.press("Escape")
        desktop.wait_for("Menu")
