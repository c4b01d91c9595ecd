"""Telling a spreadsheet's cells from text that is meant for a field."""

import re

from PySide6.QtWidgets import QApplication

_NUMBER_CELL = re.compile(r'(^|[,;|])[ "]*[-+−]?\d+( ?\+ ?\d*[dwDW]\d+| ?\([^)]*\))?[ "]*($|[,;|])')
_SAMPLE = 50_000


def holds_cells() -> bool:
    """Tabs, or several lines with separators and a number between them, which prose lacks."""
    text = QApplication.clipboard().text()[:_SAMPLE].strip()
    separated = [line for line in text.splitlines() if re.search("[,;|]", line)]
    return "\t" in text or (len(separated) > 1 and any(map(_NUMBER_CELL.search, separated)))
