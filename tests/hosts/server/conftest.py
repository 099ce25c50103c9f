import pytest

from tests.hosts.server.harness import Server


@pytest.fixture(scope="session")
def _shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def server(_shared_server):
    """One process for all the tests that leave it as they found it. It must log no fault."""
    logged = len(_shared_server.log)
    yield _shared_server
    _shared_server.hang_up()
    assert _shared_server.log[logged:] == ""
