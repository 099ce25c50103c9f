"""The server's queues, one for each kind of work. The bots have their own threads."""

from functools import partial

from bowers.app.protocol.limits import Limits
from bowers.app.rooms.rate_limits import buckets
from bowers.hosts.server.work.processes import ProcessQueue
from bowers.hosts.server.work.threads import ThreadQueue


class Workers:
    def __init__(self, limits: Limits) -> None:
        seconds = buckets(limits.thread_seconds)
        on_a_thread = partial(ThreadQueue, capacity=limits.thread_queue, seconds=seconds)
        # With seconds of their own, so that a club can play on whatever else its address has asked for.
        self.tables = ThreadQueue("tables to set", limits.table_queue, buckets(limits.thread_seconds))
        self.records = on_a_thread("long games to read")
        self.evenings = ThreadQueue(
            "changes to club nights", limits.thread_queue, buckets(limits.thread_seconds)
        )
        self.seasons = on_a_thread("seasons to add up")
        self.pad = on_a_thread("score pads to add up")
        self.challenges = on_a_thread("challenges to work on")
        self.lessons = on_a_thread("lessons to give")
        self.my_play = on_a_thread("requests for My play")
        self.qr = on_a_thread("QR codes to draw")

        self.charts = ProcessQueue("charts to draw", limits.planning_queue, limits)
        self.planning = ProcessQueue("club nights to plan", limits.planning_queue, limits)
        self.names = ProcessQueue("lists of names to read", limits.names_queue, limits)
        self.my_play_files = ProcessQueue("files for My play to read", limits.my_play_files_queue, limits)
        # Two, so that a player's question never waits behind the grading of games.
        self.advice = ProcessQueue("questions for the coach", limits.coach_queue, limits)
        self.grading = ProcessQueue("questions for the coach", limits.coach_queue, limits)
        self.studies = ProcessQueue("studies", limits.study_queue, limits)

    @property
    def queues(self) -> dict[str, ThreadQueue | ProcessQueue]:
        return vars(self)

    def close(self) -> None:
        for queue in self.queues.values():
            if isinstance(queue, ProcessQueue):
                queue.close()
