"""A pytest plugin: the kinds of slow test, the order that they run in, and `--quick` to leave them out."""

import multiprocessing.process
import os
import subprocess

import pytest

KINDS = {
    "compiles": "runs numba's kernels, which a fresh clone must first compile",
    "cluster": "starts Dask",
    "long": "takes seconds in Python alone",
    "browser": "drives a browser",
    "subprocess": "starts a process, as the `run` and `server` fixtures do",
}
# Under tests/, the paths whose tests need not be marked one by one. The mark `quick` makes an exception.
_PATHS = {
    "compiles": (
        "bots/expert/",
        "bots/ecarte/",
        "bots/eureka/",
        "coach/test_advice",
        "coach/test_review",
        "kernel/",
        "study/",
        "train/",
    ),
    "browser": ("browser/",),
    "subprocess": ("hosts/cli/", "hosts/server/", "hosts/terminal/test_session"),
}
_NEEDS = pytest.StashKey[str]()


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help=f"leave out the slow kinds: {', '.join(KINDS)}")


def pytest_configure(config):
    for kind, meaning in KINDS.items():
        config.addinivalue_line("markers", f"{kind}: {meaning}")
    config.addinivalue_line("markers", "quick: is not slow, though the tests around it are")
    config.addinivalue_line(
        "markers", "sqlite: is about SQLite's file or this machine's disk, so not PostgreSQL"
    )
    if config.option.quick and config.option.durations is None:
        # So that a new test which should be marked `long` is seen.
        config.option.durations, config.option.durations_min = 10, 2.0


def _kind(item):
    return next((kind for kind in KINDS if item.get_closest_marker(kind)), None)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        for kind, paths in _PATHS.items():
            if item.nodeid.removeprefix("tests/").startswith(paths) and not item.get_closest_marker("quick"):
                item.add_marker(kind)
        if {"run", "server"} & set(item.fixturenames):
            item.add_marker("subprocess")
    yield
    if config.option.quick:
        config.hook.pytest_deselected(items=[item for item in items if _kind(item)])
        items[:] = [item for item in items if not _kind(item)]
    # Each xdist worker begins with a run of the list, and most tests are quick. So the first worker compiles
    # each kernel once, while the others are kept from the servers and commands that would compile it again.
    order = ["compiles", "cluster", "long", None, "browser", "subprocess"]
    items.sort(key=lambda item: order.index(_kind(item)))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Under --quick, a test that turns out to need a mark is stopped, so that the run stays quick."""
    if not item.config.option.quick:
        return (yield)
    from bowers.kernel.jit.cache import KernelCache

    def stopping(kind):
        def stop(*_, **__):
            item.stash[_NEEDS] = kind
            pytest.skip(f"it needs the mark `{kind}`")

        return stop

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(KernelCache, "load_overload", stopping("compiles"))
        patch.setattr(subprocess.Popen, "__init__", stopping("subprocess"))
        patch.setattr(multiprocessing.process.BaseProcess, "start", stopping("subprocess"))
        patch.setattr(os, "forkpty", stopping("subprocess"), raising=False)
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """The code under test may have caught the skip, and failed in some other way."""
    report = yield
    if _NEEDS in item.stash and not report.passed:
        reason = f"it needs the mark `{item.stash[_NEEDS]}`"
        report.outcome, report.longrepr = "skipped", (str(item.path), (item.location[1] or 0) + 1, reason)
    return report
