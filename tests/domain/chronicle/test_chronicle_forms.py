"""The page and the Markdown as a browser or a chat would read them."""

import json
import re
import sys
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from ansage.exporting.export import FileType
from ansage.notation.words import quoted
from tests.support.exports import render
from tests.support.table import Table, example

AWKWARD = [
    *("<b>Oger</b>", "<script>", "R&D", "a|b", "*x*", "_y_", "`z`", "~~w~~", "&amp;", "\\*"),
    *("[a](b)", "![a](b)", "# One #", "1. One", "2) Two", "- x", "+ x", "> x", "{who}", "{{ 7 }}"),
    *('" onload="x', "</title>", "---", "</script>", "<!--<script>"),
]


class Document(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags, self.attributes = "", [], set()
        self.links, self._is_json = [], False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes |= {name for name, _value in attrs}
        self.links += [value for name, value in attrs if name == "href"]
        self._is_json = ("type", "application/json") in attrs

    def handle_data(self, data):
        self.text += "".join(strings(json.loads(data))) if self._is_json else data
        self._is_json = False


def strings(value):
    if isinstance(value, str):
        yield f"{value}\n"
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings(each)


def shown(table, form, players=False):
    text = render(table.history, form, players=players)
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return Document(text if form is FileType.HTML else markdown.render(text))


def with_everywhere(text):
    name = quoted(text)
    return Table(f"""
        fight {text}
        add {name} 10 hp 9 player
        add Orc 5 hp 1
        {name}: roll =20
        Orc: roll =6
        {name}: shout {text}
        Orc: sustain {name}
        {name}: attack Orc note {name}
        mark Orc {name}
        hit 1
        note {text}
        tell {text}.
    """)


@pytest.mark.parametrize("players", [False, True], ids=["gm", "players"])
@pytest.mark.parametrize("form", [FileType.HTML, FileType.MARKDOWN])
def test_names_and_shouts_appear_as_typed(form, players):
    harmless = shown(with_everywhere("Zed"), form, players)
    assert "Zed shouts “Zed”." in harmless.text
    for text in AWKWARD:
        seen = shown(with_everywhere(text), form, players)
        assert seen.text == harmless.text.replace("Zed", text)
        assert (seen.tags, seen.attributes) == (harmless.tags, harmless.attributes)


def test_markdown_leaves_an_ampersand_alone_for_chats_that_show_backslashes():
    assert "**R&D**" in render(Table("add R&D 5").history, FileType.MARKDOWN, players=False)


def test_the_page_needs_nothing_beside_it():
    table = example("evening")
    page = shown(table, FileType.HTML)
    assert not {"link", "img", "iframe"} & set(page.tags)
    assert "src" not in page.attributes
    assert all(link.startswith("#") for link in page.links)
    assert not re.search(r"url\(|@import|//", page.text)


def test_every_round_has_its_picture_and_only_the_gm_has_asides():
    table = example("evening")
    for players, asides in ((False, 2), (True, 0)):
        tags = shown(table, FileType.HTML, players).tags
        assert (tags.count("figure"), tags.count("aside")) == (5, asides)


def test_the_work_grows_in_step_with_the_fight():
    def calls(rounds):
        round_ = "roll\npass\npass\n! Ada: delay 1\ndone\ndone\nnote x\n"
        history = Table("add Ada 10 player\nadd Orc 5\n" + round_ * rounds).history
        made = []
        sys.setprofile(lambda *_call: made.append(None))
        try:
            for players in (False, True):
                render(history, FileType.HTML, players=players)
        finally:
            sys.setprofile(None)
        return len(made)

    calls(1)  # Compiles the template.
    assert calls(40) < 4.2 * calls(10)
