"""Outside the rules and `book`, code asks the game what it needs to know, and seldom which game it is."""

import ast
import re
from collections import Counter

from bowers.core.options import Options
from bowers.core.table import Phase, Table
from bowers.games import GAMES
from tests.support import ROOT

EXCEPTIONS = {
    "bots/conventions/__init__.py": 1,  # a call at the turn-up is not a bid
    "bots/expert/searchers.py": 1,  # écarté has a strategy of its own
    "coach/reasons/offers.py": 1,  # reasons that hold only at the turn-up
    "hosts/cli/main.py": 1,  # écarté has commands of its own
    "kernel/reading.py": 4,  # each family of games declares its own way of making trumps
    "kernel/translation.py": 1,  # only an auction has bids
    "records/egn/writing.py": 1,  # EGN holds only euchre for four
    "records/eureka.py": 3,  # tiles are spelt by the sentence
    "records/ptn/rules.py": 1,  # PTN has a dialect for each game
    "web/pages/playbills.js": 2,  # each game's emblem, and the link to the écarté adviser
    "web/study/charts.js": 1,  # the games whose charts are shipped
}
"""Every file that asks which game it is, and how many times."""
RULES = ("games/", "tricks/", "bots/book/")
# Written for one game alone, so the name of a phase tells them nothing about which it is.
OF_ONE_GAME = re.compile(r"eureka|ecarte|tile|egn/|rebuilding/")

PHASES = {phase.name for game in GAMES.values() for phase in game.phases}
CLASSES = {
    kind.__name__
    for game in GAMES.values()
    for own in (game.table, game.rules, *map(type, game.phases))
    for kind in own.__mro__
    if kind.__module__.startswith("bowers.games") and issubclass(kind, Table | Options | Phase)
}
_GAME = "|".join(GAMES)


def _words(nodes):
    """The strings that these are, or list."""
    each = [item for node in nodes for item in getattr(node, "elts", [node])]
    return {item.value for item in each if isinstance(item, ast.Constant)}


def _asks(node, phases):
    match node:
        case ast.Compare(left, _, right):
            words = _words([left, *right])
            # "euchre" is an outcome too.
            by_name = words & GAMES.keys() and "outcome" not in ast.unparse(node)
            return by_name or (words & phases and "phase" in ast.unparse(node))
        case ast.Match(subject, cases):
            words = _words(part for case in cases for part in ast.walk(case.pattern))
            return words & GAMES.keys() or (words & phases and "phase" in ast.unparse(subject))
        case ast.Dict(keys):
            return len(_words(keys) & GAMES.keys()) > 1
        case ast.Call(ast.Name("isinstance" | "issubclass"), [_, kinds]):
            return CLASSES & set(re.findall(r"\w+", ast.unparse(kinds)))


def in_python(text, phases=PHASES):
    """The lines that test a game's name or class, or a phase's, or begin a table by game."""
    tree = ast.parse(text)
    # An assertion decides nothing: it only tells the type checker.
    asserted = {part for node in ast.walk(tree) if isinstance(node, ast.Assert) for part in ast.walk(node)}
    return {node.lineno for node in ast.walk(tree) if node not in asserted and _asks(node, phases)}


def in_script(text, phases=PHASES):
    tests = [
        rf'(?<!page )(?<!kind )[!=]== "({_GAME})"',
        rf'"({_GAME})"\]\.includes',
        rf'\{{\s+"?({_GAME})"?: [^\n]*\s+"?({_GAME})"?:',
        *[r'\bphase [!=]== "', r"\]\.includes\([\w.?]*phase", r"[A-Z]\[[\w.?]*phase"] * bool(phases),
    ]
    return {text.count("\n", 0, found.start()) + 1 for found in re.finditer("|".join(tests), text)}


def places(package):
    found = Counter()
    for path in sorted([*package.rglob("*.py"), *package.rglob("*.js")]):
        name = path.relative_to(package).as_posix()
        if not name.startswith(RULES):
            search = in_python if path.suffix == ".py" else in_script
            lines = search(path.read_text("utf-8"), set() if OF_ONE_GAME.search(name) else PHASES)
            found[name] = len(lines)
    return dict(+found)


def test_only_the_listed_places_ask_which_game_it_is():
    assert places(ROOT / "src" / "bowers") == EXCEPTIONS, "Read Contract, Outcome or the phase's kind."


def test_each_way_of_asking_is_counted():
    python = """view.game == "ecarte"
state.game in ("euchre", "call-ace")
isinstance(table, Euchre | Ecarte)
view.phase != "order"
{"euchre": 1, "five-hundred": 2}
assert isinstance(table, Euchre)
view.kind is Kind.BID and view.outcome.kind == "euchre"
"""
    script = """game.name !== "eureka";
view.phase === "bid";
const DOINGS = WORDS[view.phase];
const PICTURES = {
  euchre: 1,
  "call-ace": 2 };
view.decision.kind === "bid" && view.outcome.kind === "euchre";
"""
    assert (in_python(python), in_script(script)) == ({1, 2, 3, 4, 5}, {1, 2, 3, 4})
