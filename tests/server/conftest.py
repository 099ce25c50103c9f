import pytest

from tests.server.harness import Server

# Tests send as fast as they can; test_limits.py has a server with the stated rates.
UNHURRIED = """
from bowers.server import limits
limits.MESSAGES = limits.NEW_TABLES = limits.Rate(10**6, 10**6)
"""


@pytest.fixture(scope="session")
def _shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), prelude=UNHURRIED) as server:
        yield server


@pytest.fixture
def server(_shared_server):
    """One process for all the tests that leave it as they found it. It must log no fault."""
    logged = len(_shared_server.log)
    yield _shared_server
    _shared_server.hang_up()
    assert _shared_server.log[logged:] == ""
