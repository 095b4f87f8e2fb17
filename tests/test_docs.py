"""The manual points at nothing that is gone, and leaves out no option or public name."""

import re
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

import pytest

from repl.cli import COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = {
    page: page.read_text(encoding="utf-8")
    for page in (ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md")))
}
MANUAL = "\n".join(text for page, text in PAGES.items() if page.name != "CHANGELOG.md")


def prose(text):
    return re.sub(r"(?ms)^```.*?^```", "", text)


def anchors(text):
    headings = re.findall(r"(?m)^#+ (.*)", prose(text))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page, text):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(text)):
        name, _, anchor = link.partition("#")
        target = (page.parent / name).resolve() if name else page
        if not target.exists() or (anchor and anchor not in anchors(PAGES.get(target, ""))):
            yield link


def test_every_link_leads_somewhere():
    broken = {page.name: list(broken_links(page, text)) for page, text in PAGES.items()}
    assert {name: links for name, links in broken.items() if links} == {}


def test_a_broken_link_is_noticed():
    text = "[a](docs/saves.md#replay) [b](docs/saves.md#gone) [c](gone.md)"
    assert list(broken_links(ROOT / "README.md", text)) == ["docs/saves.md#gone", "gone.md"]


def test_every_file_of_the_project_that_is_named_is_there():
    paths = re.findall(
        r"`((?:interpreter|repl|rules|tests|check|runtime|syntax)/[\w./-]*)`", MANUAL
    )
    modules = [name.replace(".", "/") for name in re.findall(r"-m (tests\.[\w.]*\w)", MANUAL)]
    sources = "".join(
        path.read_text(encoding="utf-8")
        for path in (*ROOT.glob("interpreter/**/*.py"), *ROOT.glob("repl/**/*.py"))
    )
    named = {*paths, *modules, *re.findall(r"docs/[\w-]+\.md", sources)}
    assert paths and modules
    places = {
        name: (ROOT / name, ROOT / f"{name}.py", ROOT / "interpreter" / name) for name in named
    }
    assert [name for name in named if not any(place.exists() for place in places[name])] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_option_is_in_the_manual(command):
    parser = ArgumentParser(add_help=False)
    import_module(f"repl.commands.{command}").add_arguments(parser)
    options = re.findall(r"(?m)^  (?:-\w.*?, )?(--[\w-]+)", parser.format_help())
    assert [one for one in options if not re.search(rf"{one}\b", MANUAL)] == []
    assert len(re.findall(rf"(?m)^\|[^|]*`{command}[ `]", PAGES[ROOT / "docs/commands.md"])) == 1


@pytest.mark.parametrize(
    "package, page",
    [("interpreter", "api"), ("interpreter.bots", "bots"), ("interpreter.referee", "api")],
)
def test_every_public_name_is_in_the_manual(package, page):
    code = " ".join(re.findall(r"`+([^`]+)`+", PAGES[ROOT / f"docs/{page}.md"]))
    assert set(import_module(package).__all__) - set(re.findall(r"\w+", code)) == set()


def test_a_message_cites_a_page_where_it_is_installed():
    sources = [*ROOT.glob("interpreter/**/*.py"), *ROOT.glob("repl/**/*.py")]
    code = "".join(re.sub(r'(?s)""".*?"""|# [^\n]*', "", one.read_text("utf-8")) for one in sources)
    assert re.findall(r"docs/[\w-]+\.md", code) == []
    cited = re.findall(r"manual_page\(.([\w-]+).\)", code)
    assert cited and [name for name in cited if ROOT / f"docs/{name}.md" not in PAGES] == []
