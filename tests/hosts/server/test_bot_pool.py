"""The more tables wait for `expert`, the less it thinks."""

import asyncio
import threading
import time
from types import SimpleNamespace

import pytest

import bowers
from bowers.app.protocol.limits import DEFAULT_LIMITS
from bowers.bots.base import Choice
from bowers.bots.expert import Expert
from bowers.hosts.server import bot_pool
from tests.hosts.server.harness import UNHURRIED, wait_until

pytestmark = pytest.mark.quick

STATE = bowers.new("euchre", seed=1)
VIEW, PUBLIC = STATE.view(STATE.turn), STATE.view(None)


@pytest.fixture
def slow(monkeypatch):
    """An expert on two cores, who thinks until `done` is set."""
    seen = SimpleNamespace(done=threading.Event(), efforts=[])

    class Slow(Expert):
        def decide(self, view):
            seen.efforts.append(self.effort)
            seen.done.wait()
            return Choice(bowers.Move("order alone"), "")

    monkeypatch.setitem(bowers.bots.BOTS, "slow", Slow)
    monkeypatch.setattr(bot_pool, "cpu_count", lambda: 2)
    yield seen
    seen.done.set()


def three_tables(pool):
    return [asyncio.create_task(pool.decide(code, "slow", VIEW, PUBLIC, 1)) for code in "ABC"]


@pytest.mark.parametrize(("waited", "effort"), [(0, 1), (20, 1), (40, 1 / 2), (50, 2**-1.5), (99.99, 1 / 16)])
def test_effort_falls_with_the_wait_for_a_thread(slow, monkeypatch, waited, effort):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(bot_pool, "time", clock)

    async def crowd():
        tables = three_tables(
            pool := bot_pool.BotPool(DEFAULT_LIMITS._replace(queue_seconds=100, bot_seconds=200))
        )
        await asyncio.sleep(0)
        clock.monotonic = lambda: waited
        slow.done.set()
        return await asyncio.gather(*tables), pool.effort

    decisions, mean = asyncio.run(crowd())
    assert decisions == [("order alone", False)] * 3
    assert sorted(slow.efforts) == pytest.approx([effort, 1, 1], rel=1e-3)
    assert mean == pytest.approx((2 + effort) / 3, abs=0.01)


def test_instinct_moves_when_the_wait_runs_out_and_expert_comes_back_when_there_is_room(slow):
    async def crowd():
        pool = bot_pool.BotPool(DEFAULT_LIMITS._replace(queue_seconds=0.01, bot_seconds=200))
        *thinking, third = three_tables(pool)
        assert await third == (bowers.bot("instinct", 1).choose(VIEW), True)
        assert (pool.fallbacks, pool.effort) == (1, 0.67)
        slow.done.set()
        await asyncio.gather(*thinking)
        assert await pool.decide("C", "slow", VIEW, PUBLIC, 1) == ("order alone", False)

    asyncio.run(crowd())
    assert slow.efforts == [1, 1, 1]


def test_no_search_begins_while_instinct_is_behind(slow, monkeypatch):
    clock, caught_up = SimpleNamespace(monotonic=lambda: 0), threading.Event()
    monkeypatch.setattr(bot_pool, "time", clock)
    lagging = SimpleNamespace(choose=lambda view: caught_up.wait(60) and "pass")
    monkeypatch.setitem(bowers.bots.BOTS, "instinct", lambda seed: lagging)
    monkeypatch.setitem(bowers.bots.BOTS, "broken", None)
    slow.done.set()

    async def crowd():
        pool = bot_pool.BotPool(DEFAULT_LIMITS._replace(bot_seconds=200))
        first = asyncio.create_task(pool.decide("A", "broken", VIEW, PUBLIC, 1))
        await asyncio.to_thread(wait_until, lambda: pool.fallbacks)
        clock.monotonic = lambda: 1
        second = asyncio.create_task(pool.decide("B", "slow", VIEW, PUBLIC, 1))
        await asyncio.sleep(0)
        caught_up.set()
        return await first, await second, await pool.decide("B", "slow", VIEW, PUBLIC, 1)

    assert asyncio.run(crowd()) == (("pass", True), ("pass", True), ("order alone", False))


def test_a_temperament_reaches_the_searcher_and_the_bot_that_moves_for_it(monkeypatch):
    made = []

    class Failing(Expert):
        def decide(self, view):
            made.append(self.leaning)
            raise ValueError

    def instinct(seed, temperament=None):
        made.append(temperament)
        return bowers.bot("book", seed)

    monkeypatch.setitem(bowers.bots.BOTS, "expert", Failing)
    monkeypatch.setitem(bowers.bots.BOTS, "instinct", instinct)
    assert asyncio.run(bot_pool.BotPool(UNHURRIED).decide("A", "bold-expert", VIEW, PUBLIC, 1)).fallback
    assert made == [1, "bold"]


def test_a_move_that_must_be_exact_is_waited_for_however_slow(monkeypatch):
    class Slow(type(bowers.bot("book"))):
        def decide(self, view):
            time.sleep(0.1)
            return Choice(bowers.Move("order alone"), "")

    monkeypatch.setitem(bowers.bots.BOTS, "slow", Slow)
    state = bowers.new("euchre", seed=7)

    async def decide(exact):
        pool = bot_pool.BotPool(DEFAULT_LIMITS._replace(bot_seconds=0.01))
        return await pool.decide("TABLE", "slow", state.view(state.turn), state.view(None), 1, exact)

    assert asyncio.run(decide(exact=False)).fallback
    assert asyncio.run(decide(exact=True)) == ("order alone", False)
