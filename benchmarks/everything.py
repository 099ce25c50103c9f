"""Every command and library call, on small and large inputs. Run: python -m benchmarks.everything [WORD]

WORD picks the rows whose names have it. All figures are processor time, with the kernels stored:
`benchmarks.first_wait` has the empty cache. It needs a system with `resource`.
"""

import os
import resource
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import bowers
from bowers.records import save
from tests.hosts.server.harness import Server, bearer

RUNS = 3
HAND = '--hand "JH AH 9H AS TC" --turn-up KH'
ECARTE_HAND = '--hand "7H JC QC KC 7S" --turn-up 8H'

# The small input, then the large. `site` needs the network, and the trainers and `study` take minutes.
COMMANDS = {
    "--help": ("--help",),
    "games": ("games",),
    "rules": ("rules ecarte", "rules euchre"),
    "play": ("play euchre --bot book --seed 1", "play 100.toml --resume --bot book"),
    "learn": ("learn euchre",),
    "replay": ("replay 1.toml", "replay 100.toml"),
    "convert": ("convert 1.toml out.egn", "convert 100.toml out.egn"),
    "verify": ("verify table-1.toml", "verify table-30.toml"),
    "advise": (f"advise euchre {HAND}", f"advise euchre {HAND} --samples 20000"),
    "review": ("review 1.toml", "review 30.toml"),
    "puzzles": ("puzzles --count 1", "puzzles --count 10"),
    "solve": ("solve 1.toml", "solve 100.toml"),
    "simulate": ("simulate euchre --games 1 --seed 1", "simulate euchre --games 100 --seed 1"),
    "arena": tuple(f"arena euchre instinct book --workers 1 --deals {deals}" for deals in (2, 200)),
    "dataset": tuple(f"dataset euchre --out out.parquet --workers 1 --deals {n}" for n in (2, 100_000)),
    "club schedule": ("club schedule --players 8", "club schedule --players 102 --rounds 12"),
    "ecarte odds": (f"ecarte odds {ECARTE_HAND}",),
    "ecarte advise": (f"ecarte advise {ECARTE_HAND}",),
    "ecarte export": ("ecarte export",),
    "backup": ("backup out.sqlite3 --data data",),
    "restore": ("restore data/backup.sqlite3 --data out.data",),
}

# The small input is deal 1 of a game, and the large its deal 100. Each is at the first lead.
CALLS = {
    "new": "bowers.new('euchre', seed=1)",
    "State.play": "state.play(move)",
    "State.view": "state.view(0).legal",
    "State.positions": "list(state.positions())",
    "View.read": "view.read(move.lower())",
    "View.sample": "view.sample(1)",
    "View.to_json": "state.view(0).to_json()",
    "dumps": "bowers.dumps(state)",
    "dumps, as EGN": "bowers.dumps(state, 'egn')",
    "loads": "bowers.loads(text)",
    "book": "bowers.bot('book', 1).choose(view)",
    "instinct": "bowers.bot('instinct', 1).choose(view)",
    "expert": "bowers.bot('expert', 1).choose(view)",
    "solve": "bowers.solve(state)",
    "advise": "bowers.advise(view)",
    "review of a deal": "bowers.review(state, deals=[state.deal], workers=1)",
    "rl.env": "bowers.rl.env('euchre').reset(seed=1)",
    "rl.vector": "bowers.rl.vector('euchre', 256)",
}
TIMING = """
import sys, time, timeit, bowers
text = open(sys.argv[1]).read()
state = bowers.loads(text)
view, move = state.view(state.turn), state.legal[0]
timer = timeit.Timer(sys.argv[2], timer=time.process_time, globals=globals())
first, second = timer.timeit(1), timer.timeit(1)
number = min(1000, int(0.03 / max(second, 1e-6)) + 1)
print(first, min(timer.repeat(3, number)) / number)
"""


def played(deals, to_the_end):
    state, book = bowers.new("euchre", seed=1, deals=deals, target=0), bowers.bot("book", 1)
    while not state.over and (to_the_end or state.deal < deals or state.view(None).kind != "play"):
        state = state.play(book.choose(state.view(state.turn)))
    return state


def write_inputs(folder):
    for deals in (1, 30, 100):
        save(played(deals, deals < 100), folder / f"{deals}.toml")
    save(played(1, False), folder / "lead.toml")
    with Server(folder) as server:
        for deals in (1, 30):
            (person,) = server.seat_people(1, options={"deals": deals, "target": 0})
            person.play_out()
            record = server.http.get(f"/api/tables/{person.code}/record", headers=bearer(person.token))
            (folder / f"table-{deals}.toml").write_bytes(record.content)
    run(folder, "-m bowers backup data/backup.sqlite3 --data data")


def run(folder, line, *more):
    """Python's output. Its bytecode is kept, as an install's is."""
    kept = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    own = {"XDG_DATA_HOME": str(folder / "out.home"), "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    command = [sys.executable, *shlex.split(line), *more]
    done = subprocess.run(command, input="", capture_output=True, text=True, cwd=folder, env=kept | own)
    if done.returncode:
        sys.exit(f"{line}: {done.stderr}")
    for left in folder.glob("out.*"):
        shutil.rmtree(left) if left.is_dir() else left.unlink()
    return done.stdout


def command_seconds(folder, line):
    def once():
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        run(folder, f"-m bowers {line}")
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    return min(once() for _ in range(RUNS))


def call_seconds(folder, call, record):
    """The first call in a process, with what it imports and loads; and a later one."""
    return [float(each) for each in run(folder, "-c", TIMING, record, call).split()]


def shown(seconds):
    unit, size = ("s", 1) if seconds >= 0.1 else ("ms", 1e-3) if seconds >= 1e-4 else ("µs", 1e-6)
    return f"{float(f'{seconds / size:.2g}'):g} {unit}"


if __name__ == "__main__":
    word = "".join(sys.argv[1:2])
    with TemporaryDirectory() as name:
        write_inputs(folder := Path(name))
        print("| command | small | large |")
        for name, lines in COMMANDS.items():
            if word in name:
                print(
                    f"| {name} |",
                    *(f"{shown(command_seconds(folder, line))} |" for line in lines),
                    flush=True,
                )
        print("| call | first | later, in deal 1 | in deal 100 |")
        for name, call in CALLS.items():
            if word in name:
                _, large = call_seconds(folder, call, "100.toml")
                figures = (*call_seconds(folder, call, "lead.toml"), large)
                print(f"| {name} |", *(f"{shown(each)} |" for each in figures), flush=True)
