"""The games under review: what has been graded so far, and what is to be graded next."""

import asyncio
import hashlib
import time
from collections import Counter
from typing import cast
from weakref import WeakValueDictionary

from bowers.app.protocol import coach as wire
from bowers.app.protocol.limits import DEFAULT_LIMITS, Limits
from bowers.app.protocol.refusal import Refusal
from bowers.coach.grading import GRADES
from bowers.coach.review import COSTLIEST
from bowers.hosts.server.coach import jobs
from bowers.hosts.server.work.processes import ProcessQueue
from bowers.hosts.server.work.queue import CLIENT_ADDRESS
from bowers.hosts.server.work.workers import Workers


class Grading:
    """The grades of one deal. Every review that holds the deal shares them."""

    def __init__(self, deal: jobs.GradedDeal) -> None:
        self.deal = deal
        self.decisions: list[wire.Decision] = []
        self.fortune: wire.Fortune | None = None
        self.done = False
        self._busy = asyncio.Lock()

    async def advance(self, worker: ProcessQueue) -> None:
        """Grade one more decision or, after the last, sum up."""
        async with self._busy:
            if len(self.decisions) < self.deal.decisions:
                self.decisions.append(await worker.run(jobs.graded, self.deal.record, len(self.decisions)))
            elif not self.done:
                losses = [(each["seat"], each["loss"]) for each in _own(self.decisions)]
                self.fortune = await worker.run(jobs.fortune, self.deal.record, losses)
                self.done = True


def _own(decisions: list[wire.Decision]) -> list[wire.Decision]:
    """Those made for a player are graded too, but are not held against him."""
    return [each for each in decisions if each["made_by"] is None]


def _brief(decision: wire.Decision) -> wire.Fault:
    return cast(
        wire.Fault, {key: value for key, value in decision.items() if key in wire.Fault.__annotations__}
    )


class ReviewSession:
    def __init__(self, name: str, outline: jobs.ReviewOutline, gradings: list[Grading]) -> None:
        self.name = name
        self.outline = outline
        self.gradings = {grading.deal.number: grading for grading in gradings}
        self.uploaded = False
        """Whether its file is stored, so that its link will last."""
        self.wanted: Grading | None = None
        self.asked_at = time.monotonic()
        self.task: asyncio.Task[None] | None = None
        self.problem: Refusal | None = None
        # Its cost in memory, counted in moves. A file's remarks may be long.
        self.size = sum(deal.moves + 10 for deal in outline.deals) + len(str(outline.facts)) // 500

    def grading(self, deal: int) -> Grading:
        if deal not in self.gradings:
            raise Refusal("not_found", f"This review has no deal {deal}.")
        return self.gradings[deal]

    @property
    def next(self) -> Grading | None:
        """The deal on someone's screen comes first."""
        return next((each for each in (self.wanted, *self.gradings.values()) if each and not each.done), None)

    async def grade(self, worker: ProcessQueue, unwatched_seconds: float) -> None:
        """Until it is done, or nobody has asked after it for a while."""
        try:
            while (grading := self.next) and time.monotonic() - self.asked_at < unwatched_seconds:
                await grading.advance(worker)
        except Refusal as refusal:
            self.problem = refusal
        finally:
            self.task = None

    def to_json(self, link: str | None, local: bool) -> wire.Review:
        gradings = self.gradings.values()
        decisions = [each for grading in gradings for each in grading.decisions]
        flagged = [each for each in _own(decisions) if each["grade"] in GRADES]
        seats = range(len(self.outline.facts["names"]))
        grades = Counter((each["seat"], each["grade"]) for each in _own(decisions))
        worst = sorted(flagged, key=lambda each: -each["loss"])
        return {
            "id": self.name,
            "link": link,
            "local": local,
            **self.outline.facts,
            "egn": self.outline.egn is not None,
            "deals": [
                {"deal": each.deal.number, "result": each.deal.result, "fortune": each.fortune}
                for each in gradings
            ],
            "graded": len(decisions),
            "decisions": sum(each.deal.decisions for each in gradings),
            "done": self.next is None,
            "seats": [
                {
                    "grades": {grade: number for (whose, grade), number in grades.items() if whose == seat},
                    "costliest": [
                        _brief(each) for each in [each for each in worst if each["seat"] == seat][:COSTLIEST]
                    ],
                }
                for seat in seats
            ],
        }


class Reviews:
    def __init__(self, workers: Workers, limits: Limits = DEFAULT_LIMITS) -> None:
        self._workers, self.limits = workers, limits
        self._reviews: dict[str, ReviewSession] = {}
        self._gradings: WeakValueDictionary[str, Grading] = WeakValueDictionary()
        self._tasks: dict[asyncio.Task[None], str | None] = {}
        """Each with the address that asked for it."""

    async def open(self, record: bytes) -> ReviewSession:
        """The review of a record. Its name is the record's hash, so only one who has that can know it."""
        name = hashlib.sha256(record).hexdigest()[:32]
        if name not in self._reviews:
            outline = await self._workers.advice.run(
                jobs.outline, record, self.limits.review_deals, self.limits.review_moves
            )
            gradings = [self._gradings.setdefault(deal.record, Grading(deal)) for deal in outline.deals]
            self._reviews.setdefault(name, ReviewSession(name, outline, gradings))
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

    def resume_grading(self, review: ReviewSession) -> None:
        """Someone is waiting for this review. If there is no room to grade it, it waits for the next ask."""
        review.asked_at = time.monotonic()
        if problem := review.problem:
            review.problem = None
            raise problem
        if review.next and not review.task and self._has_room_for(address := CLIENT_ADDRESS.get()):
            review.task = asyncio.create_task(
                review.grade(self._workers.grading, self.limits.unwatched_seconds)
            )
            self._tasks[review.task] = address
            review.task.add_done_callback(self._tasks.pop)

    def _has_room_for(self, address: str | None) -> bool:
        """One address may have half the places."""
        addresses, most = list(self._tasks.values()), self.limits.reviews_at_once
        return len(addresses) < most and addresses.count(address) < most / 2

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
