"""No file for My play costs much more to refuse than a full one does to read."""

import json
import subprocess
import sys

import pytest

import bowers
from bowers.app.practice import profile
from bowers.app.practice.download import read_file
from bowers.app.protocol.refusal import Refusal
from bowers.coach.puzzles import THEMES, stock
from tests.support import finish_deal

GAME = {"code": "A", "game": "euchre", "seat": 0, "at": 1}
BLOATED = {
    "empty games": lambda: {"games": [{}] * 1_300_000},
    "fewer empty games": lambda: {"games": [{}] * 90_000},
    "bad faults": lambda: {"games": [GAME | {"faults": dict.fromkeys(range(190_000), 0)}]},
    "bad faults in every game": lambda: {"games": [GAME | {"faults": dict.fromkeys(range(190), 0)}] * 1000},
    "bad seats": lambda: {"games": [GAME | {"seats": dict.fromkeys(range(-190_000, 0), 0)}]},
    "bad skills": lambda: {"skills": {n: {"seen": [0] * 2000} for n in range(50)}},
    "empty mistakes": lambda: {"mistakes": {n: {} for n in range(90_000)}},
    "nested lists": lambda: {"other": [[[[]]]] * 500_000},
}
CAPPED = """
import pathlib, resource, sys
from bowers.app.practice.download import read_file
from bowers.app.protocol.refusal import Refusal
read_file(b'{"my_play": 1}')
used = int(pathlib.Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 150_000_000,) * 2)
for path in sys.argv[1:]:
    try:
        read_file(pathlib.Path(path).read_bytes())
    except Refusal:
        print(pathlib.Path(path).name)
"""


@pytest.mark.subprocess
@pytest.mark.skipif(sys.platform != "linux", reason="it measures memory through /proc")
def test_bloated_files_are_refused_within_150_mb(tmp_path):
    for name, parts in BLOATED.items():
        (tmp_path / name).write_text(json.dumps({"my_play": 1, **parts()}, separators=(",", ":")))
        assert (tmp_path / name).stat().st_size <= 4_000_000
    files = [tmp_path / name for name in BLOATED]
    done = subprocess.run([sys.executable, "-c", CAPPED, *files], capture_output=True, text=True)
    assert (done.returncode, done.stdout.splitlines()) == (0, list(BLOATED)), done.stderr


def test_the_fullest_download_of_a_careless_player_is_taken_back():
    seats = {place: profile.CallCounts(deals=3, calls=2, failed=1) for place in range(7)}
    faults = {theme: profile.Faults(times=2, loss=1 / 3) for theme in list(THEMES)[:20]}
    game = {"game": "seven-hand", "seat": 1, "won": True, "seats": seats, "faults": faults, "decisions": 90}
    full = profile.Profile(
        my_play=1,
        games=[profile.PlayedGame(code=f"{n:06}", at=1e9 + n / 3, **game) for n in range(profile.MOST_GAMES)],
        mistakes={
            each.id: profile.Mistake(puzzle=each.to_json(), due=1e9)
            for each in stock("euchre")[: profile.MOST_MISTAKES]
        },
    )
    assert read_file(full.model_dump_json(indent=1, exclude_defaults=True).encode()) == full


def test_a_mistake_is_one_deal_since_each_showing_replays_it_many_times():
    state = finish_deal(bowers.new("euchre", seed=1))
    right, wrong, *_ = map(str, state.legal)
    puzzle = stock("euchre")[0].to_json() | {
        "record": bowers.dumps(state),
        "answers": [right],
        "tempting": wrong,
    }
    with pytest.raises(Refusal, match="damaged at the mistake"):
        read_file(
            json.dumps({"my_play": 1, "mistakes": {puzzle["id"]: {"puzzle": puzzle, "due": 1}}}).encode()
        )
