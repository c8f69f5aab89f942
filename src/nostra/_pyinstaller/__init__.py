"""This entry point tells PyInstaller where to find our hook."""

from pathlib import Path


def hook_folders() -> list[str]:
    return [str(Path(__file__).parent)]
