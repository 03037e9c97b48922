"""The Windows zip, under Wine and Xvfb. Build it first: `python dev.py build --windows`."""

import json
import os
import platform
import shutil
import subprocess
import zipfile
from contextlib import closing, contextmanager

import psutil
import pytest

from arena import __version__
from arena.games import NAMES
from tests.support.bots import NAME, OBEYED, BotProcess
from tests.support.desktop import Desktop
from tests.support.host import ROOT, Screen, eventually, free_offset, has_ended
from tools import wine
from tools.build import MAX_ZIP_BYTES

pytestmark = [
    pytest.mark.shipping,
    pytest.mark.timeout(600),
    pytest.mark.skipif(
        (platform.system(), platform.machine()) != ("Linux", "x86_64"), reason="needs Wine on x86-64"
    ),
]

ZIP = ROOT / "dist" / f"Arena-{__version__}-windows.zip"
# What any Windows 10 has. Wine has more, which could hide one that the zip lacks.
WINDOWS_OWN = {
    *(
        "advapi32",
        "bcrypt",
        "bcryptprimitives",
        "comctl32",
        "crypt32",
        "gdi32",
        "imm32",
        "iphlpapi",
        "kernel32",
    ),
    *("ntdll", "ole32", "oleaut32", "pdh", "powrprof", "psapi", "rpcrt4", "setupapi", "shell32", "user32"),
    *("version", "winmm", "ws2_32", "msvcrt", "shlwapi", "usp10"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    home = tmp_path_factory.mktemp("Spiele für Zoë ")
    with zipfile.ZipFile(ZIP) as archive:
        archive.extractall(home)
    files = sorted(home.rglob("*"))
    for path in files:
        path.chmod(0o555)
    yield home / "Arena"
    # Root may write anyway, so see that nothing did.
    assert sorted(home.rglob("*")) == files
    for path in files:
        path.chmod(0o755)


@pytest.fixture(scope="module")
def desktop():
    with Desktop() as desktop:
        desktop.env |= wine.environment() | {"DISPLAY": desktop.env["DISPLAY"], "LC_ALL": "C.UTF-8"}
        del desktop.env["SDL_VIDEODRIVER"]
        yield desktop
        subprocess.run(["wineserver", "--kill"], env=desktop.env)  # that of our own prefix


def running(folder):
    """Wine starts each program from its server, so they are no children of ours."""
    found = psutil.process_iter(["cmdline"])
    mark = folder.parent.name
    return [
        each for each in found if mark in "".join((each.info["cmdline"] or [])[:1]) and not has_ended(each)
    ]


@contextmanager
def double_click(desktop, folder, *options):
    """`wine start` gives it no stdout."""
    desktop.launch(["wine", "start", "/wait", "/unix", folder / "Arena.exe", *options], cwd=folder)
    try:
        yield
    finally:
        for process in running(folder):
            process.kill()
        eventually(lambda: not running(folder))


@contextmanager
def app(desktop, folder, data):
    offset = free_offset()
    with double_click(desktop, folder, "--port-offset", str(offset), "--data-dir", wine.windows_path(data)):
        desktop.wait_for("Menu")
        with closing(Screen(8080 + offset)) as watcher:
            yield offset, watcher


def cli(desktop, folder, data, *arguments):
    command = ["wine", folder / "arena-cli.exe", *arguments, "--data-dir", wine.windows_path(data)]
    done = subprocess.run(
        command, env=desktop.env, stdin=subprocess.DEVNULL, capture_output=True, timeout=400
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout.decode()


def test_the_zip_is_small_complete_and_carries_our_version(folder):
    import pefile

    assert ZIP.stat().st_size <= MAX_ZIP_BYTES
    assert (folder / "docs" / "games" / "orbit.md").is_file()  # the starters point to these
    notices = (folder / "THIRD-PARTY-NOTICES.txt").read_text(encoding="utf-8").lower()
    assert all(name in notices for name in ("pygame-ce", "pymunk", "numpy", "openssl", "open font license"))
    for name, subsystem in (("Arena.exe", "GUI"), ("arena-cli.exe", "CUI")):
        program = pefile.PE(folder / name)
        assert (
            pefile.SUBSYSTEM_TYPE[program.OPTIONAL_HEADER.Subsystem] == f"IMAGE_SUBSYSTEM_WINDOWS_{subsystem}"
        )
        assert program.FileInfo[0][0].StringTable[0].entries[b"ProductVersion"].decode() == __version__
    binaries = [path for path in folder.rglob("*") if path.suffix.lower() in (".dll", ".pyd", ".exe")]
    needed = set()
    for path in binaries:
        binary = pefile.PE(path, fast_load=True)
        binary.parse_data_directories(
            [pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]], import_dllnames_only=True
        )
        needed |= {
            entry.dll.decode().lower().removesuffix(".dll")
            for entry in getattr(binary, "DIRECTORY_ENTRY_IMPORT", ())
        }
    carried = {path.stem.lower() for path in binaries}
    assert "python313" in carried
    assert {name for name in needed - carried - WINDOWS_OWN if not name.startswith("api-ms-win-")} == set()


@pytest.mark.parametrize("game", NAMES)
def test_a_key_starts_a_match_in_which_a_linux_bot_plays(game, desktop, folder, tmp_path):
    with app(desktop, folder, tmp_path) as (offset, watcher):
        desktop.enter_lobby(game)
        watcher.lobby(game, lambda lobby: lobby["players"])
        with BotProcess(game, offset) as bot:
            watcher.next("Overview", lambda overview: NAME in str(overview))
            desktop.press("Return")
            desktop.wait_for(f"{game.capitalize()} match")
            bot.wait_for(OBEYED)
            if shots := os.environ.get("ARENA_SCREENSHOTS"):
                desktop.screenshot(f"{shots}/windows-{game}.png")
    assert not any("Traceback" in log.read_text(encoding="utf-8") for log in (tmp_path / "logs").iterdir())


@pytest.mark.parametrize("ending", ["closed", "killed"])
def test_no_process_outlives_the_window(ending, desktop, folder, tmp_path):
    with app(desktop, folder, tmp_path):
        window, _host = sorted(running(folder), key=lambda each: "--multiprocessing-fork" in each.cmdline())
        if ending == "killed":
            window.kill()
        else:
            desktop.press("alt+F4")
        eventually(lambda: not running(folder))


def test_a_crash_shows_a_dialog_and_leaves_a_log(desktop, folder, tmp_path):
    broken = shutil.copytree(
        folder, tmp_path / f"broken {folder.parent.name}" / "Arena", copy_function=os.link
    )
    (broken / "_internal" / "assets").chmod(0o755)
    (broken / "_internal" / "assets" / "icon.svg").unlink()
    options = "--port-offset", str(free_offset()), "--data-dir", wine.windows_path(tmp_path)
    with double_click(desktop, broken, *options):
        eventually(lambda: desktop.xdotool("search", "--name", "Arena has stopped"), 90)
    assert "icon.svg" in (tmp_path / "logs" / "window.log").read_text(encoding="utf-8")


def test_a_python_starter_plays_on_all_cores_with_no_python_installed(desktop, folder, tmp_path):
    cli(desktop, folder, tmp_path, "new-bot", "orbit", "mine")
    options = "--games", "2", "--jobs", "2", "--set", "orbit.rounds=1", "--deadline", "20", "--json"
    lines = cli(desktop, folder, tmp_path, "match", "orbit", "mine", "house:easy", *options).splitlines()
    assert [json.loads(line)["ticks"] > 10 for line in lines] == [True, True]
    replay = next((tmp_path / "replays").iterdir())
    assert "agrees" in cli(desktop, folder, tmp_path, "replay", wine.windows_path(replay), "--verify")
    assert "mine" not in cli(desktop, folder, tmp_path, "results", "orbit")
    cli(desktop, folder, tmp_path, "tournament", "orbit", "mine", "house:easy", "--set", "orbit.rounds=1")
    assert "mine" in cli(desktop, folder, tmp_path, "results", "orbit")
    eventually(lambda: not running(folder))
