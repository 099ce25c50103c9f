"""The server's queues, one for each kind of work. The coach and the bots have their own."""

from bowers.server.work.processes import ProcessQueue
from bowers.server.work.queue import WorkQueue
from bowers.server.work.threads import ThreadQueue
from bowers.wire.limits import Limits


class Workers:
    def __init__(self, limits: Limits) -> None:
        self.tables = ThreadQueue("tables to set", limits.table_queue)
        self.records = ThreadQueue("long games to read", limits.thread_queue)
        self.evenings = ThreadQueue("changes to club nights", limits.thread_queue)
        self.seasons = ThreadQueue("seasons to add up", limits.thread_queue)
        self.pad = ThreadQueue("score pads to add up", limits.thread_queue)
        self.challenges = ThreadQueue("challenges to work on", limits.thread_queue)
        self.lessons = ThreadQueue("lessons to give", limits.thread_queue)
        self.my_play = ThreadQueue("requests for My play", limits.thread_queue)
        self.qr = ThreadQueue("QR codes to draw", limits.thread_queue)

        self.charts = ProcessQueue("charts to draw", limits.planning_queue, limits)
        self.planning = ProcessQueue("club nights to plan", limits.planning_queue, limits)
        self.names = ProcessQueue("lists of names to read", limits.names_queue, limits)
        self.my_play_files = ProcessQueue("files for My play to read", limits.my_play_files_queue, limits)

    @property
    def queues(self) -> dict[str, WorkQueue]:
        return dict(vars(self))

    def close(self) -> None:
        for queue in self.queues.values():
            if isinstance(queue, ProcessQueue):
                queue.close()
