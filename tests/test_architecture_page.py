"""docs/architecture.md shows real code and names real files."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
PLACES = (ROOT, ROOT / "domain/ansage", ROOT / "desktop/ansage_desktop")


def unindented(code):
    return "\n".join(line.strip() for line in code.strip().splitlines())


@pytest.mark.parametrize("excerpt", re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))
def test_an_excerpt_is_in_the_file_that_its_first_line_names(excerpt):
    name, code = excerpt.removeprefix("# ").split("\n", 1)
    source = unindented((ROOT / name).read_text(encoding="utf-8"))
    for part in code.split("\n...\n"):
        assert unindented(part) in source


def test_the_files_that_it_names_exist():
    names = re.findall(r"`(\w+/[\w/]+\.py)`", PAGE)
    assert names
    assert [name for name in names if not any((each / name).exists() for each in PLACES)] == []
