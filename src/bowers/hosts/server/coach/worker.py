"""The processes that do the coach's sums."""

from bowers.app.protocol.limits import DEFAULT_LIMITS, Limits
from bowers.hosts.server.work.processes import ProcessQueue


class CoachWorker(ProcessQueue):
    def __init__(self, limits: Limits = DEFAULT_LIMITS) -> None:
        super().__init__("questions for the coach", limits.coach_queue, limits)
