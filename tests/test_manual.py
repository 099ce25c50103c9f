"""The manual's examples run, what it names is there, and its links lead somewhere."""

import doctest
import importlib
import inspect
import pkgutil
import re
import shlex

import pytest
import typer

import bowers
from bowers.games import GAMES
from bowers.hosts.cli.main import app
from bowers.hosts.cli.study import is_a_command
from tests.support import ROOT, peer, random_states

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
COMPILED = (
    "bowers.rl.vector",
    "bowers.data.played",
    "bowers.solve",
    "bowers.advise",
    "bowers.review",
    "bowers.study",
)


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", text(page))


def example(source, name):
    compiles = any(call in source for call in COMPILED)
    return pytest.param(source, id=name, marks=[pytest.mark.compiles] * compiles)


def examples():
    for page in PAGES:
        for number, source in enumerate(blocks(page, "python"), 1):
            # A client needs a server, and is run by that server's tests.
            if "websockets" not in source:
                yield example(source, f"{page.relative_to(ROOT)}-{number}")


@pytest.mark.parametrize("source", list(examples()))
def test_python_examples(source):
    if "bowers.rl" in source:
        peer("pyspiel" if "pyspiel" in source else "pettingzoo")
    exec(source, {})


def docstrings():
    public = [getattr(bowers, name) for name in bowers.__all__]
    for thing in public:
        found = [each for each in doctest.DocTestFinder().find(thing) if each.examples]
        is_one_error = inspect.isclass(thing) and bowers.BowersError in thing.__bases__
        assert found or is_one_error, f"{thing.__name__} has no example"
        yield from (example(each.docstring, each.name) for each in found)


@pytest.mark.parametrize("docstring", list(docstrings()))
def test_examples_in_docstrings(docstring, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(docstring, {"Move": bowers.Move}, "example", None, 0)
    assert doctest.DocTestRunner().run(test).failed == 0


def dotted_names():
    words = "\n".join(map(text, PAGES))
    names = set(re.findall(r"(?<![\w/.-])(?:bowers|benchmarks)(?:\.[A-Za-z_]\w*)+", words))
    names |= {f"{home}.{name}" for name, home in re.findall(r"`(\w+)\([^`]*`, from `(bowers[\w.]*)`", words)}
    return sorted(name for name in names if not name.startswith("bowers.sqlite3"))


@pytest.mark.parametrize("name", dotted_names())
def test_each_name_is_there(name):
    if name.startswith("benchmarks."):
        assert (ROOT / f"{name.replace('.', '/')}.py").is_file()
        return
    if name.startswith("bowers.rl.gym"):
        peer("gymnasium")
    importlib.import_module("bowers.rl")
    assert pkgutil.resolve_name(name) is not None


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_each_file_is_there(page):
    """A path may begin at the root of the clone, or at any package."""
    paths = re.findall(r"(?<![\w/.-])(?:[a-z_]+/)+[a-z\d_-]+\.(?:py|js|css|npz|md|toml)\b", text(page))
    homes = [ROOT, ROOT / "tests/browser", *(file.parent for file in (ROOT / "src").rglob("__init__.py"))]
    assert [path for path in paths if not any((home / path).exists() for home in homes)] == [
        "games/whist.py"
    ] * ("# Adding a game" in text(page))


def command_lines():
    for page in PAGES:
        shown = re.findall(r"(?m)(?:^(?:\$ )?|`)bowers ([^`#\n]*)", text(page))
        yield from shown


def test_each_command_and_flag_is_there():
    root, missing, lines = typer.main.get_command(app), [], list(command_lines())
    for line in lines:
        command, words = root, shlex.split(line)
        words = words if words[0] in root.commands or words[0] not in GAMES else ["play", *words]
        words = (
            [words[0], "ask", *words[1:]]
            if words[0] == "study" and words[1:2] and not is_a_command(words[1])
            else words
        )
        while words and hasattr(command, "commands") and not words[0].startswith("-"):
            command = command.commands[words.pop(0)]
        flags = {"--help", *flags_of(command)}
        missing += [
            (line, word) for word in words if re.fullmatch(r"--?[a-z][a-z-]*", word) and word not in flags
        ]
    everywhere, groups = set(), [root]
    for command in groups:
        everywhere |= flags_of(command)
        groups += getattr(command, "commands", {}).values()
    # A table of flags stands under its command.
    cells = (cell for page in PAGES for cell in re.findall(r"(?m)^\| (`-.*?) \|", text(page)))
    tabled = {flag for cell in cells for flag in re.findall(r"`(--?[a-z-]+)", cell)}
    assert (missing, tabled - everywhere) == ([], set())
    assert lines


def flags_of(command):
    return {flag for option in command.params for flag in (*option.opts, *option.secondary_opts)}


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
