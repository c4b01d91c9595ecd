"""From an empty campaign to its second fight. Keys only spell names and numbers."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QAbstractButton

GOBBLINS = ["Gobblin 1", "Gobblin 2", "Gobblin 3"]


class Windows(QObject):
    """Notes each that is shown, which includes menus and the lists that drop down."""

    def __init__(self):
        super().__init__()
        self.shown = []

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
            self.shown.append(type(watched).__name__)
        return False


def points(gm):
    return {name: each["hp"] for name, each in gm.saved["combatants"].items()}


def prepare(gm):
    gm.click("Prepare a fight")
    gm.click("Rename the fight")
    gm.type("The gobblins")
    page = gm.page
    for name, base, hit_points in (("Gordok", "14", "30"), ("Eydan", "16", "22")):
        gm.click(page.new_hero)
        gm.type(name)
        gm.click(page.new_hero.findChild(QAbstractButton))
        gm.type(base)
        gm.click(page.sheet.fields["hp"])
        gm.type(hit_points)
    gm.click(page.newcomers.field)
    gm.type("3 gobblin")
    gm.click_cell(page.newcomers.options, "New: Gobblin", 0)
    gm.type("15")
    gm.click(page.sheet.fields["hp"])
    gm.type("8")
    gm.click("Start the fight")


def play_the_books_round(gm):
    for die in ("7", "10", "8"):
        gm.click(die)
    assert gm.saved["announce_order"] == ["Gordok", *GOBBLINS, "Eydan"]
    gm.click("Shout")
    gm.click_row("Eydan")
    gm.click(gm.dialog.text)
    gm.type("Der vorderste von euch stirbt")
    gm.click("Shout")
    gm.click_row("Gobblin 1")
    gm.click("▲ Offensive")
    gm.click("Announce")
    gm.click("▼ Defensive")
    gm.click("Announce")
    gm.click("Shoot")
    gm.click_row("Gobblin 1")
    gm.click("Announce")

    gm.click("Delay")
    gm.click_cell(gm.dialog.later, "Gordok", 0)
    gm.click("Delay")
    assert gm.saved["act_order"] == [*GOBBLINS, "Gordok", "Eydan"]
    gm.click_row("Gordok")
    for _point in range(5):
        gm.click("One more")
    gm.click("Carry out")
    gm.click("Miss")
    gm.click("Revoke")
    gm.click("Forfeit the action")
    assert gm["Gobblin 3"]["outcome"] == "revoked"
    gm.click("Carry out")
    gm.click("Carry out")
    assert (gm.saved["round"], gm["Gordok"]["hp"]) == (2, 25)


def test_from_an_empty_campaign_to_the_second_fight(sit_down, qapp):
    gm, windows = sit_down(), Windows()
    qapp.installEventFilter(windows)
    prepare(gm)
    assert points(gm) == {"Gordok": 30, "Eydan": 22} | dict.fromkeys(GOBBLINS, 8)
    play_the_books_round(gm)

    gm.click_log("hits Gordok")
    gm.click("Correct…")
    gm.click("One more")
    gm.click("Correct it")
    assert gm["Gordok"]["hp"] == 24
    gm.click("End the fight")

    gm.click("Party")
    for _point in range(4):
        gm.click("One more")
    gm.click("Rest the ticked heroes")
    gm.click("+ Fight")
    gm.click("Pick from the list")
    gm.click_cell(gm.page.newcomers.options, "Gobblin", 0)
    gm.click("Start the fight")
    assert points(gm) == {"Gordok": 28, "Eydan": 22, "Gobblin": 8}
    assert [(each.title, each.state) for each in gm.campaign.fights()] == [
        ("The gobblins", "ended"),
        ("", "running"),
    ]
    qapp.removeEventFilter(windows)
    assert (windows.shown, gm.keys) == ([], 0)
