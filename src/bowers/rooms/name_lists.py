"""Answers `POST /api/names`, on the server and the offline site alike."""

from bowers.club.names import Reading, UnclearNames, as_list, read_names
from bowers.rooms.stationery import refusing
from bowers.wire import names as wire


def list_of_names(given: bytes, asked: wire.NamesAsked) -> wire.NamesRead:
    with refusing():
        try:
            question, readings = None, [Reading("", read_names(given, pairs=asked.pairs))]
        except UnclearNames as unclear:
            question, readings = unclear.question, list(unclear.readings)
    return {
        "question": question,
        "readings": [{"says": r.says, "names": list(r.names), "text": as_list(r.names)} for r in readings],
    }
