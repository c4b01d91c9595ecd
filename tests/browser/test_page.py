"""The exported page in Chromium, at the sizes of phones."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from ansage.exporting.export import FileType
from tests.benchmarks import fights
from tests.support.exports import render_all
from tests.support.table import Table, crowd, example

CHROMIUM = shutil.which("chromium")
# Where the variable is set, as `.ci/run` does, a missing browser is a failure.
pytestmark = pytest.mark.skipif(
    not (CHROMIUM or "WITH_CHROMIUM" in os.environ), reason="no Chromium"
)
SMALL = {"width": 320, "height": 568}
PHONE = {"width": 390, "height": 664}
ON_ITS_SIDE = {"width": 740, "height": 340}
FINGER = 44

BOXES = """(selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility())
    .map((each) => ({ ...each.getBoundingClientRect().toJSON(), text: each.textContent }))"""
CUT = """(selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent)"""
EVERY_STEP = """(player) => {
    const seen = [], next = player.querySelector(".on");
    const inView = (row) => {
        const [box, stage] = [row, row.closest(".stage")].map((e) => e.getBoundingClientRect());
        return box.height > 15 && box.top >= stage.top - 1 && box.bottom <= stage.bottom + 1;
    };
    for (;; next.click()) {
        seen.push({
            text: player.querySelector(".now p").textContent,
            arrows: player.querySelectorAll(".arrows .head").length,
            rows: [...player.querySelectorAll(".board li")].filter(inView).length,
            marked: [...player.querySelectorAll(".actor, .target, .involved")].map(inView),
        });
        if (next.ariaDisabled === "true") return seen;
    }
}"""


@pytest.fixture(scope="module")
def visit(tmp_path_factory):
    """Opens the page of those fights. It must raise no error and fetch nothing."""
    path, problems = tmp_path_factory.mktemp("page") / "chronicle.html", []

    def visit(histories, size, *, scripts=True):
        path.write_text(render_all(histories, FileType.HTML, players=False), "utf-8")
        for earlier in browser.contexts:
            earlier.close()
        page = browser.new_page(viewport=size, has_touch=True, java_script_enabled=scripts)
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda happened: problems.append(happened))
        page.on("console", lambda happened: problems.append(happened))
        page.on("request", lambda each: each.url == path.as_uri() or problems.append(each))
        page.goto(path.as_uri())
        return page

    assert CHROMIUM
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield visit
    assert not problems


def overlapping(page, selector):
    boxes = page.evaluate(BOXES, selector)
    assert boxes
    return [
        (one["text"], other["text"])
        for index, one in enumerate(boxes)
        for other in boxes[:index]
        if min(one["right"], other["right"]) - max(one["left"], other["left"]) > 1
        and min(one["bottom"], other["bottom"]) - max(one["top"], other["top"]) > 1
    ]


def to_the_replay(page, nth=0):
    page.locator("nav a", has_text="Replay").nth(nth).click()
    page.locator(".board li").first.wait_for()
    return page.locator(".player").nth(nth)


def test_nothing_is_cut_covered_or_too_small_for_a_finger(visit):
    long = Table("add Ada 9 hp 99 player\nadd Orc 5" + "\nroll\npass\npass\ndone\ndone" * 12)
    delays = "Ada: roll =999999\nOrc: roll =2\npass\npass\n! Ada: delay 999998\ndamage Ada 1"
    tables = (crowd(), example("evening"), long.play(delays.replace("Ada: roll", "! Ada: roll")))
    page = visit([each.history for each in tables], SMALL)
    to_the_replay(page)
    for size in (SMALL, ON_ITS_SIDE):
        page.set_viewport_size(size)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        assert page.evaluate(CUT, ".name, .who, .marker, .ghost, .doing, th") == []
        assert overlapping(page, ".name, .marker, .ghost") == []
        assert overlapping(page, ".plot span, .key span, thead span") == []
        targets = page.evaluate(BOXES, "a, button, input")
        assert [each for each in targets if min(each["width"], each["height"]) < FINGER] == []
    page.emulate_media(media="print")
    assert page.evaluate(BOXES, "button, nav, .replay") == []


def test_both_ends_of_every_step_of_a_crowd_are_in_view(visit):
    page = visit([fights.brawl(25, fights.steps_of(25, rounds=1))], SMALL)
    player = to_the_replay(page)
    frames = json.loads(player.locator("script").text_content())["frames"]
    for size in (SMALL, ON_ITS_SIDE):
        page.set_viewport_size(size)
        player.press("Home")
        seen = player.evaluate(EVERY_STEP)
        assert [each["text"] for each in seen] == [text for text, *_rest in frames]
        assert [each["arrows"] for each in seen] == [len(each[4] + each[6]) for each in frames]
        assert all(each["marked"] == [True, True] for each in seen[2:])
        assert seen[1]["rows"] >= 8
        assert all(each["height"] < 25 for each in page.evaluate(BOXES, ".who b")), "a name breaks"


def test_keys_links_and_back_move_through_the_replay(visit):
    page = visit([example("book").history, example("ford").history], PHONE)
    player = to_the_replay(page, 1)
    count = player.locator(".count")
    last = count.text_content().removeprefix("1 / ")
    for key, step in (("ArrowRight", 2), ("ArrowRight", 3), ("ArrowLeft", 2), ("End", last)):
        page.keyboard.press(key)
        assert count.text_content() == f"{step} / {last}"
    link = page.locator("#fight-2 .moments .turn a:visible")
    link.scroll_into_view_if_needed()
    top = page.evaluate("scrollY")
    link.click()
    player.locator(".now p", has_text="Fireball").wait_for()
    assert 0 <= player.bounding_box()["y"] < FINGER
    page.go_back()
    expect(link).to_be_in_viewport()
    assert page.evaluate("scrollY") == top


def test_without_scripts_the_story_stands_for_the_replay(visit):
    page = visit([example("ford").history], PHONE, scripts=False)
    assert "runs no scripts" in page.locator(".replay").inner_text()
    assert not page.locator("button:visible, .player:visible").count()
    page.locator(".moments .turn a:visible").click()
    assert page.url.endswith("#round-1-2")
    assert "Fireball" in page.locator("#round-1-2").inner_text()
