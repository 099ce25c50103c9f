"""No command gives a traceback for what surrounds it: a full disk, a closed stream, a long name, Ctrl-C."""

import os
import subprocess
import sys
import tomllib

import pytest

import bowers
from bowers.hosts.cli.main import main
from tests.support import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It uses sh, /dev/full and signals.")

KITCHEN = ROOT / "tests" / "records" / "kitchen.toml"
PLAY = "play euchre --seed 4 --bot book --save game.toml"
COMMANDS = ["--help", "games", "rules euchre --json", PLAY, "arena euchre book book --deals 2 --workers 1"]
LONG = "n" * 300


@pytest.fixture
def shell(home, tmp_path):
    def shell(line, **options):
        options = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
            **options,
        }
        environment = {**home, "XDG_CACHE_HOME": str(tmp_path / "cache")}
        command = ["sh", "-c", f'exec "$0" -m bowers {line}', sys.executable]
        return subprocess.run(command, env=environment, cwd=tmp_path, text=True, timeout=120, **options)

    return shell


@pytest.mark.parametrize("command", COMMANDS)
def test_output_that_cannot_be_written_gets_one_line_and_a_reader_that_left_gets_none(
    shell, tmp_path, command
):
    for redirection, cause in ((">/dev/full", "No space left on device"), (">&-", "Bad file descriptor")):
        done = shell(f"{command} {redirection}")
        assert (done.returncode, done.stderr) == (2, f"Cannot write the output: {cause}.\n")
        (tmp_path / "game.toml").unlink(missing_ok=True)
    reader, writer = os.pipe()
    os.close(reader)
    done = shell(command, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, "")


def test_a_server_that_cannot_say_where_it_is_stops_with_one_line(shell):
    done = shell("serve --no-open --port 0 >/dev/full")
    assert (done.returncode, done.stderr) == (2, "Cannot write the output: No space left on device.\n")


@pytest.mark.parametrize("redirection", ["<&-", "0>/dev/null", "<&- 2>&-"])
def test_a_game_with_no_keyboard_is_saved(shell, tmp_path, redirection):
    done = shell(f"{PLAY} {redirection}")
    assert (done.returncode, done.stderr, "Saved." in done.stdout) == (0, "", True)
    assert bowers.load(tmp_path / "game.toml").turn == 0


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_a_refusal_that_cannot_be_told_still_sets_the_status(shell, redirection):
    done = shell(f"juggle {redirection}")
    assert (done.returncode, done.stdout) == (2, "")


@pytest.mark.parametrize(
    "command",
    [
        "play euchre --save {}",
        "play {} --resume",
        "replay {}",
        "advise {}",
        "review {}",
        "solve {}",
        "verify {}",
        "convert KITCHEN {}",
        "backup copy --data {}",
        "restore {}",
        "serve --no-open --port 0 --data {}",
        "ecarte export --out {}",
        "ecarte export --table {}",
        "ecarte train --out {}",
    ],
)
def test_a_name_too_long_for_the_disk_gets_one_line(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    assert main([str(KITCHEN) if word == "KITCHEN" else word.format(LONG) for word in command.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), "File name too long" in err, list(tmp_path.iterdir())) == ("", 1, True, [])


def test_the_longest_name_that_the_disk_allows_will_do_for_a_save(run, tmp_path):
    assert run(*PLAY.split()[:-1], LONG[:255]).returncode == 0
    assert bowers.load(tmp_path / LONG[:255]).turn == 0


# Ctrl-C is pressed as a module is looked for: plainly, or where Python would drop or disguise it.
PRESS = """
import signal, sys

def press(*_):
    signal.raise_signal(signal.SIGINT)

def in_a_finalizer():
    type("Doomed", (), {{"__del__": press}})()

def in_a_class():
    type("Owner", (), {{"field": type("Field", (), {{"__set_name__": press}})()}})

class Finder:
    def find_spec(name, *_):
        if name == {module!r}:
            {how}()

sys.meta_path.insert(0, Finder)
{start}
"""
_SCRIPT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]["bowers"]
STARTS = {
    "module": "import runpy; runpy.run_module('bowers', run_name='__main__')",
    "script": "from {} import {} as main; sys.exit(main())".format(*_SCRIPT.split(":")),
}


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize(
    ("module", "how"),
    [
        ("bowers.hosts.cli", "press"),
        ("bowers.core.errors", "press"),
        ("typer", "in_a_class"),
        ("bowers.games", "in_a_finalizer"),
        ("rich", "in_a_class"),
    ],
)
def test_ctrl_c_during_start_up_is_quiet(start, module, how):
    program = PRESS.format(module=module, how=how, start=STARTS[start])
    done = subprocess.run([sys.executable, "-c", program, "games"], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


def test_importing_the_package_loads_nothing_and_yet_gives_every_name():
    program = """
import sys, bowers
assert {name for name in sys.modules if name.startswith("bowers")} == {"bowers"}
assert bowers.coach.review.review is bowers.review and bowers.records.save and bowers.core.cards.JOKER
assert all(getattr(bowers, name).__name__ == name and name in dir(bowers) for name in bowers.__all__)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
