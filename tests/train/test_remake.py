import subprocess
import sys

import pytest


@pytest.mark.subprocess
@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["whist"], 'There is no network for "whist".'),
        (["ecarte", "--workers", "0"], "--workers"),
        (["ecarte", "--workers", "1", "--scheduler", "127.0.0.1:1"], "not both"),
    ],
)
def test_bad_arguments_are_refused_before_any_training(arguments, says):
    command = [sys.executable, "-m", "bowers.train.remake", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert says in done.stderr
