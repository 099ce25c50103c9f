"""The coach's process: its queue, its clock, and its coming back."""

import asyncio
import os
import time
from multiprocessing import active_children

import pytest

from bowers.app.protocol.refusal import Refusal
from bowers.hosts.server.work.workers import Workers
from tests.hosts.server.harness import UNHURRIED, wait_until


@pytest.fixture
def worker():
    worker = Workers(UNHURRIED).advice
    yield worker
    worker.close()


def test_a_full_queue_refuses_at_once_and_a_job_that_overruns_is_stopped(worker):
    async def scene():
        first = await worker.run(os.getpid)
        worker.capacity = UNHURRIED.coach_queue._replace(jobs=1, seconds=0.1)
        stuck = asyncio.create_task(worker.run(time.sleep, 60))
        await asyncio.sleep(0)
        with pytest.raises(Refusal, match="too many questions"):
            await worker.run(os.getpid)
        with pytest.raises(Refusal, match="gave that up"):
            await stuck
        worker.capacity = UNHURRIED.coach_queue
        assert await worker.run(os.getpid) not in (first, os.getpid())

    asyncio.run(scene())


def test_a_process_that_dies_is_a_fault_and_another_takes_its_place(worker):
    async def scene():
        with pytest.raises(Refusal, match="went wrong"):
            await worker.run(os._exit, 1)
        assert await worker.run(abs, -3) == 3

    asyncio.run(scene())


def test_a_slow_job_holds_up_nobody_and_quick_ones_share_one_process(worker):
    async def scene():
        worker.limits = UNHURRIED._replace(slow_job_seconds=60)
        (first,) = set(await asyncio.gather(*(worker.run(os.getpid) for _ in range(8))))
        worker.limits = UNHURRIED._replace(slow_job_seconds=0.05)
        slow = asyncio.create_task(worker.run(time.sleep, 120))
        await asyncio.sleep(0)
        assert await worker.run(os.getpid) != first
        assert not slow.done()
        slow.cancel()
        await asyncio.wait([slow])
        assert await worker.run(abs, -3) == 3

    asyncio.run(scene())


def test_closing_answers_everyone_who_was_waiting(worker):
    async def scene():
        await worker.run(os.getpid)
        questions = [asyncio.create_task(worker.run(time.sleep, 60)) for _ in range(2)]
        await asyncio.sleep(0)
        worker.close()
        for question in questions:
            with pytest.raises(Refusal, match="is stopping"):
                await question

    asyncio.run(scene())


def test_a_process_ends_when_idle_and_another_starts_when_needed(worker):
    async def scene():
        worker.limits = UNHURRIED._replace(idle_process_seconds=0)
        first = await worker.run(os.getpid)
        await asyncio.to_thread(wait_until, lambda: first not in [each.pid for each in active_children()])
        assert await worker.run(os.getpid) != first

    asyncio.run(scene())
