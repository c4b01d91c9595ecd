"""Every colour, font and size that the windows use."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from math import inf
from string import Template

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QWidget

import ansage_resources

USUAL_SIZE = QSize(1366, 768)
_LEAST_AIR = 0.78


class Colours:
    def __init__(self, *, is_light: bool) -> None:
        def pick(dark: str, light: str) -> QColor:
            return QColor(light if is_light else dark)

        self.ground = pick("#14171c", "#eceef2")
        self.card = pick("#1d222a", "#ffffff")
        self.raised = pick("#2e3642", "#e0e4ea")
        self.current = pick("#3a3220", "#fdf0d2")
        self.line = pick("#2c333e", "#dde1e8")
        self.edge = pick("#4d5768", "#aab2bf")
        self.text = pick("#e8eaee", "#1b2029")
        self.muted = pick("#a0a9b8", "#535d6d")
        self.faint = pick("#667082", "#969eab")
        """Only for what is switched off, which needs no contrast."""
        self.accent = pick("#f2b544", "#f2b544")
        self.on_accent = pick("#14171c", "#14171c")
        self.accent_text = pick("#f2b544", "#855600")
        self.player = pick("#5fa8f5", "#1a5fb4")
        self.enemy = pick("#f48373", "#b23422")
        self.teal = pick("#5ed0c0", "#08665e")
        self.pink = pick("#f095d4", "#a0267a")
        self.lime = pick("#b9d662", "#4d6300")
        self.sand = pick("#d8bfa2", "#75502a")
        self.on_token = pick("#14171c", "#ffffff")
        self.good = pick("#6cc48f", "#17703f")
        self.replay = pick("#b9a2ff", "#6239cf")
        self.replay_ground = pick("#261f40", "#e4dcfa")

    @property
    def sides(self) -> tuple[QColor, ...]:
        """By the index that an emblem gives."""
        return self.player, self.enemy, self.teal, self.pink, self.lime, self.sand


DARK, LIGHT = Colours(is_light=False), Colours(is_light=True)


class Look:
    """A theme at a text size. Widgets take all their measures from here."""

    def __init__(self, colours: Colours, scale: float = 1.0, room: float = inf) -> None:
        """`room` is the scale up to which the screen is high enough."""
        self.colours, self.scale, self._room = colours, scale, room
        air = min(scale, max(room, scale * _LEAST_AIR))
        self.tall: Callable[[float], int] = cache(lambda size: round(size * air))
        """For a control's or a row's height. Short of room, the air around its text gives way."""
        self.px: Callable[[float], int] = cache(lambda size: round(size * scale))
        self.body, self.strong = self.font(14), self.font(14, bold=True)
        self.small, self.caption = self.font(12), self.font(11, bold=True)
        self.cell, self.tag, self.sign = self.font(13), self.font(11), self.font(11, bold=True)
        self.small_strong, self.struck = self.font(12, bold=True), self.font(13)
        self.struck.setStrikeOut(True)
        self.heading, self.large = self.font(18, bold=True), self.font(24, bold=True)

    def font(self, size: int, *, bold: bool = False) -> QFont:
        font = QFont(_family())
        font.setPixelSize(self.px(size))
        font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        # Inter would draw "x3" as "×3" and "->" as an arrow.
        font.setFeature(QFont.Tag("calt"), 0)
        return font

    def for_pictures(self) -> "Look":
        """Past what the screen holds, the large ones grow at half the rate."""
        halfway = (self.scale + self._room) / 2
        return self if self.scale <= self._room else Look(self.colours, halfway, self._room)

    def icon(self, name: str, colour: QColor | None = None) -> QIcon:
        return _icon(name, (colour or self.colours.text).name())


def look_for(theme: str, text_size: int, screen: QSize = USUAL_SIZE) -> Look:
    """With no theme named it follows the system, and is dark where the system does not say."""
    system = QApplication.styleHints().colorScheme()
    is_light = theme == "light" or (theme != "dark" and system == Qt.ColorScheme.Light)
    room = max(screen.height() / USUAL_SIZE.height(), 1)
    return Look(LIGHT if is_light else DARK, min(max(text_size, 80), 200) / 100, room)


def text_size_for(screen: QSize) -> int:
    """In percent: the usual window grows in steps of ten, as long as a margin is left."""
    fit = min(screen.width() / USUAL_SIZE.width(), screen.height() / USUAL_SIZE.height())
    return min(max(int(fit * 9.5) * 10, 100), 130)


@contextmanager
def applied(look: Look, window: QWidget) -> Iterator[None]:
    """The style sheet comes last. Under it, a widget is styled anew with every parent it gets.

    For the same reason it is the window's, and so does not reach a page that is being built.
    """
    QApplication.setPalette(_palette(look.colours))
    QApplication.setFont(look.body)
    yield
    if (sheet := _style_sheet(look)) != window.styleSheet():
        window.setStyleSheet(sheet)


def _palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(colours.card, colours.ground)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(each, colours.text)
    palette.setColor(role.Base, colours.card)
    palette.setColor(role.Highlight, colours.accent)
    palette.setColor(role.HighlightedText, colours.on_accent)
    palette.setColor(role.PlaceholderText, colours.muted)
    palette.setColor(role.Link, colours.player)
    return palette


def _style_sheet(look: Look) -> str:
    sheet = ansage_resources.path("templates", "style.qss").read_text(encoding="utf-8")
    sheet = re.sub(r"(?!1px)\b(\d+)px", lambda size: f"{look.px(int(size[1]))}px", sheet)
    sheet = re.sub(r"(\d+)tall", lambda size: f"{look.tall(int(size[1]))}px", sheet)
    values = {name: colour.name() for name, colour in vars(look.colours).items()}
    return Template(sheet).safe_substitute(values, icons=ansage_resources.path("icons").as_posix())


@cache
def _family() -> str:
    for weight in ("Regular", "SemiBold"):
        QFontDatabase.addApplicationFont(str(ansage_resources.path("fonts", f"Inter-{weight}.otf")))
    return "Inter"


@cache
def _icon(name: str, colour: str) -> QIcon:
    drawing = ansage_resources.path("icons", f"{name}.svg").read_bytes()
    # Large enough to stay sharp at double size on a display scaled to 200%.
    pixmap = QPixmap(*[256 if name == "ansage" else 72] * 2)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(drawing.replace(b"currentColor", colour.encode()))).render(painter)
    return QIcon(pixmap)
