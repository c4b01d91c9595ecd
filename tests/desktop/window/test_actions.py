import pytest


def test_the_features_menus_join_in_one_bar(sit_down):
    menus = sit_down().window.context.actions.menus
    titles = [menu.title.replace("&", "") for menu in menus]
    assert titles == ["Campaign", "Edit", "Fight", "Review", "View", "Help"]
    ids = [action.id for menu in menus for _text, action in menu.actions()]
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize(
    ("lines", "keys", "reason"),
    [
        ((), "", "No fight has begun."),
        ("fight", "", "Nobody has joined yet."),
        ("fight\nadd Ann 3", "Ctrl+R", "Go back to the live fight first."),
        ("fight\nadd Ann 3\nend", "", "The fight is over."),
        ("fight\nadd Ann 3", "", ""),
    ],
)
def test_an_action_knows_why_it_is_disabled(sit_down, lines, keys, reason):
    gm = sit_down(lines)
    gm.press(keys)
    actions = gm.window.context.actions
    assert actions.by_id["shout"].when.why_not() == reason
    assert actions.qt_actions["shout"].isEnabled() == (not reason)


@pytest.mark.parametrize("lines", ["", "roll", "roll\npass", "roll\npass\nend"])
def test_no_two_enabled_actions_share_a_key(sit_down, lines):
    actions = sit_down(f"fight\nadd Ann 3\n{lines}").window.context.actions.by_id.values()
    keys = [key for action in actions if action.is_enabled for key in action.keys.split()]
    assert [key for key in keys if keys.count(key) > 1] == []
