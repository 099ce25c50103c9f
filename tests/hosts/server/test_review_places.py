"""One address cannot keep the coach from grading anyone else's game."""

import asyncio

import pytest

import bowers
from bowers.app.protocol.limits import DEFAULT_LIMITS
from bowers.app.review.outline import outline
from bowers.app.review.registry import Reviews
from bowers.app.review.session import Grading, ReviewSession
from bowers.hosts.server.coach.reviewer import expert_reviewer
from bowers.hosts.server.work.workers import Workers
from tests.support import finish_deal

pytestmark = pytest.mark.quick


def test_one_address_gets_half_the_places():
    record = bowers.dumps(finish_deal(bowers.new("euchre", seed=1)))
    game = outline(record.encode(), 100, 1000)

    async def started(askers):
        coach, begun = Reviews(expert_reviewer(Workers(DEFAULT_LIMITS)), None, DEFAULT_LIMITS), []
        for asker in askers:
            review = ReviewSession("", game, [Grading(deal) for deal in game.deals])
            coach.resume_grading(review, asker)
            begun += [asker] * bool(review.task)
        coach.close()
        return "".join(begun)

    assert asyncio.run(started("a" * 8 + "bbccd")) == "aaaabbcc"
