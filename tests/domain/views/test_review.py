import pytest

from ansage.views import review, rounds_table
from ansage.views.board import board
from ansage.views.rounds_table import About
from tests.support.table import acting, announcing, example


@pytest.fixture(scope="module")
def evening():
    return example("evening")


def knew(table):
    return review.knowledge(table.history, table.history.head)


@pytest.mark.parametrize(
    ("round_", "name", "announced", "happened"),
    [
        (1, "Eydan", "Shoots at Gobblin 1", "Lapsed: the target is down · delayed 26 → 20"),
        (1, "Gobblin 1", "Attacks Gordok · free: perceive · defensive", "3 damage"),
        (2, "Chief", "Attacks Gordok · offensive", "4 damage"),
        (2, "Mira", "Sustains Fireball · ●●○", "Done"),
        (3, "Mira", "Sustains Fireball · ●●●", "Gobblin 4 and 5: 8 damage; Gobblin 6: 5 damage"),
        (3, "Sniper", "Shoots at Gordok · aimed 2 rounds", "8 damage"),
        (3, "Eydan", "Aims at Chief", "Lapsed: it was interrupted"),
        (3, "Gobblin 4", "Attacks Mira · offensive", "Down"),
        (4, "Mira", "Shoots at Chief", "Revoked"),
        (5, "Gordok", "Does nothing · defensive", ""),
    ],
)
def test_announced_beside_happened(evening, round_, name, announced, happened):
    cell = rounds_table.mentions(evening.history.past())[round_, evening.id_of(name)]
    told = {each.about: each.text for each in cell}
    assert (told.get(About.ANNOUNCED, ""), told.get(About.HAPPENED, "")) == (announced, happened)


def test_a_fall_after_the_turn_has_a_line_of_its_own(evening):
    cell = rounds_table.mentions(evening.history.past())[1, evening.id_of("Gobblin 1")]
    assert [each.text for each in cell[1:]] == ["3 damage", "Down"] and cell[2].step > cell[1].step


def test_a_cell_leads_to_its_moments():
    cell = rounds_table.mentions(acting("hit 3").history.past())[1, 2]
    assert [each.step for each in cell] == [10, 11]


def test_whoever_took_no_part_in_a_round_has_no_cell(evening):
    cells = sorted(rounds_table.mentions(evening.history.past()))
    assert [round_ for round_, combatant in cells if combatant == evening.id_of("Bertram")] == [
        4,
        5,
    ]


def test_hit_points_over_the_fight_are_the_corrected_ones(evening):
    series = review.hit_points(evening.history.past())
    assert [hp for _step, hp in series[evening.id_of("Gordok")]] == [30, 27, 23, 15, 9]


def test_notes_on_a_step_follow_their_corrections():
    table = acting("annotate 5 Lucky\nannotate 5 Oops\nstrike 12\ncorrect 11 note Very lucky")
    assert review.notes_on(table.history, 5) == ["Very lucky"]


def test_an_announcer_knew_the_slower_ones_and_the_shouts_it_understood():
    table = announcing("Eydan: shout Duck\nattack Gobblin1")
    assert knew(table) == review.Knowledge([], ["Eydan shouts “Duck”."], ["Gobblin 1–3", "Eydan"])
    assert knew(table.play("pass")) == review.Knowledge(
        ["Gordok means to attack Gobblin 1."], [], ["Eydan"]
    )


def test_what_somebody_announced_before_falling_was_known():
    known = knew(announcing("pass\ndown Gordok\npass")).announcements
    assert known == ["Gordok means to do nothing."]


@pytest.mark.parametrize("meanwhile", ["", "reveal Gobblin"])
def test_a_player_knew_nothing_of_what_was_done_in_hiding(meanwhile):
    table = announcing(f"hide Gobblin\npass\nattack Eydan\n{meanwhile}\npass")
    assert knew(table).announcements == ["Gordok means to do nothing."]


def test_the_state_to_carry_on_from(evening):
    states = {each.name: review.as_left(evening.fight, each).text for each in evening.fight.cast}
    assert (states["Gordok"], states["Sila"]) == ("9 of 30 HP", "20 of 20 HP")
    assert states["Chief"] == "6 of 20 HP · Bleeding (1 round)"
    assert states["Gobblin 3"] == "Left · 3 of 8 HP"


def test_a_running_spell_is_carried_on():
    fight = announcing("pass\npass\nsustain Fire rounds 3\ndone\nend").fight
    assert review.as_left(fight, fight.cast[1]).text == "22 of 22 HP · Sustains Fire · ●○○"


@pytest.mark.parametrize("players", [False, True])
def test_a_condition_for_this_fight_is_not_carried_on(players):
    table = announcing("mark Gordok Fog this-fight")
    left = lambda: review.as_left(seen := board(table.history, players=players).fight, seen.cast[0])  # noqa: E731
    assert left().text == "30 of 30 HP · Fog (this fight)"
    table.play("end")
    assert left().text == "30 of 30 HP"
