"""What goes into the frozen app. `build_exe.spec` calls this, in the Python that is being frozen."""

import shutil
import sys
from fnmatch import fnmatch
from importlib.metadata import distribution
from pathlib import Path, PurePath
from typing import Any

from packaging.version import Version

from arena import __version__
from arena.store.paths import ASSETS
from arena.window.fonts import font_files
from tools.notices import notices

_DATA_FOLDERS = ("assets", "levels", "arena/web")
EXCLUDED_MODULES = [
    *("antigravity", "curses", "ensurepip", "idlelib", "pydoc_data", "test", "this", "tkinter", "_tkinter"),
    *("turtle", "turtledemo", "venv", "lib2to3", "distutils", "readline"),
    *(
        "hypothesis",
        "mypy",
        "pytest",
        "setuptools",
        "pkg_resources",
        "websockets",
        "yaml",
        "matplotlib",
        "PIL",
    ),
    *(
        "dask",
        "distributed",
        "gymnasium",
        "pettingzoo",
        "scipy",
        "pandas",
        "pydantic",
        "pydantic_core",
        "zstandard._cffi",
        "pygame_gui",
    ),
]
# Windows 10 and later have their own C runtime, and always use it.
_UNUSED_FILES = ("api-ms-win-*", "ucrtbase.dll")
_ICON_SIZES = (16, 24, 32, 48, 64, 128, 256)

_READ_ME = f"""Arena {__version__}

Start Arena to host a party or to join one. arena-cli is the same for a terminal: try arena-cli --help.
Unzip the whole folder first, and keep it together. Settings, logs and results go to your own data folder.
The manual is in docs: begin with playing.md, hosting.md or bots.md.
"""


def data(root: Path) -> list[tuple[str, str]]:
    fonts = [(str(font), "pygame_gui/data") for font in sorted(font_files())]
    return [(str(root / folder), folder) for folder in _DATA_FOLDERS] + fonts


def compiled_modules() -> list[str]:
    """These libraries' modules are machine code, in which PyInstaller cannot see what they import."""
    files = [file for library in ("openskill", "zeroconf") for file in distribution(library).files or ()]
    modules = [file for file in files if file.suffix in (".py", ".pyd", ".so")]
    return [
        ".".join((*file.parts[:-1], file.name.partition(".")[0])).removesuffix(".__init__")
        for file in modules
    ]


def standard_library() -> list[str]:
    """All of it, because Python bots run on this interpreter where the PC has no other."""
    from importlib.util import find_spec

    from PyInstaller.utils.hooks import collect_submodules

    names = [
        name for name in sorted(sys.stdlib_module_names) if name not in EXCLUDED_MODULES and name[0] != "_"
    ]
    found = [spec for name in names if (spec := find_spec(name))]
    packages = ("concurrent", "http", "json", "logging", "urllib", "wsgiref", "xml")
    return [spec.name for spec in found] + [
        name for package in packages for name in collect_submodules(package)
    ]


def needed(entries: list[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    return [
        entry
        for entry in entries
        if not any(fnmatch(PurePath(entry[0]).name.lower(), p) for p in _UNUSED_FILES)
    ]


def windows_identity(work: Path) -> dict[str, Any]:
    from PyInstaller.utils.win32 import versioninfo as info

    icon = work / "arena.ico"
    _write_icon(icon)
    number = (*Version(__version__).release, 0)
    strings = {
        "ProductName": "Arena",
        "FileDescription": "Arena",
        "ProductVersion": __version__,
        "FileVersion": __version__,
    }
    us_english, unicode = 0x0409, 1200
    table = info.StringTable(
        f"{us_english:04X}{unicode:04X}", [info.StringStruct(*pair) for pair in strings.items()]
    )
    version = info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=number, prodvers=number),
        kids=[
            info.StringFileInfo([table]),
            info.VarFileInfo([info.VarStruct("Translation", [us_english, unicode])]),
        ],
    )
    return {"icon": str(icon), "version": version}


def add_papers(root: Path, folder: Path) -> None:
    # The default way of copying calls CopyFile2, which Wine lacks.
    shutil.copytree(
        root / "docs", folder / "docs", ignore=lambda *_: ["images"], copy_function=shutil.copyfile
    )
    (folder / "README.txt").write_text(_READ_ME, encoding="utf-8")
    (folder / "THIRD-PARTY-NOTICES.txt").write_text(notices(), encoding="utf-8")


def _write_icon(path: Path) -> None:
    import pygame
    from PIL import Image

    size = (max(_ICON_SIZES),) * 2
    drawing = pygame.image.load_sized_svg(ASSETS / "icon.svg", size)
    image = Image.frombytes("RGBA", drawing.get_size(), pygame.image.tobytes(drawing, "RGBA"))
    image.save(path, sizes=[(side, side) for side in _ICON_SIZES])
