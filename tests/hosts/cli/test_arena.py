"""`bowers arena` as people run it: their own bots, several processes, interruptions and a cluster."""

import csv
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import psutil
import pytest

import bowers
from bowers.arena.checkpoint import Checkpoint
from bowers.arena.match import Match, Trial, TrialResult
from bowers.bots.instinct import weights
from bowers.games import GAMES
from bowers.hosts.cli.main import main
from bowers.system.seeds import derive_seed
from tests.hosts.server.harness import wait_until
from tests.support import peer

BOTS = '''
import os, pathlib, random, sys, time

class Lucky:
    def choose(self, view):
        print("thinking")
        return random.choice(view.legal)

class Dawdles:
    def choose(self, view):
        time.sleep(0.0001)
        return random.choice(view.legal)

class Stalls:
    """Some way into the match, one process stops for good, and says which it is."""
    deals = 0

    def __init__(self, seed):
        self.rng = random.Random(seed)
        Stalls.deals += 0.25
        trap = pathlib.Path(os.environ["TRAP"])
        if Stalls.deals > 5 and trap.exists():
            try:
                trap.rename(trap.with_name(f"stalled-{os.getpid()}"))
            except OSError:
                return
            time.sleep(250)

    def choose(self, view):
        return self.rng.choice(view.legal)

class Raises:
    def choose(self, view):
        raise KeyError("no\\nsuch \\x1b[2J card")

class Cheats:
    def choose(self, view):
        return "bid 7H"

class Forgets:
    def choose(self, view):
        pass

class Quits:
    def choose(self, view):
        sys.exit(0)

class Crashes:
    def choose(self, view):
        os._exit(1)

class Succeeds:
    def choose(self, view):
        os._exit(0)

class Killed:
    def choose(self, view):
        os.kill(os.getpid(), 9)

class Cancels:
    def choose(self, view):
        import asyncio
        raise asyncio.CancelledError

class Needy(Lucky):
    def __init__(self, depth):
        pass

class Mute:
    pass
'''
until = partial(wait_until, seconds=120)
STALLING = ("euchre", "mine:Stalls", "book", "--deals", "60", "--json")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(BOTS)
    (tmp_path / "broken.py").write_text("import no_such_library\n")
    (tmp_path / "leaves.py").write_text("import os\nos._exit(0)\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("TRAP", str(tmp_path / "trap"))
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield tmp_path
    sys.modules.pop("mine", None)


@pytest.fixture
def arena(capsys):
    def run(*arguments):
        status = main(["arena", *arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def spawn():
    with ExitStack() as stack:

        def start(*arguments, **options):
            options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
            process = stack.enter_context(subprocess.Popen([sys.executable, "-m", *arguments], **options))
            stack.callback(process.kill)
            return process

        yield start


def stalled_process(folder):
    return int(until(lambda: list(folder.glob("stalled-*")))[0].name.partition("-")[2])


def checkpoints(folder):
    return list(folder.glob("cache/**/arena/*.txt"))


@pytest.mark.quick
def test_the_report(arena, folder):
    status, out, err = arena(
        "500", "book", "random", "--deals", "30", "--games", "2", "--workers", "1", "--json"
    )
    report = json.loads(out)
    assert (status, err, checkpoints(folder)) == (0, "", [])
    assert (report["game"], report["deals"], report["games"]) == ("five-hundred", 30, 2)
    assert 0 < report["ci95"][0] < report["points_per_deal"] < report["ci95"][1]
    assert report["win_rate"] == 1


@pytest.mark.quick
def test_the_summary_in_words(arena):
    _, out, _ = arena("ecarte", "book", "book", "--deals", "1", "--games", "1", "--workers", "1")
    assert "book against book: +0.000 points a deal over 1 duplicate deal\n" in out
    assert "won 50.0%" in out


@pytest.mark.quick
def test_many_bots_and_their_partnerships_are_rated(arena):
    _, out, _ = arena(
        "euchre", "random", "book", "--mixed", "--deals", "60", "--games", "1", "--workers", "1"
    )
    matches, ratings, partners, games = (part.splitlines()[1:] for part in out.split("\n\n"))
    assert (len(matches), len(games)) == (6, 3)
    assert [line.split()[0] for line in ratings] == ["book", "random+book", "random"]
    assert [line.split()[0] for line in partners] == ["book", "random"]
    assert all("95% interval" in line for line in ratings + partners)


@pytest.mark.quick
def test_the_file_has_each_deal_and_enough_to_play_it_again(arena, folder):
    bots = "book", "book+random", "random"
    flags = "--deals", "8", "--games", "1", "--workers", "1", "--json", "--out", "deals.csv"
    report = json.loads(arena("euchre", *bots, *flags)[1])
    rows = list(csv.DictReader((folder / "deals.csv").read_text().splitlines()))
    deals = [row for row in rows if row["kind"] == "deal"]
    assert (len(rows), len(deals)) == (27, 24)
    for match in report["matches"]:
        results = [float(row["result"]) for row in deals if [row["first"], row["second"]] == match["bots"]]
        assert sum(results) / 8 == match["points_per_deal"]
    for row in deals:
        ours, gaps = int(row["first_seats"][0]), []
        for table in (1, 2):
            state = bowers.new("euchre", seed=row["seed"], deals=1)
            seeds = [derive_seed(state.seed, "bot", seat, size=4) for seat in range(4)]
            players = [bowers.bot(row[f"table_{table}_bot_{seat}"], seeds[seat]) for seat in range(4)]
            while not state.over:
                state = state.play(players[state.turn].choose(state.view(state.turn)))
            assert state.scores == tuple(int(row[f"table_{table}_score_{seat}"]) for seat in range(4))
            gaps.append(state.scores[ours] - state.scores[1 - ours])
        assert float(row["result"]) == (gaps[0] - gaps[1]) / 2


@pytest.mark.quick
def test_a_seed_stays_text_in_the_file(arena, folder):
    arena("ecarte", "book", "book", "--deals", "1", "--workers", "1", "--seed", "=1+1", "--out", "d.csv")
    assert '"\'=1+1/deal/1"' in (folder / "d.csv").read_text()


@pytest.mark.quick
def test_results_that_cannot_be_written_are_kept_for_the_next_run(arena, folder, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    match = "euchre", "book", "random", "book+random", "--deals", "4", "--workers", "1", "--out"
    arena(*match, "whole.csv")
    with monkeypatch.context() as patch:
        patch.setattr("bowers.system.atomic_write._rename", full)
        status, _, err = arena(*match, "d.csv")
    assert (status, "No space left" in err) == (2, True)
    assert "Resuming, with 12 of 12" in arena(*match, "d.csv")[2]
    assert (folder / "d.csv").read_bytes() == (folder / "whole.csv").read_bytes()


def test_a_file_with_a_plus_in_its_name_is_one_bot(arena, folder):
    (folder / "a+b.net").write_bytes(weights.shipped(weights.TrainedFor("euchre", 4)).to_bytes())
    assert "a+b.net against book:" in arena("euchre", "a+b.net", "book", "--deals", "1", "--workers", "1")[1]


@pytest.mark.quick
@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("euchre book", "at least two"),
        ("euchre book random book+book", '"book" is entered twice'),
        ("euchre book book+random random+book", "entered twice"),
        ("euchre book book --mixed", "entered twice"),
        ("euchre book book+random --mixed", "name each bot by itself"),
        ("euchre book book+", "Name a partnership as"),
        ("euchre book,random", "Put a space between bots"),
        ("euchre bold bold-instinct book", '"bold-instinct" is entered twice'),
        ("euchre book book+randon", "Did you mean random?"),
        ("euchre book book+random+instinct", "has sides of 2"),
        ("call-ace book random --mixed", "has no fixed partners"),
        (f"euchre --mixed {' '.join(f'mine:Bot{n}' for n in range(11))}", "64 bots and partnerships, not 66"),
        ("euchre book random instinct --deals 4000000", "3,333,333 deals or games at most"),
        ("euchre book random --out d.xlsx", "must end in .csv"),
        ("euchre book random --out nowhere/d.csv", "a folder that exists"),
    ],
)
def test_a_bad_field_is_refused_before_any_play(arena, line, says):
    status, out, err = arena(*line.split())
    assert (status, out, says in err) == (2, "", True), err


def test_the_seed_alone_decides_even_for_a_bot_that_prints_and_uses_the_random_module(arena, spawn):
    match = ("call-ace", "mine:Lucky", "book", "--deals", "40", "--games", "2", "--json")
    alone = json.loads(arena(*match, "--workers", "1")[1])
    assert json.loads(spawn("bowers", "arena", *match, "--workers", "3").communicate()[0]) == alone
    assert json.loads(arena(*match, "--workers", "1", "--seed", "2")[1])["ci95"] != alone["ci95"]


@pytest.mark.parametrize(
    ("bot", "says"),
    [
        ("mine:Raises", "raised KeyError: 'no\\nsuch \\x1b[2J card' (mine.py, line "),
        ("mine:Cheats", 'with seed "1/deal/1", played "bid 7H": '),
        ("mine:Forgets", "returned None, which is not a move"),
        ("mine:Quits", "raised SystemExit"),
        ("mine:Cancels", "raised CancelledError"),
        ("mine:Needy", "could not be made: TypeError"),
        ("mine:Mute", "no choose(view) method"),
        ("mine:Absent", 'has no class "Absent"'),
        ("absent.bots:Bot", 'There is no module "absent.bots"'),
        ("broken:Bot", "No module named 'no_such_library' (broken.py, line 1)"),
        ("mine.py:Lucky", "module:Class"),
        ("mine.Lucky", "module:Class"),
        (":", "module:Class"),
        ("bok", "Did you mean book?"),
    ],
)
def test_a_faulty_bot_gets_one_line(arena, bot, says):
    status, out, err = arena("euchre", "book", bot, "--workers", "1")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert says in err


@pytest.mark.parametrize(
    ("bot", "says"), [("mine:Raises", "raised KeyError"), ("mine:Crashes", "process died")]
)
def test_a_fault_in_a_worker_gets_one_line(spawn, bot, says):
    process = spawn("bowers", "arena", "euchre", bot, "book", "--workers", "2")
    out, err = process.communicate()
    assert (process.returncode, out, err.count("\n")) == (2, "", 1)
    assert says in err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
@pytest.mark.parametrize("workers", ["1", "3"])
@pytest.mark.parametrize(
    ("bot", "says"),
    [
        ("mine:Succeeds", "playing mine:Succeeds against book: it exited with status 0."),
        ("mine:Killed", "killed by signal 9"),
        ("leaves:Bot", "Importing leaves:Bot ended the process: it exited with status 0."),
    ],
)
def test_a_bot_that_ends_its_process_fails_the_match(spawn, bot, says, workers):
    process = spawn("bowers", "arena", "euchre", bot, "book", "--workers", workers)
    out, err = process.communicate()
    assert (process.returncode, out, err.count("\n")) == (2, "", 1)
    assert says in err


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        ("--deals 0", "--deals"),
        ("--games 99999999999", "--games"),
        ("--workers 2 --scheduler tcp://127.0.0.1:1", "not both"),
        ("--scheduler nope://127.0.0.1:1", "not an address"),
        ("--scheduler 127.0.0.1:99999", "not an address"),
        ("--scheduler=", "not an address"),
        ("--players 9", "2, 3, 4 or 6 players"),
    ],
)
@pytest.mark.quick
def test_bad_flags(arena, flags, says):
    status, _, err = arena("euchre", "book", "book", *flags.split())
    assert status == 2
    assert says in err


def test_without_dask_it_names_the_install_command(arena, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = arena("euchre", "book", "book", "--scheduler", "tcp://127.0.0.1:1")
    assert status == 2
    assert 'pip install ".[cluster]"' in err


@pytest.mark.skipif(
    sys.platform != "linux", reason="It sends signals, and moves the cache by XDG_CACHE_HOME."
)
@pytest.mark.parametrize(
    ("how", "workers"), [("SIGINT", "1"), ("SIGINT", "2"), ("SIGTERM", "2"), ("SIGKILL", "2")]
)
def test_an_interrupted_match_resumes_to_the_same_result(arena, spawn, folder, how, workers):
    whole = arena(*STALLING, "--workers", "1")[1]
    (folder / "trap").touch()
    process = spawn("bowers", "arena", *STALLING, "--workers", workers)
    stalled = psutil.Process(stalled_process(folder))
    until(lambda: checkpoints(folder) and checkpoints(folder)[0].stat().st_size)
    process.send_signal(getattr(signal, how))
    out, err = process.communicate(timeout=120)  # The pipes close only when the workers have gone too.
    if how != "SIGKILL":
        assert (process.returncode, err.count("\n"), stalled.is_running()) == (130, 1, False)
        assert json.loads(out)["deals"] < 60
    with checkpoints(folder)[0].open("ab") as checkpoint:
        checkpoint.write(b"\n\xff\x00\ndeal 60 9")  # As a power cut might leave it.

    status, out, err = arena(*STALLING, "--workers", "1")
    assert (status, out, checkpoints(folder)) == (0, whole, [])
    assert err.startswith("Resuming, with ")


def test_progress_is_kept_only_for_the_same_match_and_the_same_code(arena, folder):
    def after_a_great_first_deal(*flags, edit=""):
        sys.path.insert(0, str(folder))
        match = Match("euchre", GAMES["euchre"].configure(None, None, {}), ("mine:Stalls", "book"), 1)
        Checkpoint(match).add({Trial("deal", 1): TrialResult(6000)})
        (folder / "mine.py").write_text(BOTS + edit)
        return json.loads(arena(*STALLING, "--workers", "1", *flags)[1])["points_per_deal"]

    assert after_a_great_first_deal() > 90
    assert after_a_great_first_deal("--fresh") < 0
    assert after_a_great_first_deal("-o", "joker") < 0
    assert after_a_great_first_deal(edit="# Better now.") < 0


@pytest.mark.quick
def test_a_second_run_of_a_match_leaves_the_first_ones_progress_alone(arena):
    checkpoint = Checkpoint(Match("euchre", GAMES["euchre"].configure(None, None, {}), ("book", "random"), 1))
    with checkpoint.held():
        checkpoint.add(progress := {Trial("deal", 1): TrialResult(6000)})
        status, out, err = arena("euchre", "book", "random", "--deals", "5", "--workers", "1", "--fresh")
    assert (status, "over 5 duplicate deals" in out, checkpoint.read()) == (0, True, progress)
    assert "will not save its progress" in err


def test_a_match_goes_on_where_progress_cannot_be_saved(arena, folder):
    (folder / "cache").touch()
    assert json.loads(arena(*STALLING, "--workers", "1")[1])["deals"] == 60


@pytest.mark.cluster
def test_a_cluster_that_loses_a_worker_gives_the_same_result(arena, spawn, folder, monkeypatch):
    distributed = peer("distributed")
    whole = arena(*STALLING, "--workers", "1")[1]
    (folder / "trap").touch()
    (elsewhere := folder / "cluster").mkdir()  # The cluster has no copy of the bot.
    details = elsewhere / "scheduler.json"
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    quietly = {
        "cwd": elsewhere,
        "stderr": subprocess.DEVNULL,
        "env": {**os.environ, "TMPDIR": str(elsewhere)},
    }
    shared = [*loopback, "--scheduler-file", str(details)]
    spawn("distributed.cli.dask_scheduler", *shared, "--port", "0", "--idle-timeout", "200s", **quietly)
    single = ["--no-nanny", "--nthreads", "1", "--death-timeout", "120"]
    workers = [spawn("distributed.cli.dask_worker", *shared, *single, **quietly) for _ in range(2)]
    until(lambda: details.exists() and details.read_text().rstrip().endswith("}"))
    address = json.loads(details.read_text())["address"]
    assert address.startswith("tcp://127.0.0.1:")
    with distributed.Client(address, set_as_default=False, timeout=120) as client:
        client.wait_for_workers(2, timeout=120)

    process = spawn("bowers", "arena", *STALLING, "--scheduler", address)
    stalled = stalled_process(folder)
    {worker.pid: worker for worker in workers}[stalled].kill()
    assert process.communicate(timeout=120) == (whole, "")

    status, _, err = arena("euchre", "mine:Raises", "book", "--scheduler", address)
    assert (status, err.count("\n")) == (2, 1)
    assert err.startswith("mine:Raises, in seat ")

    monkeypatch.setattr("bowers.system.code_hash._own_hash", lambda: "a later one")
    status, _, err = arena("euchre", "book", "random", "--scheduler", address)
    assert (status, err.count("\n")) == (2, 1)
    assert "another version of Bowers" in err


def test_threads_that_share_the_random_module_give_the_same_result(folder):
    """A cluster's worker may have several."""
    sys.path.insert(0, str(folder))
    match = Match("euchre", GAMES["euchre"].configure(None, None, {}), ("mine:Dawdles", "book"), 1)
    trials = [Trial("deal", number) for number in range(1, 13)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(match.play, trials)) == list(map(match.play, trials))
