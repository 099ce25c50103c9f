"""One game under review: what has been graded so far, and what is to be graded next."""

import asyncio
import time
from collections import Counter
from typing import cast

from bowers.app.protocol import coach as wire
from bowers.app.protocol.refusal import Refusal
from bowers.app.review import deal as jobs
from bowers.app.review.outline import GradedDeal, ReviewOutline
from bowers.app.review.reviewer import Reviewer
from bowers.coach.grading import GRADES
from bowers.coach.review import COSTLIEST


class Grading:
    """The grades of one deal. Every review that holds the deal shares them."""

    def __init__(self, deal: GradedDeal) -> None:
        self.deal = deal
        self.decisions: list[wire.Decision] = []
        self.fortune: wire.Fortune | None = None
        self.done = False
        self._busy = asyncio.Lock()

    async def advance(self, reviewer: Reviewer) -> None:
        """Grade one more decision or, after the last, sum up."""
        async with self._busy:
            if len(self.decisions) < self.deal.decisions:
                record, index = self.deal.record, len(self.decisions)
                self.decisions.append(await reviewer.work(jobs.graded, record, index, reviewer.grade))
            elif not self.done:
                losses = [(each["seat"], each["loss"]) for each in _own(self.decisions)]
                self.fortune = await reviewer.work(jobs.fortune, self.deal.record, losses)
                self.done = True


def _own(decisions: list[wire.Decision]) -> list[wire.Decision]:
    """Those made for a player are graded too, but are not held against him."""
    return [each for each in decisions if each["made_by"] is None]


def _brief(decision: wire.Decision) -> wire.Fault:
    return cast(
        wire.Fault, {key: value for key, value in decision.items() if key in wire.Fault.__annotations__}
    )


class ReviewSession:
    def __init__(self, name: str, outline: ReviewOutline, gradings: list[Grading]) -> None:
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

    async def grade(self, reviewer: Reviewer, unwatched_seconds: float) -> None:
        """Until it is done, or nobody has asked after it for a while."""
        try:
            while (grading := self.next) and time.monotonic() - self.asked_at < unwatched_seconds:
                await grading.advance(reviewer)
        except Refusal as refusal:
            self.problem = refusal
        finally:
            self.task = None

    def to_json(self, reviewer: Reviewer, link: str | None, local: bool) -> wire.Review:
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
            "coach": reviewer.coach,
            "note": reviewer.note(self.outline.opening),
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
