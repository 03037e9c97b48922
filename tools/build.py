"""Freezes the app and leaves one zip in dist/."""

import argparse
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from arena import __version__
from tools import wine

MAX_ZIP_BYTES = 80_000_000


def main() -> None:
    parser = argparse.ArgumentParser("python dev.py build", description=__doc__)
    parser.add_argument("--windows", action="store_true", help="build for Windows, through Wine if need be")
    through_wine = parser.parse_args().windows and sys.platform != "win32"
    system = "windows" if through_wine else platform.system().lower()
    work = Path("build", f"frozen-{system}")
    freeze = ["-m", "PyInstaller", "--noconfirm", "--clean", "--log-level=WARN", "build_exe.spec"]
    freeze += [f"--workpath={work / 'work'}", f"--distpath={work}"]
    if not through_wine:
        subprocess.run([sys.executable, *freeze], check=True)
    elif "Library not found" in wine.run_python(*freeze):
        sys.exit("PyInstaller left out a library that it could not find, as it says above.")
    if system == "linux":
        _slim(work / "Arena" / "_internal")
    archive = Path(shutil.make_archive(f"dist/Arena-{__version__}-{system}", "zip", work, "Arena"))
    size = archive.stat().st_size
    print(f"{archive}: {size / 1e6:.1f} MB")
    if size > MAX_ZIP_BYTES:
        sys.exit(f"That is over the limit of {MAX_ZIP_BYTES / 1e6:.0f} MB.")


def _slim(libraries: Path) -> None:
    """A zip would store each link as a copy, and the wheels' libraries find each other without them."""
    for path in list(libraries.rglob("*.so*")):
        if path.is_symlink():
            path.unlink()
        elif path.parent.suffix != ".libs":  # stripping breaks the libraries that wheels have patched
            subprocess.run(["strip", "--strip-debug", path], check=True)


if __name__ == "__main__":
    main()
