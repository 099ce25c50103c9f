"""When to collect garbage. A full collection stops every table for a moment, so it has to be worth it."""

import gc


class GarbageCollector:
    """Python's own rule would run one every few seconds under load, though moves leave no cycles behind.

    Departed sockets and tables do, so those are counted instead.
    """

    def __init__(self) -> None:
        self._departures = 0

    @staticmethod
    def take_over() -> None:
        gc.freeze()
        # The young are collected often, while they are few and still in the cache.
        gc.set_threshold(700, 1, 10_000)

    def note_departure(self, still_here: int) -> None:
        self._departures += 1
        if self._departures > 200 + 2 * still_here:
            self._departures = 0
            gc.collect()
