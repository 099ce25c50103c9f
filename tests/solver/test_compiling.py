"""Compiled code is kept between processes, wherever the package is installed."""

import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import bowers
from benchmarks.peers import first_leads
from bowers.solver import jit, patience

SCRIPT = """
import json, sys, bowers
from bowers.solver.search import solve_rows
tricks = bowers.solve(bowers.load(sys.argv[1]))
print(json.dumps([tricks, sum(solve_rows.stats.cache_hits.values()), solve_rows.stats.cache_path]))
"""


def test_a_second_process_loads_what_the_first_compiled_in_an_install_it_cannot_write(tmp_path):
    """It is compiled for a plain processor, so this also runs the search without the bit instructions."""
    package = tmp_path / "site" / "bowers"
    shutil.copytree(
        Path(bowers.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__", "web")
    )
    (
        package / "solver" / "__pycache__"
    ).touch()  # A file in the way stops even a user who ignores permissions.
    state = first_leads("five-hundred", 1, seed=5)[0]
    (tmp_path / "game.toml").write_text(bowers.dumps(state), encoding="utf-8")
    home = str(tmp_path / "home")
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    environment |= {"PYTHONPATH": str(package.parent), "HOME": home, "XDG_CACHE_HOME": home}
    environment |= {"NUMBA_CPU_NAME": "generic", "WIN_PD_OVERRIDE_LOCAL_APPDATA": home}
    command = [sys.executable, "-c", SCRIPT, tmp_path / "game.toml"]
    for hits in (0, 1):
        tricks, loaded, folder = json.loads(subprocess.check_output(command, env=environment))
        assert (tricks, loaded) == (bowers.solve(state), hits)
        assert folder.startswith(home)


def test_with_nowhere_to_write_a_kernel_still_runs(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(jit, "_places", lambda: [tmp_path / "file"])
    monkeypatch.setattr(jit, "_cache_home", jit._cache_home.__wrapped__)
    double = jit.kernel(lambda number: 2 * number)
    assert (double(21), double.stats.cache_path) == (42, None)


def test_a_terminal_is_told_once_that_the_wait_is_for_compiling(monkeypatch):
    told, lines = threading.Event(), []
    terminal = SimpleNamespace(isatty=lambda: True, write=lines.append, flush=told.set)
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setattr(patience, "_SECONDS", 0)
    monkeypatch.setattr(patience, "_waiting", threading.Lock())
    with patience.compiling("the expert player"), patience.compiling("the solver"):
        assert told.wait(60)
    assert [line.split(" for ")[0] for line in lines if line.strip()] == ["Compiling the expert player"]
