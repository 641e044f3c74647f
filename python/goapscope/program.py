"""Finds the program that came with this package."""

import shutil
from importlib import metadata
from pathlib import Path

NAME = "goapscope"


def find_program() -> Path:
    """Prefers the wheel's own program, since a notebook's PATH often lacks its environment."""
    try:
        installed = metadata.files(NAME) or []
    except metadata.PackageNotFoundError:
        installed = []
    folders = [Path(file.locate()).parent for file in installed if file.stem == NAME]
    # `pip install --target` moves the program here, and leaves its record wrong.
    folders.append(Path(__file__).parent.parent / "bin")
    for folder in [*folders, None]:
        if found := shutil.which(NAME, path=folder):
            return Path(found).resolve()
    raise FileNotFoundError("cannot find goapscope: install its wheel, or give `executable`")
