import pytest
from playwright.sync_api import sync_playwright

from tests.browser.scenes import KNOWN_DEALS, NAMES, SCENES
from tests.browser.visitor import Visitor, find_chromium, launch
from tests.hosts.server.harness import Server
from tests.support import unavailable


# Playwright keeps an event loop running in this thread, so it must be gone before other folders' tests start.
@pytest.fixture(scope="module")
def playwright():
    if not find_chromium():
        unavailable("Chromium is not on PATH, and BOWERS_CHROMIUM does not name it")
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright):
    return launch(playwright)


@pytest.fixture(scope="session")
def known_deals(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("parlor"), prelude=KNOWN_DEALS) as server:
        yield server


@pytest.fixture
def server(browser, known_deals):
    yield known_deals
    known_deals.hang_up()


@pytest.fixture
def visit(browser, server):
    """Opens a path in a new browser. The test fails if any page it opened met a fault."""
    visitors = []

    def visit(path="/", url=server.url, **manner):
        visitors.append(Visitor(browser, url, **manner))
        return visitors[-1].open(path)

    yield visit
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def enter(server, visit):
    """Gives a browser in the seat that is to move in a scene, and the socket client of every seat."""

    def enter(scene, names=NAMES, **manner):
        scene = SCENES[scene] if isinstance(scene, str) else scene
        people = scene.stage(server, names)
        mover = people[scene.state.turn or 0]
        visitor = visit(f"/t/{mover.code}", token=mover.token, **manner)
        visitor.wait()
        return visitor, people

    return enter
