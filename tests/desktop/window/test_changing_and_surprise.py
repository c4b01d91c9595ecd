"""Changing values in play."""

CAST = "fight\nadd Ann 9 hp 20 player\nadd Orc 5 x2 hp 9 alias Shape\ndamage Orc1 4"


def test_only_what_was_changed_is_sent_for_a_group(sit_down):
    gm = sit_down(CAST)
    gm.press("v o")
    gm.click(gm.dialog.form.profile.fields["armour"])
    gm.press("2 ⏎")
    assert gm.campaign.history.head.events[0].values == {"armour": 2}
    assert [(gm[each]["hp"], gm[each]["armour"]) for each in ("Orc 1", "Orc 2")] == [(5, 2), (9, 2)]


def test_present_and_maximum_points_and_a_lifted_alias(sit_down):
    gm = sit_down(CAST)
    gm.press("v a ⇥ ⇥ ⇥ 3 0 ⇥ 7 ⏎  v o 2")
    gm.click("Lift the alias")
    assert (gm["Ann"]["hp"], gm["Ann"]["max_hp"]) == (7, 30)
    assert (gm["Orc 1"]["alias"], gm["Orc 2"]["alias"]) == ("Shape", None)
