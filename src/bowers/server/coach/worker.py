"""The processes that do the coach's sums."""

from bowers.server.work.processes import ProcessQueue
from bowers.wire.limits import STATED, Limits


class Worker(ProcessQueue):
    def __init__(self, limits: Limits = STATED) -> None:
        super().__init__("questions for the coach", limits.coach_queue, limits)
