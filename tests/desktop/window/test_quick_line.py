def test_it_previews_what_enter_will_do_and_keeps_the_focus(sit_down_at):
    gm = sit_down_at("evening", "Gobblin: done")
    gm.press("/")
    gm.type("hit 5")
    assert "Sila hits Gobblin 2 for 5 (8 → 3)." in gm.fight_screen.quick_line.preview.text()
    assert gm["Gobblin 2"]["hp"] == 8
    gm.press("⏎")
    assert gm["Gobblin 2"]["hp"] == 3
    assert gm.fight_screen.quick_line.field.hasFocus()
    gm.press("↑")
    assert gm.fight_screen.quick_line.field.text() == "hit 5"
    gm.press("Esc")
    assert gm.dialog.editor.fields.amount.hasFocus()


def test_the_slash_may_be_pressed_again_for_the_next_line(sit_down):
    gm = sit_down("fight\nadd Ann 5 hp 9")
    for line in ("/damage Ann 1", "/add Bo 3 hp 4/6"):
        gm.type(line)
        gm.press("⏎")
    assert (gm["Ann"]["hp"], gm["Bo"]["hp"]) == (8, 4)


def test_tab_completes_and_goes_through_the_candidates(sit_down_at):
    gm = sit_down_at("evening", "Gobblin: done")
    field = gm.fight_screen.quick_line.field
    gm.press("/ d a m ⇥ s ⇥")
    assert field.text() == "damage Sila "
    gm.press("⇥")
    assert field.text() == "damage Sniper "


def test_a_refusal_stays_in_place_and_one_key_overrules_it(sit_down_at):
    gm = sit_down_at("book", "Eydan: attack")
    gm.line("delay 12")
    assert "can delay down to 13" in gm.fight_screen.quick_line.preview.text()
    assert (gm.fight_screen.quick_line.field.text(), gm.saved["step"]) == ("delay 12", 11)
    gm.press("F8")
    assert gm["Eydan"]["initiative"] == 12
    assert "The GM allows it" in gm.log[-1]


def test_the_preview_does_not_give_away_dice_that_are_not_yet_rolled(sit_down_at):
    gm = sit_down_at("book", "add Gobblin")
    gm.press("/ r o l l")
    assert gm.fight_screen.quick_line.preview.text().endswith("Ansage rolls the dice.")


def test_a_line_past_the_limit_is_refused_and_not_cut(sit_down_at):
    gm = sit_down_at("book", "add Gobblin")
    before = gm.saved
    gm.press("/")
    gm.fight_screen.quick_line.field.insert("note " + "x" * 50_000)
    gm.press("⏎")
    assert "10000 characters at most" in gm.fight_screen.quick_line.preview.text()
    assert gm.saved == before


def test_the_palette_runs_what_is_possible_now(sit_down_at):
    gm = sit_down_at("book", "Eydan: attack")
    before = gm.saved
    gm.press("/ Ctrl+K")
    gm.type("arrival")
    gm.press("⏎")
    assert "No arrival has to roll" in gm.reads(gm.window) and gm.saved == before
    gm.press("Ctrl+A")
    gm.type("undo the r")
    gm.press("⏎")
    assert gm.saved["step"] == 4


def test_it_does_not_look_focused_after_a_command_has_opened_a_dialog(sit_down_at):
    gm = sit_down_at("book", "Eydan: delay")
    gm.press("/ Ctrl+K h e a l ⏎")
    assert gm.dialog.title == "Healing"
    assert not gm.fight_screen.quick_line.property("focused")
