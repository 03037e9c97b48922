"""A Windows Python under Wine, kept in build/windows. Run this to run that Python."""

import os
import shutil
import subprocess
import sys
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / "build" / "windows"
PYTHON = HOME / "python"
PREFIX = HOME / "prefix"
VERSION = "3.13"

_TOOLS = {
    "wine": "apt-get install --no-install-recommends wine wine64",
    "micromamba": "follow https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html",
}
_LISTS = ("requirements.txt", "requirements-dev.txt")
_NOT_NEEDED = {"distributed", "import-linter", "mypy", "playwright", "ruff", "types-psutil"}
# pip judges markers by the system that it runs on, and so would leave these out.
_WINDOWS_ONLY = ["colorama", "pywin32-ctypes"]
# With winedbg, a crash would wait for ever on a dialog.
_DISABLED = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe="


def requirements(name: str) -> list[str]:
    return [line for line in (ROOT / name).read_text().splitlines() if line and not line.startswith("#")]


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def environment() -> dict[str, str]:
    """For running a finished program, which must find nothing of the Python that built it."""
    return os.environ | {
        "WINEPREFIX": str(PREFIX),
        "WINEARCH": "win64",
        "WINEDEBUG": "-all",
        # NumPy needs functions that Wine's own C runtime lacks.
        "WINEDLLOVERRIDES": f"{_DISABLED};ucrtbase=n,b",
    }


def run_python(*arguments: str) -> str:
    """Echo and return its output, or exit if it fails."""
    _prepare()
    libraries = {"WINEPATH": windows_path(PYTHON / "Library" / "bin"), "PYTHONUNBUFFERED": "1"}
    # Python under Wine dies if its output is a file, so it always gets a pipe.
    with subprocess.Popen(
        ["wine", PYTHON / "python.exe", *arguments],
        cwd=ROOT,
        env=environment() | libraries,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as process:
        lines = []
        for line in process.stdout or ():
            print(line, end="", flush=True)
            lines.append(line)
    if process.returncode:
        sys.exit(process.returncode)
    return "".join(lines)


def _prepare() -> None:
    missing = [f"  {tool}: {remedy}" for tool, remedy in _TOOLS.items() if not shutil.which(tool)]
    if missing:
        sys.exit("\n".join(["To work for Windows from here, install:", *missing]))
    packages, stamp = _packages(), HOME / "packages.txt"
    if not stamp.exists():
        shutil.rmtree(HOME, ignore_errors=True)
        HOME.mkdir(parents=True)
        _install_python()
        _make_prefix()
    elif stamp.read_text().split() == packages:
        return
    _install_packages(packages)
    stamp.write_text("\n".join(packages))


def _packages() -> list[str]:
    """At the versions of this environment, in which the tests ran."""
    names = [Requirement(line).name for name in _LISTS for line in requirements(name)]
    return [_pinned(name) for name in (*names, *_WINDOWS_ONLY) if name not in _NOT_NEEDED]


def _pinned(name: str) -> str:
    try:
        return f"{name}=={distribution(name).version}"
    except PackageNotFoundError:
        return name


def _install_python() -> None:
    where = ["--root-prefix", str(HOME / "mamba"), "--prefix", str(PYTHON)]
    what = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge", f"python={VERSION}"]
    subprocess.run(["micromamba", "create", "--yes", "--quiet", *where, *what], check=True)
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)  # a stray twin of Lib
    # It calls a function that Wine lacks, and `platform` does without it.
    (PYTHON / "DLLs" / "_wmi.pyd").unlink()


def _install_packages(packages: list[str]) -> None:
    target = PYTHON / "Lib" / "site-packages"
    shutil.rmtree(target, ignore_errors=True)
    platform = ["--platform=win_amd64", f"--python-version={VERSION}", "--only-binary=:all:"]
    quietly = ["--quiet", "--disable-pip-version-check", "--no-compile", "--no-warn-conflicts"]
    pip = [sys.executable, "-m", "pip", "install", f"--target={target}"]
    subprocess.run([*pip, *platform, *quietly, *packages], check=True)


def _make_prefix() -> None:
    without_display = {key: value for key, value in environment().items() if key != "DISPLAY"}
    for command in (["wine", "wineboot", "-i"], ["wine", "winecfg", "-v", "win10"], ["wineserver", "-w"]):
        env = without_display | {"WINEDLLOVERRIDES": _DISABLED}
        subprocess.run(command, env=env, check=True, timeout=600, capture_output=True)
    runtime = PREFIX / "drive_c" / "windows" / "system32" / "ucrtbase.dll"
    runtime.unlink()
    shutil.copy(PYTHON / "ucrtbase.dll", runtime)


if __name__ == "__main__":
    run_python(*sys.argv[1:])
