"""Eureka's view. Its tiles are all in sight, so the table is read as it stands: its log may be cut short."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bowers.core.chain import Chain
from bowers.core.events import FACE_DOWN, FACE_UP, STOCK, Event
from bowers.core.holdings import Holdings, Layout
from bowers.core.moves import Move
from bowers.core.table import Table
from bowers.games.eureka import GAME
from bowers.games.eureka.moves import DONE, DRAW, numbers_in
from bowers.games.eureka.row import Row
from bowers.games.eureka.table import Eureka

_LONGEST_LOG = 1_000_000


def lay_out(table: Table, data: Mapping[str, Any]) -> Holdings:
    """Make a new table the view's."""
    assert isinstance(table, Eureka)
    table.rows = tuple(_row(table, row) for row in data["table"]["rows"])
    table.pile = data["table"]["pile"]
    if table.unseen.total() != table.pile:
        raise ValueError
    told = [_event(entry) for entry in data["log"]]
    if touched := frozenset(_touched(told)):
        table.touched = touched
    # A game can end in either of the later phases, and nothing reads which.
    phase = next(phase for phase in GAME.phases if phase.name == (data["phase"] or "build"))
    table.ask(data["winners"][0] if data["over"] else data["turn"], phase)
    if data["over"]:
        table.place(table.row, table.row.line[0])
        table.touched = touched

    hands = _hands_before(table, told)
    events = {entry["n"]: event for entry, event in zip(data["log"], told, strict=True)}
    events |= {n - 1: _said(e.seat, DRAW) for n, e in events.items() if not e.move}
    events |= {seat: Event(seat, "spread", None, hand, seat, FACE_UP) for seat, hand in enumerate(hands)}
    if max(events) > _LONGEST_LOG:
        raise ValueError
    holdings = Holdings(Layout(hands, ()))
    holdings.places[:FACE_DOWN] = [()] * table.players
    # What was cut from the log keeps its room, so that events keep their numbers.
    holdings.log = Chain.of(events.get(n) or Event(0, "") for n in range(max(events) + 1))
    return holdings


def _row(table: Eureka, told: Mapping[str, Any]) -> Row:
    row = Row.dealt(table.options.tiles, told["spares"])._replace(laid=frozenset(told["laid"]))
    if told["line"]:
        return row._replace(line=range(told["line"][0], told["line"][1] + 1))
    return row._replace(lost=next(iter(told["wanted"]), None))


def _said(seat: int, move: Move) -> Event:
    return Event(seat, move.verb, move)


def _event(entry: Mapping[str, Any]) -> Event:
    if entry["move"]:
        return _said(entry["seat"], Move(entry["move"]))
    return Event(entry["seat"], entry["act"], None, tuple(entry["cards"]), STOCK, FACE_UP)


def _touched(told: Sequence[Event]) -> Iterator[int]:
    """The slots filled in this turn. One that a drawn tile filled is in the line, where it cannot matter."""
    for event in reversed(told):
        if event.move == DONE or event.act == "start":
            return
        if event.move:
            yield numbers_in(event.move)[event.act == "move"]


def _hands_before(table: Eureka, told: Sequence[Event]) -> tuple[tuple[str, ...], ...]:
    """Each seat's tiles before these events."""
    tiles = [Counter([*row.spares, *map(row.letter, row.laid)]) for row in table.rows]
    for event in told:
        tiles[event.seat].subtract(event.cards)
        if event.move and event.act == "call":
            slot, owner, *_ = numbers_in(event.move)
            tiles[event.seat][table.row.letter(slot)] -= 1
            tiles[owner][table.row.letter(slot)] += 1
    return tuple(tuple(sorted(each.elements())) for each in tiles)
