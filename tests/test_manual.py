"""The manual's examples run, and its links lead somewhere."""

import re

import pytest

import bowers
from bowers.games import GAMES
from tests.support import ROOT, peer, random_states

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "page",
    [
        *(
            "README.md",
            "docs/play/club.md",
            "docs/play/conventions.md",
            "docs/library/library.md",
            "docs/library/puzzles.md",
        ),
        pytest.param("docs/library/learning.md", marks=pytest.mark.compiles),
    ],
)
def test_python_examples(page):
    examples = blocks(page, "python")
    assert examples
    for example in examples:
        if "bowers.rl" in example:
            peer("pyspiel" if "pyspiel" in example else "pettingzoo")
        exec(example, {})


def test_the_public_table_has_every_member_that_is_described():
    page = (ROOT / "docs/library/library.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (`.*?) \|", page.split("### The table")[1].split("###")[0])
    members = set(re.findall(r"`(\w+)", " ".join(rows)))
    assert {"tricks", "reckon"} < members
    for game in GAMES.values():
        if game.table.has_tricks:
            state = next(s for s in random_states(bowers.new(game.name, seed=1), 1) if s.view(0).contract)
            assert members <= set(dir(state.view(0).table)), game.name


def test_the_sample_record():
    record, whole_letters = blocks("docs/library/records.md", "toml")
    assert bowers.loads(whole_letters).view(None).table.rows[1].spares[1] == "प्या"
    assert bowers.loads(record).moves[-1] == "QD"


def _anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        assert not anchor or anchor in _anchors(path), (target, anchor)


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in readme] == []
