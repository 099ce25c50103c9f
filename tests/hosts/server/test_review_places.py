"""One address cannot keep the coach from grading anyone else's game."""

import asyncio

import pytest

import bowers
from bowers.app.protocol.limits import DEFAULT_LIMITS
from bowers.hosts.server.coach import jobs
from bowers.hosts.server.coach.reviews import Grading, Reviews, ReviewSession
from bowers.hosts.server.work.queue import CLIENT_ADDRESS
from bowers.hosts.server.work.workers import Workers
from tests.support import finish_deal

pytestmark = pytest.mark.quick


def test_one_address_gets_half_the_places():
    record = bowers.dumps(finish_deal(bowers.new("euchre", seed=1)))
    outline = jobs.outline(record.encode(), 100, 1000)

    async def started(askers):
        coach, begun = Reviews(Workers(DEFAULT_LIMITS)), []
        for asker in askers:
            CLIENT_ADDRESS.set(asker)
            coach.resume_grading(
                review := ReviewSession("", outline, [Grading(deal) for deal in outline.deals])
            )
            begun += [asker] * bool(review.task)
        coach.close()
        return "".join(begun)

    assert asyncio.run(started("a" * 8 + "bbccd")) == "aaaabbcc"
