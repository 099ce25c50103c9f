"""A card game's view, rebuilt by playing its log again under the rules, with the unseen cards left blank."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile
from random import Random
from typing import Any, NamedTuple

from bowers.core.cards import Card, Hand
from bowers.core.chain import Chain
from bowers.core.determinize import Determinizer
from bowers.core.events import FACE_DOWN, FACE_UP, STOCK, UNSEEN, Event, Secrets, merged
from bowers.core.holdings import Holdings, Layout
from bowers.core.moves import Move
from bowers.core.table import Table
from bowers.core.view import LOG_IN_JSON, View

_GUESSES = 200


class _Told(NamedTuple):
    """An entry of the JSON's log."""

    seat: int
    move: str | None
    cards: Hand


class _Follower(Holdings):
    """Holdings that know only what the log tells. The rules move blanks, and the log names them."""

    __slots__ = ("_seat", "_told")

    def __init__(self, table: Table, told: Mapping[int, _Told], seat: int | None) -> None:
        super().__init__(Layout(((),) * table.players, (UNSEEN,) * table.sizes(Chain())[STOCK]))
        self._told, self._seat = told, seat

    def look_ahead(self, first: int) -> None:
        """Put where the rules will look for them the cards that come to light before the next move."""
        later = [told for n, told in self._told.items() if n > first]
        following = [told for n, told in self._told.items() if n == first]
        following += takewhile(lambda told: not told.move, later)
        hands = {told.seat: told.cards for told in following if told.cards}
        top = next((told.cards for told in following if told.cards and not told.move), ())
        self.places[:FACE_DOWN] = [hands.get(seat, ()) for seat in range(len(self.secrets))]
        self.places[STOCK] = (*top, *self.stock[len(top) :])[: len(self.stock)]

    def play(self, seat: int, move: Move, lacks: frozenset[Card]) -> None:
        self.shift(Event(seat, "play", move, move.words[:1], seat, FACE_UP, lacks))

    def shift(self, event: Event) -> None:
        if event.source == STOCK:
            self.places[STOCK] = self.stock[len(event.cards) :]
        if event.seen_by is not None:
            own = ((self.log.length, event._replace(cards=self._told[self.log.length].cards)),)
            self.secrets = tuple(
                secrets + own * (seat == self._seat and seat in event.seen_by)
                for seat, secrets in enumerate(self.secrets)
            )
            event = event.masked()
        self.log = self.log.then(event)


def follow(table: Table, data: Mapping[str, Any], earlier: View | None) -> Holdings:
    """Bring a new table up to the view. Only the view's own seat has cards in the result."""
    told = {
        entry["n"]: _Told(entry["seat"], entry["move"], tuple(card or UNSEEN for card in entry["cards"]))
        for entry in data["log"]
    }
    seat, last = data["seat"], max(told, default=-1)
    if last >= LOG_IN_JSON:
        raise ValueError
    cards = _Follower(table, told, seat)
    cards.look_ahead(0)
    table.open(cards)
    while not table.finished:
        entry = told.get(cards.log.length)
        if cards.log.length > last and (table.turn, table.phase.name) == (data["turn"], data["phase"]):
            break
        if entry and (entry.seat != table.turn or not entry.move):
            raise ValueError
        cards.look_ahead(cards.log.length)
        table.phase.play(table, cards, _move(entry, table))
        if cards.log.length > last + 2 * table.players:
            raise ValueError

    found = Holdings(cards.layout._replace(stock=()))
    found.log, found.secrets = cards.log, cards.secrets
    if seat is not None and table.hands_seen:
        _add_own_cards(found, table, seat, tuple(sorted(data["hand"])), earlier)
    return found


def _move(entry: _Told | None, table: Table) -> Move:
    if entry is None:  # Only saying nothing is left out of a log, and that needs no cards.
        return table.phase.legal(table, ())[0]
    return Move(" ".join([str(entry.move), *(card for card in entry.cards if card == UNSEEN)]))


def _add_own_cards(holdings: Holdings, table: Table, seat: int, held: Hand, earlier: View | None) -> None:
    secrets = holdings.secrets[seat]
    if earlier and (earlier.seat, earlier.deal) == (seat, table.number):
        secrets = _remembered(secrets, holdings.log, held, earlier)
    if any(event.hidden for _, event in secrets):
        secrets = _guessed(secrets, holdings.log, table, seat, held)
    dealt = Counter(held)
    dealt.subtract(_gained(merged(holdings.log, secrets), seat))
    if min(dealt.values(), default=0) < 0 or Counter(dealt) - Counter(table.pack(table.options)):
        raise ValueError

    def own(value: Any) -> Any:
        return tuple(value if each == seat else () for each in range(table.players))

    holdings.layout, holdings.secrets = Layout(own(tuple(sorted(dealt.elements()))), ()), own(secrets)
    holdings.places[seat] = held


def _gained(events: Sequence[Event], seat: int) -> Counter[Card]:
    """The cards that came to a hand, less those that left it."""
    gained: Counter[Card] = Counter()
    for event in events:
        gained.update(event.cards if event.target == seat else ())
        gained.subtract(event.cards if event.source == seat else ())
    return gained


def _remembered(secrets: Secrets, log: Chain[Event], held: Hand, earlier: View) -> Secrets:
    """With the cards that the rules forbid a second look at, so far as an earlier view shows them."""
    assert earlier.seat is not None
    since = earlier.public_log.length
    if tuple(log)[:since] != tuple(earlier.public_log):
        return secrets
    known = dict(secrets) | dict(earlier.secrets)
    missing = Counter(earlier.held) + _gained(merged(log, tuple(known.items()))[since:], earlier.seat)
    laid = sorted((missing - Counter(held)).elements())
    blanks = [(n, event) for n, event in known.items() if event.hidden]
    if all(event.move for _, event in blanks) and sum(len(event.cards) for _, event in blanks) == len(laid):
        for n, event in blanks:
            known[n] = event.masked().unmasked(tuple(laid.pop(0) for _ in event.cards))
    return tuple(known.items())


class _Forgetful(NamedTuple):
    """What a seat has seen, if it does not recall the hand that it was dealt."""

    table: Table
    log: tuple[Event, ...]
    public_log: Chain[Event]
    seat: int | None = None
    dealt: Hand = ()
    held: Hand = ()


def _guessed(secrets: Secrets, log: Chain[Event], table: Table, seat: int, held: Hand) -> Secrets:
    """With cards that might have been those forgotten."""
    blank = tuple((n, event.masked() if event.hidden else event) for n, event in secrets)
    seen: Any = _Forgetful(table, (*merged(log, blank), Event(seat, "show", None, held, seat, seat)), log)
    determinizer, rng = Determinizer(seen), Random(0)
    for _ in range(_GUESSES):
        guess = determinizer.sample_holdings(rng).secrets[seat]
        # A draw is hidden only once one of its cards has been discarded.
        gone = {card for _, event in guess if event.target == FACE_DOWN for card in event.cards}
        pairs = zip(secrets, guess, strict=True)
        if all(told.hidden != gone.isdisjoint(event.cards) for (_, told), (_, event) in pairs):
            break
    return guess
