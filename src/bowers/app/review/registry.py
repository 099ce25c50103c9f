"""The reviews in memory, and which of them are being graded."""

import asyncio
import hashlib
import time
from weakref import WeakValueDictionary

from bowers.app.protocol.limits import Limits
from bowers.app.review.outline import outline
from bowers.app.review.reviewer import FileRepository, Reviewer
from bowers.app.review.session import Grading, ReviewSession


class Reviews:
    def __init__(self, reviewer: Reviewer, files: FileRepository, limits: Limits) -> None:
        self.reviewer, self.files, self.limits = reviewer, files, limits
        self._reviews: dict[str, ReviewSession] = {}
        self._gradings: WeakValueDictionary[str, Grading] = WeakValueDictionary()
        self._tasks: dict[asyncio.Task[None], str] = {}
        """Each with the address that asked for it."""

    async def open(self, record: bytes) -> ReviewSession:
        """The review of a record. Its name is the record's hash, so only one who has that can know it."""
        name = hashlib.sha256(record).hexdigest()[:32]
        if name not in self._reviews:
            game = await self.reviewer.read(
                outline, record, self.limits.review_deals, self.limits.review_moves
            )
            gradings = [self._gradings.setdefault(deal.record, Grading(deal)) for deal in game.deals]
            self._reviews.setdefault(name, ReviewSession(name, game, gradings))
        review = self.find(name)
        assert review is not None
        while sum(each.size for each in self._reviews.values()) > max(self.limits.cached_moves, review.size):
            del self._reviews[next(iter(self._reviews))]
        return review

    def find(self, name: str) -> ReviewSession | None:
        if name not in self._reviews:
            return None
        review = self._reviews[name] = self._reviews.pop(name)  # now the last to be forgotten
        return review

    def resume_grading(self, review: ReviewSession, address: str) -> None:
        """Someone is waiting for this review. If there is no room to grade it, it waits for the next ask."""
        review.asked_at = time.monotonic()
        if problem := review.problem:
            review.problem = None
            raise problem
        if review.next and not review.task and self._has_room_for(address):
            review.task = asyncio.create_task(review.grade(self.reviewer, self.limits.unwatched_seconds))
            self._tasks[review.task] = address
            review.task.add_done_callback(self._tasks.pop)

    def _has_room_for(self, address: str) -> bool:
        """One address may have half the places."""
        addresses, most = list(self._tasks.values()), self.limits.reviews_at_once
        return len(addresses) < most and addresses.count(address) < most / 2

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
