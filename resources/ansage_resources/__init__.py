"""Files that ship with Ansage: translations, icons, fonts, example fights and templates."""

from pathlib import Path


def path(*parts: str) -> Path:
    return Path(__file__).parent.joinpath(*parts)
