"""The full coach, as the reviews' `Reviewer`."""

from bowers.app.review.reviewer import Reviewer
from bowers.coach.grading import grade
from bowers.hosts.server.work.workers import Workers


def expert_reviewer(workers: Workers) -> Reviewer:
    return Reviewer("expert", grade, workers.advice.run, workers.grading.run, lambda view: "")
