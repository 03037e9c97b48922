import struct
from contextlib import suppress
from io import BytesIO

import msgspec
import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from arena.engine.errors import Refusal
from arena.games import NAMES
from arena.league import replay as replay_module
from arena.league.recorder import Recorder
from arena.league.replay import Replay
from arena.league.replay_file import (
    FIRST_LINE,
    MAX_BLOCK_BYTES,
    Reel,
    Tick,
    WovenReel,
    frames,
    pack,
    raw,
    unpack,
)
from tests.support.folders import arena, orbit_bot
from tests.support.play import house_match


def recorded(match, folder):
    recorder = Recorder(match, folder)
    match.play_out()
    assert recorder.finish().result()
    return recorder.path


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return recorded(house_match("orbit", "easy", "medium", rounds=1), tmp_path_factory.mktemp("replays"))


def saved(tmp_path, data):
    (tmp_path / "x.arena").write_bytes(data)
    return tmp_path / "x.arena"


def edited(sample, tmp_path, edit):
    with sample.open("rb") as file:
        blocks = [unpack(frame) for frame in frames(file)]
    edit(blocks)
    return saved(tmp_path, FIRST_LINE + b"".join(map(pack, blocks)))


@pytest.mark.parametrize(
    ("game", "seats"), [*((game, 2) for game in NAMES), ("orbit", 4), ("boids", 4), ("lander", 4)]
)
def test_an_ordinary_match_costs_under_two_megabytes_a_minute(game, seats, tmp_path):
    match = house_match(game, *["medium"] * seats)
    size = recorded(match, tmp_path).stat().st_size
    assert size / (match.ticks * match.setup.settings.tick_seconds / 60) < 2e6


@given(st.lists(st.binary(max_size=300), min_size=1, max_size=20))
def test_a_woven_reel_gives_back_states_of_any_lengths(states):
    reel = Reel([Tick(raw(number), raw(state), raw([])) for number, state in enumerate(states)])
    [frame] = frames(BytesIO(FIRST_LINE + pack(WovenReel.of(reel))))
    assert unpack(frame) == reel


@pytest.mark.parametrize(("length", "changes"), [(1, b""), (1, b"odd"), (-1, b"even"), (1 << 62, b"even")])
def test_a_woven_reel_that_does_not_add_up_is_refused(sample, tmp_path, length, changes):
    def swap(blocks):
        blocks[1] = WovenReel([(tick.turn, length, tick.events) for tick in blocks[1].ticks[:2]], changes)

    with pytest.raises(Refusal, match="damaged"):
        Replay(edited(sample, tmp_path, swap))


@given(st.floats(0.5, 0.999), st.sampled_from([0, 4096]))
def test_a_file_cut_anywhere_plays_up_to_the_cut(sample, tmp_path, share, zeros):
    data = sample.read_bytes()
    cut = Replay(saved(tmp_path, data[: int(len(data) * share)] + bytes(zeros)))
    assert cut.ending is None and cut.ticks > 0
    assert cut.state(cut.ticks) == Replay(sample).state(cut.ticks)


@given(st.data())
def test_a_flipped_byte_is_refused_or_harmless(sample, tmp_path, data):
    damaged = bytearray(sample.read_bytes())
    damaged[data.draw(st.integers(0, len(damaged) - 1))] ^= data.draw(st.integers(1, 255))
    with suppress(Refusal):
        replay = Replay(saved(tmp_path, damaged))
        assert replay.ticks == Replay(sample).ticks and replay.first_difference() is None


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not an Arena replay"),
        (b"PK\3\4" * 9, "not an Arena replay"),
        (b"Arena replay 2\n", "from a newer Arena"),
        (FIRST_LINE, "before its first tick"),
    ],
)
def test_what_is_no_replay_is_refused_by_cause(tmp_path, data, message):
    with pytest.raises(Refusal, match=f"x.arena cannot be played: .*{message}"):
        Replay(saved(tmp_path, data))


def test_an_oversized_replay_is_refused_unread(sample, tmp_path, monkeypatch):
    bomb = zstandard.compress(bytes(MAX_BLOCK_BYTES + 1))
    with pytest.raises(Refusal, match="unpacks to more than 64 MiB"):
        Replay(saved(tmp_path, sample.read_bytes() + struct.pack("<ii", len(bomb), ~len(bomb)) + bomb))
    monkeypatch.setattr(replay_module, "MAX_FILE_BYTES", 100)
    with pytest.raises(Refusal, match="larger than"):
        Replay(sample)


def test_a_flood_of_events_is_refused_undecoded(sample, tmp_path):
    def flood(blocks):
        blocks[1].ticks[0].events = raw([[""]] * 100_000)

    with pytest.raises(Refusal, match="tick 1 is absurdly large"):
        Replay(edited(sample, tmp_path, flood))


def test_verify_names_the_first_tick_that_differs(sample, tmp_path):
    def change_a_command(blocks):
        blocks[1].ticks[6].turn = raw([[["MINE"], ["MINE"]], []])

    path = edited(sample, tmp_path, change_a_command)
    assert "differs from the rules at tick 7 " in arena(tmp_path, "replay", path, "--verify", code=1).stdout


def test_verify_sees_a_doctored_result(sample, tmp_path):
    replay = Replay(edited(sample, tmp_path, lambda blocks: blocks[-1].result.reverse()))
    assert replay.first_difference() == replay.ticks


def test_a_level_in_a_replay_is_checked_like_any_other(sample, tmp_path):
    def spoil_the_level(blocks):
        blocks[0].level = raw(msgspec.msgpack.decode(blocks[0].level) | {"title": ""})

    with pytest.raises(Refusal, match="damaged"):
        Replay(edited(sample, tmp_path, spoil_the_level))


def test_feeding_sends_a_bot_the_very_lines_that_its_seat_got(tmp_path):
    keep = "open('states.log', 'a').write(line)\n"
    first = orbit_bot(tmp_path, "first", keep + "move = 'MISSILE' if states % 7 == 0 else 'RIGHT'")
    second = orbit_bot(tmp_path, "second", keep + "move = 'MINE'; print('state', states)")
    arena(tmp_path, "match", "orbit", "house:easy", first, "--set", "orbit.rounds=2", "--deadline", 30)
    (replay,) = (tmp_path / "data" / "replays").iterdir()
    done = arena(tmp_path, "replay", replay, "--feed", second, "--seat", "first", "--deadline", 30)
    assert (second / "states.log").read_text() == (first / "states.log").read_text()
    assert "state 1\n" in done.stderr


def test_the_host_plays_a_replay_from_its_states_and_seeks(sample, serve, tmp_path):
    def forget_the_commands(blocks):
        for tick in (tick for reel in blocks[1:-1] for tick in reel.ticks):
            tick.turn = raw(None)
        blocks[2].ticks[0].state = raw("nonsense")

    organiser = serve().organiser()
    organiser.tell("OpenReplay", path=str(edited(sample, tmp_path, forget_the_commands)))
    opened = organiser.next("ReplayOpened")
    assert opened["marks"] and opened["marks"][0]["text"].startswith(("Pip ", "Bolt "))
    assert [player["name"] for player in organiser.next("Opening")["players"]] == ["Pip", "Bolt"]
    organiser.next("Frame", lambda frame: frame["tick"] == 2)
    assert "damaged" in organiser.next("Notice")["text"]
    organiser.tell("Seek", tick=10**9, speed=0)
    assert organiser.next("Frame")["tick"] == opened["ticks"]


def test_the_host_lists_replays_and_deletes_only_its_own(sample, serve, tmp_path):
    organiser = serve("--speed", "1000").organiser()
    organiser.tell("AddHouseBot", game="pong", skill="easy")
    organiser.tell("Start", game="pong")
    match = organiser.match("pong", lambda match: match["podium"])
    organiser.tell("AskLeaderboard", game="pong", contestant="house:easy")
    assert len(organiser.next("Leaderboard")["history"]) == 1
    organiser.tell("OpenReplay", match=match["id"], last_seconds=1)
    ticks = organiser.next("ReplayOpened")["ticks"]
    assert organiser.next("Frame")["tick"] == ticks - 50
    organiser.tell("AskReplays")
    listed = organiser.next("Replays")
    (path,) = (tmp_path / "data" / "replays").iterdir()
    assert (listed["size"], listed["replays"][0]["players"]) == (
        path.stat().st_size,
        ["house:easy", "house:medium"],
    )
    organiser.tell("DeleteReplay", path=str(path))
    organiser.tell("DeleteReplay", path=str(sample))
    assert "Only a replay in the replays folder" in organiser.next("Notice")["text"]
    assert sample.exists() and not path.exists()
