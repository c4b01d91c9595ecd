"""Tries exported pages in Chromium, and leaves screenshots and a PDF beside each.

It is no part of the suite, since it needs `chromium` on the PATH and `pip install playwright`:
`python tests/browser/check_page.py PAGE.html...`
"""

import json
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

SIZES = ({"width": 390, "height": 760}, {"width": 1280, "height": 800})


def step_through(page, replay):
    frames = json.loads(replay.locator("script").text_content())["frames"]

    def shows(index):
        assert replay.locator(".now p").text_content() == frames[index][0]
        *_words, rows, arrows, _actors, blows = frames[index]
        assert replay.locator(".board li").count() == len(rows)
        assert replay.locator(".arrows .head").count() == len(arrows) + len(blows)

    shows(0)
    for button, index in ((".on", 1), (".on", 2), (".back", 1)):
        replay.locator(button).click()
        shows(index)
    for key, index in (("ArrowRight", 2), ("End", -1), ("ArrowRight", -1), ("ArrowLeft", -2)):
        page.keyboard.press(key)
        shows(index)
    page.keyboard.press("Home")
    for _frame in range(busiest := max(range(len(frames)), key=lambda n: len(frames[n][5]))):
        page.keyboard.press("ArrowRight")
    shows(busiest)


def check(browser, path):
    for size in SIZES:
        page, problems = browser.new_page(viewport=size), []
        page.on("pageerror", problems.append)
        page.on("console", problems.append)
        page.on("request", lambda r, found=problems: r.url == path.as_uri() or found.append(r))
        page.goto(path.as_uri())
        for button in page.locator("[data-replay]").all()[:3]:
            button.click()
            slider = page.locator(f"#{button.get_attribute('data-replay')} input")
            assert slider.input_value() == button.get_attribute("data-frame")
            page.keyboard.press("Home")
        for replay in page.locator(".replay").all():
            step_through(page, replay)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        assert not problems, problems
        page.screenshot(path=path.with_suffix(f".{size['width']}.png"), full_page=True)
    page.emulate_media(media="print")
    assert not page.locator("button:visible").count()
    page.pdf(path=path.with_suffix(".pdf"), format="A4")
    page = browser.new_page(java_script_enabled=False)
    page.goto(path.as_uri())
    assert not page.locator("button:visible, .replay:visible").count()
    assert page.locator(".round p").first.is_visible()


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in sys.argv[1:]:
            check(chromium, Path(name).resolve())
            print(f"{name}: passed")
