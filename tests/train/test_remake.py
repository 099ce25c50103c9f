import subprocess
import sys

import pytest

from bowers.core.errors import BadOptions
from bowers.train import remake


@pytest.mark.quick
def test_only_a_game_with_a_network_can_be_named():
    with pytest.raises(BadOptions, match='no network for "eureka"'):
        remake.main(["ecarte", "eureka"])


@pytest.mark.subprocess
@pytest.mark.parametrize(
    ("flags", "says"), [("--workers 0", "--workers"), ("--workers 1 --scheduler=", "not both")]
)
def test_bad_flags_are_refused_before_any_training(flags, says):
    command = [sys.executable, "-m", "bowers.train.remake", "ecarte", *flags.split()]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert says in done.stderr
