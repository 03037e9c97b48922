"""The licence texts of everything that the frozen app carries."""

import json
import re
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

from packaging.requirements import Requirement

from tools.wine import requirements

_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|lgpl)[^/]*(?<!\.py)(?<!\.pyc)$", re.IGNORECASE)
_UNSHIPPED_CONDA_PACKAGES = ("pip-", "tk-", "ucrt-", "python")

_PREFACE = """Arena carries the software and fonts below, each under its own licence.

pygame-ce and zeroconf are under the LGPL. To use a changed copy, install it and build Arena again. Their
source is at https://github.com/pygame-community/pygame-ce and
https://github.com/python-zeroconf/python-zeroconf.

pygame-ce brings SDL, FreeType and their image and sound codecs, whose notices are in docs/licenses of its
source. Portions of this software are copyright the FreeType Project (www.freetype.org). This software is
based in part on the work of the Independent JPEG Group.
"""


def notices() -> str:
    sections = [*_interpreter(), *(_section(each) for each in _distributions())]
    return _PREFACE + "".join(f"\n\n{'=' * 100}\n{title}\n{'=' * 100}\n\n{text}" for title, text in sections)


def _interpreter() -> Iterator[tuple[str, str]]:
    home = Path(sys.base_prefix)
    own = [*home.glob("LICENSE*.txt"), *Path(sysconfig.get_path("stdlib")).glob("LICENSE.txt")]
    yield f"Python {sys.version.split()[0]}", _read(own)
    # conda packs OpenSSL, SQLite and the like apart from Python, with licences of their own.
    for record in sorted(home.glob("conda-meta/*.json")):
        if not record.name.startswith(_UNSHIPPED_CONDA_PACKAGES):
            package = json.loads(record.read_text(encoding="utf-8"))
            files = sorted(Path(package["extracted_package_dir"], "info", "licenses").rglob("*"))
            text = _read([file for file in files if file.is_file() and file.suffix.lower() != ".rtf"])
            yield f"{package['name']} {package['version']}", text or package["license"]


def _distributions() -> list[Distribution]:
    wanted = requirements("requirements.txt")
    found = {"pyinstaller": distribution("pyinstaller")}  # for its bootloader
    while wanted:
        requirement = Requirement(wanted.pop())
        if requirement.marker and not requirement.marker.evaluate({"extra": ""}):
            continue
        try:
            package = distribution(requirement.name)
        except PackageNotFoundError:
            sys.exit(f"{requirement.name} is needed on this system, and is not installed")
        if package.name.lower() not in found:
            found[package.name.lower()] = package
            wanted += package.requires or []
    return [found[name] for name in sorted(found)]


def _section(package: Distribution) -> tuple[str, str]:
    files = [
        Path(str(file.locate())) for file in package.files or () if _LICENCE_FILE.search(file.as_posix())
    ]
    declared = package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or []
    return f"{package.name} {package.version}", _read(files) or "\n".join(declared)


def _read(files: list[Path]) -> str:
    return "\n\n".join(file.read_text(encoding="utf-8", errors="replace") for file in files)
