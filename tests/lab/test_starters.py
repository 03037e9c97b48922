"""The bots that `arena new-bot` writes."""

import shutil
import subprocess
import sys

import pytest

from arena.games import NAMES, find_game
from arena.store.paths import ASSETS
from arena.store.starters import write_starter
from tests.support.folders import arena, json_lines
from tests.support.host import PATIENCE, ROOT

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
LANGUAGES = "python", pytest.param("javascript", marks=needs_node)
PATIENT = "--deadline", PATIENCE
# For a loaded machine's sake, the shortest games that show skill.
SHORT = {"orbit": ("--set", "orbit.rounds=1"), "lander": ("--level", "hop")}


def short_game(game, folder):
    if game != "boids":
        return SHORT.get(game, ())
    forage = (ROOT / "levels" / "boids" / "forage.toml").read_text(encoding="utf-8")
    level = folder / "snack.toml"
    level.write_text(forage.replace("\nseconds = 90", "\nseconds = 8"), encoding="utf-8")
    return "--level", level


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", NAMES)
def test_a_starter_passes_the_check_without_a_note(tmp_path, game, language):
    report = arena(tmp_path, "check", game, write_starter(game, "fresh", language, tmp_path), *PATIENT).stdout
    assert {line.split()[0] for line in report.splitlines()[:-2]} == {"ok"}, report


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", NAMES)
def test_a_starter_beats_the_easy_house_bot_and_draws_no_complaint(tmp_path, game, language):
    bot = write_starter(game, "fresh", language, tmp_path)
    options = "--seed", 1, "--json", "--no-record", *PATIENT, *short_game(game, tmp_path)
    done = arena(tmp_path, "match", game, bot, "house:easy", *options)
    assert [player["rank"] for player in json_lines(done)[0]["players"]] == [1, 2]
    assert not done.stderr


@pytest.mark.parametrize("game", NAMES)
def test_no_bot_forfeits_over_the_name_in_its_manifest(tmp_path, game):
    bot, name = write_starter(game, "fresh", "python", tmp_path), "2 Zo\u00eb's bot!"
    manifest = (bot / "bot.toml").read_text(encoding="utf-8")
    (bot / "bot.toml").write_text(manifest.replace("fresh", name), encoding="utf-8")
    options = "--seed", 1, "--json", "--no-record", *PATIENT, *short_game(game, tmp_path)
    player = json_lines(arena(tmp_path, "match", game, bot, "house:easy", *options))[0]["players"][0]
    assert (player["name"], player["forfeit"]) == (name, None)


def test_a_new_bot_is_known_by_its_name_and_plays_a_seed_the_same_way_each_time(tmp_path):
    arena(tmp_path, "new-bot", "orbit", "fresh")
    command = (
        "match",
        "orbit",
        "fresh",
        "house:easy",
        "--seed",
        2,
        "--json",
        "--no-record",
        *PATIENT,
        *SHORT["orbit"],
    )
    assert json_lines(arena(tmp_path, *command)) == json_lines(arena(tmp_path, *command))


@pytest.mark.parametrize(
    "command", [(sys.executable, "bot.py"), pytest.param(("node", "bot.js"), marks=needs_node)]
)
def test_starters_run_by_hand_and_exit_quietly_when_the_host_is_killed(serve, command):
    host, (program, source) = serve(), command
    organiser = host.organiser()
    organiser.tell("Inspect")
    bots = {
        game: subprocess.Popen(
            [
                program,
                ASSETS / "starters" / game / source,
                f"my-{game}",
                "127.0.0.1",
                str(find_game(game).ports[0].number + host.offset),
            ],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        for game in NAMES
    }
    try:
        names = {f"my-{game}" for game in NAMES}
        organiser.next("Inspection", lambda seen: names <= {bot["name"] for bot in seen["bots"]})
        host.logged("my-boids is connected")
        host.process.kill()
        endings = {game: (bot.communicate(timeout=PATIENCE)[0], bot.returncode) for game, bot in bots.items()}
        assert endings == dict.fromkeys(NAMES, (b"", 0))
    finally:
        for bot in bots.values():
            bot.kill()
