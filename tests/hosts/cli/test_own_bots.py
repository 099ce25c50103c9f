"""A user's bot in each command, and at a server's table."""

import json
import signal
import subprocess
import sys

import pytest

import bowers
from bowers.bots.instinct import weights
from bowers.hosts.cli.main import main
from tests.hosts.server.harness import PATIENCE, Server, bearer, new_token

MINE = """
import pathlib
import bowers

pathlib.Path("imported").touch()

class Net:
    def __init__(self, seed):
        assert isinstance(seed, int)
        self.book = bowers.bot("book", seed)

    def choose(self, view):
        assert isinstance(view, bowers.View)
        print("thinking")
        with open("seats", "a") as file:
            file.write(str(view.seat))
        return self.book.choose(view)

class Raises:
    def choose(self, view):
        raise KeyError("no such card")
"""


@pytest.fixture(autouse=True)
def mine(tmp_path, home):
    (tmp_path / "mine.py").write_text(MINE)
    home["XDG_CACHE_HOME"] = str(tmp_path / "cache")


def test_play_seats_a_class_as_a_bot(run, tmp_path):
    done = run("play", "euchre", "--seats", "mine:Net,book,mine:Raises", "--bot", "book", "-o", "deals=1")
    assert done.returncode == 0, done.stderr
    assert set((tmp_path / "seats").read_text()) == {"0"}
    assert "mine:Raises raised KeyError" in done.stdout


def test_a_temperament_alone_names_instinct(run):
    done = run("simulate", "euchre", "--bots", "timid,Bold", "--games", 1, "-o", "deals=1", "--json")
    assert json.loads(done.stdout)["bots"] == ["cautious-instinct", "bold-instinct"] * 2
    done = run("play", "euchre", "--seats", "timid,book,bold", "--bot", "book", "-o", "deals=1")
    assert "After the one deal" in done.stdout, "no seat waits for a person"


def test_simulate_takes_a_class_and_a_network(run, tmp_path):
    (tmp_path / "own.net").write_bytes((weights.SHIPPED / "euchre-4.net").read_bytes())
    done = run("simulate", "euchre", "--bots", "mine:Net,own.net", "--games", 1, "-o", "deals=1", "--json")
    assert json.loads(done.stdout)["bots"] == ["mine:Net", "own.net"] * 2
    assert set((tmp_path / "seats").read_text()) == {"0", "2"}


@pytest.mark.parametrize(
    "command",
    [
        "play euchre --seats Ann,{},book,book",
        "play euchre --bot {}",
        "simulate euchre --bots {}",
        "arena euchre book {}",
        "train euchre --against {}",
    ],
)
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("mine.py", "as module:Class"),
        ("mine:", "as module:Class"),
        ("missing.net", "cannot be read"),
        (str(weights.SHIPPED / "ecarte-2.net"), "is a network for ecarte-2, and this table is euchre-4"),
    ],
)
def test_every_command_refuses_a_bad_name_in_the_same_words(
    command, name, words, capsys, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert main([word.format(name) for word in command.split()]) == 2
    assert words in capsys.readouterr().err


def test_a_record_from_elsewhere_loads_no_code_unasked(run, tmp_path):
    state = bowers.new("ecarte", seed=1, names=["Ann", "North"])
    notes = {"terminal": {"seats": ["person", "mine:Net"]}}
    (tmp_path / "sent.toml").write_text(bowers.dumps(state.replace(notes=notes)))
    refused = run("play", "sent.toml", "--resume")
    assert (refused.returncode, (tmp_path / "imported").exists()) == (2, False)
    assert "loaded only if you name it" in refused.stderr
    named = run("play", "sent.toml", "--resume", "--bot", "mine:Net")
    assert "--seats Ann,mine:Net --resume" in named.stdout


def test_ones_own_game_resumes_with_its_bot(run, tmp_path):
    assert run("play", "ecarte", "--seats", "Ann,mine:Net").returncode == 0
    (tmp_path / "imported").unlink()
    assert (run("play", "--resume").returncode, (tmp_path / "imported").exists()) == (0, True)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    (folder / "bait.py").write_text(f"open({str(folder / 'bitten')!r}, 'w')\nclass Net: choose = print")
    with Server(folder, prelude=f"import sys; sys.path.append({str(folder)!r})") as server:
        yield server


@pytest.mark.parametrize("name", ["bait:Net", "bold-bait:Net", str(weights.SHIPPED / "euchre-4.net")])
def test_a_visitor_cannot_name_code_or_a_file(server, name):
    made = server.http.post("/api/tables", json={"game": "euchre", "bots": name}, headers=bearer(new_token()))
    (ann,) = server.seat_people(1, start=False)
    assert made.json()["error"] == ann.ask("configure", bots=[name] * 4)["error"] == "bad_options"
    assert not (server.data.parent / "bitten").exists()


@pytest.fixture
def join(server, home, tmp_path):
    started = []

    def join(code, *arguments):
        argv = [sys.executable, "-m", "bowers", "join", f"{server.url}/t/{code}", *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(argv, env=home | {"no_proxy": "*"}, cwd=tmp_path, **pipes))
        return started[-1]

    yield join
    for process in started:
        process.kill()
        process.communicate()


def guests(person):
    return [seat["name"] for seat in person.table["seats"] if seat["person"] and seat["program"]]


def test_two_copies_join_play_a_game_and_are_marked_as_bots(server, join, tmp_path):
    (ann,) = server.seat_people(1, start=False, options={"deals": 2})
    copies = [join(ann.code, "mine:Net") for _ in range(2)]
    ann.until(lambda: len(guests(ann)) == 2)
    assert guests(ann) == ["Net", "Net 2"]
    ann.do("start")
    ending = ann.play_out()["ending"].format(*ann.view["names"])
    for copy in copies:
        assert (copy.communicate(timeout=PATIENCE)[0].splitlines()[-1], copy.returncode) == (ending, 0)
    assert set((tmp_path / "seats").read_text()) == {"1", "2"}
    record = bowers.loads(server.http.get(f"/api/tables/{ann.code}/record").text)
    assert record.notes["programs"] == [1, 2]


def test_a_bot_outlasts_a_restart_and_stays_for_the_rematch(server, join):
    (ann,) = server.seat_people(1, start=False, game="ecarte", options={"deals": 1})
    bot = join(ann.code, "book", "--games", "2", "--name", "Bookworm")
    ann.until(lambda: guests(ann))
    ann.do("start")
    server.restart()
    ann = server.join(ann.code, ann.token)
    ann.play_out()
    ann = server.join(ann.do("rematch")["code"], ann.token)
    ann.sit("Player 0")
    ann.until(lambda: guests(ann) == ["Bookworm"])
    ann.do("start")
    ann.play_out()
    endings, said = bot.communicate(timeout=PATIENCE)
    assert (len(endings.splitlines()), bot.returncode) == (2, 0), said


def test_a_bot_that_fails_hands_over_to_a_stand_in(server, join):
    (ann,) = server.seat_people(1, start=False, game="ecarte", options={"deals": 1})
    bot = join(ann.code, "mine:Raises")
    ann.until(lambda: guests(ann))
    ann.do("start")
    ann.play_out()
    assert "mine:Raises, in deal 1, raised KeyError" in bot.communicate(timeout=PATIENCE)[1]
    assert (bot.returncode, ann.table["seats"][1]["stand_in"]) == (2, True)


def test_a_late_bot_asks_and_once_stopped_gets_its_seat_back(server, join):
    (ann,) = server.seat_people(1, game="eureka", players=2)
    bot = join(ann.code, "book")
    ann.until(lambda: ann.table["seats"][1]["asking"])
    assert ann.table["seats"][1]["program"]
    ann.do("admit", seat=1)
    assert "being asked" in bot.stderr.readline()
    assert "has seat 1" in bot.stderr.readline()
    bot.send_signal(signal.SIGTERM)
    ann.until(lambda: ann.table["seats"][1]["stand_in"])
    bot.wait(PATIENCE)
    join(ann.code, "book")
    ann.until(lambda: not ann.table["seats"][1]["stand_in"])
    assert guests(ann) == ["book"]


def test_join_says_what_is_wrong(server, capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("no_proxy", "*")
    full = server.seat_people(2, start=False, game="ecarte")[0].code
    for link, words in {
        "K7QM2X": "not a table's link",
        f"{server.url}/t/{full}#key=abc": "moves a person's seat",
        f"{server.url}/t/AAAAAA": "no table",
        f"{server.url}/elsewhere/t/{full}": "No table answers",
        f"{server.url}/t/{full.lower()}": "Every seat is taken",
    }.items():
        assert main(["join", link, "book"]) == 2
        assert words in capsys.readouterr().err
