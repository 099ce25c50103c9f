import gc
import os
import signal
import subprocess
import sys

import pytest

# A shell's background job has SIGINT ignored, and the commands that tests interrupt would inherit that.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """Or a tenth of the run goes on searching the collected tests for garbage."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def home(tmp_path):
    """An environment whose data folder is empty, and whose terminal settings are not the tester's."""
    inherited = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    folders = dict.fromkeys(("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(tmp_path / "data"))
    return {**inherited, **folders, "PYTHONIOENCODING": "utf-8", "COLUMNS": "100", "TERM": "xterm"}


@pytest.fixture
def run(home, tmp_path):
    """Run the real command, with `typed` piped to it."""

    def run(*arguments, typed="", **environment):
        return subprocess.run(
            [sys.executable, "-m", "bowers", *map(str, arguments)],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            env={**home, **environment},
            cwd=tmp_path,
            check=False,
        )

    return run
