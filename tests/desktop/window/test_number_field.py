import random

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QSpinBox

from ansage_desktop import theme
from ansage_desktop.forms.number_field import NumberField


def turn(widget, angle):
    at, no_button, plain = QPointF(5, 5), Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    phase = Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(at, at, QPoint(), QPoint(0, angle), no_button, plain, phase, False)
    QApplication.sendEvent(widget, event)


def test_a_light_swipe_on_a_trackpad_is_one_step(qapp):
    field = NumberField(theme.Look(theme.DARK), "Damage")
    for _event in range(29):
        turn(field, 4)
    assert field.value is None
    turn(field, 4)
    assert field.value == 1


def test_the_wheel_does_what_it_does_in_a_spin_box(qapp):
    field, box, dice = NumberField(theme.Look(theme.DARK), "Damage"), QSpinBox(), random.Random(1)
    box.setMaximum(9999)
    box.setValue(500)
    field.value = 500
    for _event in range(300):
        angle = dice.choice((120, -120, 360, dice.randint(-40, 40), dice.randint(-200, 200)))
        turn(field, angle)
        turn(box, angle)
        assert field.value == box.value()
