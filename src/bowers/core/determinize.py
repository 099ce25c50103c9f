"""Where the cards a seat has not seen may be, worked out from its view, and ways to deal them there."""

from collections.abc import Iterable, Mapping, Sequence, Set
from random import Random

from bowers.core.cards import Card, Hand
from bowers.core.events import FACE_DOWN, FACE_UP, NOTHING, STOCK, Event
from bowers.core.holdings import Holdings, Layout
from bowers.core.table import Seen

_TRIES_AT_A_PROMISE = 30
_SWAPS_A_CARD = 10
_COPY = "'"


def told_apart(cards: Iterable[Card]) -> Hand:
    """The same cards, with a mark on each further copy of one, so that they can be kept in sets."""
    marked: dict[Card, None] = {}
    for card in cards:
        while card in marked:
            card += _COPY
        marked[card] = None
    return tuple(marked)


def face(card: Card) -> Card:
    """A card without the mark that `told_apart` gave it."""
    return card[:2]


class Determinizer:
    """For each place, how many cards it has (`count`) and which cards may be there (`may`).

    Places are seats, STOCK, FACE_UP, FACE_DOWN (the viewer's own discards), and below those one
    pile for each discard he did not see, since each could have come from one hand only.
    Copies of a card are `told_apart`.
    """

    def __init__(self, view: Seen, supposing: Hand = ()) -> None:
        """`supposing` is one of the ways to keep the table's promise, to be taken as the true one."""
        self._view, table = view, view.table
        self._promise = promise = table.promise
        self._contradicted = False
        pack, dealt = table.pack(table.options), view.dealt
        self._has_copies = len(set(pack)) < len(pack)
        self.pack, dealt = (told_apart(pack), told_apart(dealt)) if self._has_copies else (pack, dealt)
        self.players = table.players
        unseen = set(self.pack).difference(dealt)
        self.may = {seat: unseen.copy() for seat in range(self.players)}
        if view.seat is not None and dealt:
            self.may[view.seat] = set(dealt)
        self.may |= {STOCK: unseen, FACE_UP: set(), FACE_DOWN: set()}
        self.count = dict.fromkeys(range(self.players), table.hand_size)
        self.count |= {STOCK: len(self.pack) - table.hand_size * self.players, FACE_UP: 0, FACE_DOWN: 0}
        # Each event, its cards, the place they went, what they could have been, and which of those only it
        # could have brought to a hand.
        self._trail: list[tuple[Event, Hand, int, set[Card], Set[Card]]] = []
        for length, event in enumerate(view.log):
            if supposing and promise and length == promise.length:
                self._locate(set(supposing), promise.seat)
                self.may[promise.seat].update(supposing)
            self._follow(event)
        for place, count in self.count.items():
            if not count:
                self.may[place].clear()

    def copies_of(self, cards: Iterable[Card]) -> frozenset[Card]:
        faces = frozenset(cards)
        return frozenset(card for card in self.pack if face(card) in faces) if self._has_copies else faces

    def copy_in(self, card: Card, place: int, besides: Iterable[Card] = ()) -> Card | None:
        """Of the copies that may be in a place, the better known, which rules out the least."""
        possible = sorted(self.copies_of([card]) & self.may[place] - {*besides})
        return min(possible, key=lambda copy: sum(copy in cards for cards in self.may.values()), default=None)

    def _with_copies(self, event: Event) -> Event:
        moved: list[Card] = []
        for card in () if event.hidden else event.cards:
            moved.append(self.copy_in(card, event.source, moved) or card)
        among = event.among and self.copies_of(event.among)
        return event._replace(
            cards=tuple(moved) or event.cards, lacks=self.copies_of(event.lacks), among=among
        )

    def _follow(self, seen: Event) -> None:
        event = self._with_copies(seen) if self._has_copies else seen
        may, target, moved = self.may, event.target, set(event.cards)
        if event.hidden:
            moved = may[event.source] & event.among if event.among else may[event.source].copy()
            if target == FACE_DOWN:
                target = min(may) - 1
                may[target], self.count[target] = set(), 0
        elif moved:
            self._locate(moved, event.source)
        brought = moved - may[target] if event.hidden and target >= 0 else NOTHING
        may[target] |= moved
        may[event.seat] -= event.lacks
        self.count[event.source] -= len(event.cards)
        self.count[target] += len(event.cards)
        self._trail.append((seen, event.cards, target, moved, brought))

    def _locate(self, found: set[Card], place: int) -> None:
        """Take cards that have come to light in one place out of them all."""
        if not found <= self.may[place]:
            self._contradicted = True
        for cards in self.may.values():
            cards -= found

    def places(self) -> dict[Card, list[int]]:
        """For each card of the pack, the places it may be."""
        return {card: [place for place, cards in self.may.items() if card in cards] for card in self.pack}

    def sample_holdings(self, rng: Random, evenly: bool = True) -> Holdings:
        """A deal that would have led here, with its log. If any will do, it need not be drawn `evenly`."""
        promise = self._promise
        for _ in range(_TRIES_AT_A_PROMISE):
            if holdings := self._traced(rng, evenly):
                return holdings
        # Chance is fairer, but may take too long where only a rare hand keeps the promise.
        assert promise
        ways = (Determinizer(self._view, way) for way in rng.sample(promise.ways, len(promise.ways)))
        way = next(way for way in ways if not way._contradicted and fit(way.places(), way.count))
        holdings = way._traced(rng, evenly)
        assert holdings, "the way supposed keeps the promise"
        return holdings

    def _traced(self, rng: Random, evenly: bool) -> Holdings | None:
        """Place the cards at random, and trace them back to the deal. None if it breaks the promise."""
        at: dict[int, list[Card]] = {place: [] for place in self.may}
        for card, place in _scatter(self.places(), self.count, rng, _SWAPS_A_CARD * evenly).items():
            at[place].append(card)
        rng.shuffle(at[STOCK])
        events = []
        for event, cards, target, possible, brought in reversed(self._trail):
            if event.hidden:
                surely = [card for card in at[target] if card in brought]
                perhaps = [card for card in at[target] if card in possible and card not in brought]
                cards = (*surely, *rng.sample(perhaps, len(cards) - len(surely)))
                # A move spells its cards in order; cards drawn keep the order of the stock.
                cards = tuple(sorted(cards)) if event.move else cards
                event = event.unmasked(tuple(map(face, cards)))
            for card in cards:
                at[target].remove(card)
            at[event.source][:0] = cards
            events.append(event)
        hands = tuple(tuple(sorted(map(face, at[seat]))) for seat in range(self.players))
        holdings = Holdings(Layout(hands, tuple(map(face, at[STOCK]))))
        promise = self._promise
        for length, event in enumerate(reversed(events)):
            if promise and length == promise.length and not promise.kept_by(holdings.places[promise.seat]):
                return None
            holdings.shift(event)
        return holdings


def fit(places: Mapping[Card, Sequence[int]], count: Mapping[int, int]) -> dict[int, list[Card]] | None:
    """One way to put every card in a place it may be, within the counts; None if there is none."""
    at: dict[int, list[Card]] = {place: [] for place in count}
    return at if all(_lodge(card, places, count, at, set()) for card in places) else None


def _lodge(
    card: Card,
    places: Mapping[Card, Sequence[int]],
    count: Mapping[int, int],
    at: dict[int, list[Card]],
    tried: set[int],
) -> bool:
    """Not a closure: one that calls itself is a cycle, and a server would spend its time collecting them."""
    for place in places[card]:
        if len(at[place]) < count[place]:
            at[place].append(card)
            return True
    # Every place is full: turn out a card that can go elsewhere.
    for place in places[card]:
        if place not in tried:
            tried.add(place)
            for i, tenant in enumerate(at[place]):
                if _lodge(tenant, places, count, at, tried):
                    at[place][i] = card
                    return True
    return False


def _scatter(
    places: Mapping[Card, Sequence[int]], count: Mapping[int, int], rng: Random, swaps: int
) -> dict[Card, int]:
    """A near-uniform choice among the ways to fit the cards: any one fit, stirred by lawful swaps."""
    loose = [card for card, possible in places.items() if len(possible) > 1]
    settled = [card for card, possible in places.items() if len(possible) == 1]
    rng.shuffle(loose)
    fitted = fit({card: places[card] for card in [*settled, *loose]}, count)
    assert fitted is not None, "the true deal fits"
    where = {card: place for place, cards in fitted.items() for card in cards}
    picks = iter(rng.choices(loose, k=2 * swaps * len(loose)))
    for a, b in zip(picks, picks, strict=True):
        if where[b] in places[a] and where[a] in places[b]:
            where[a], where[b] = where[b], where[a]
    return {card: where[card] for card in places}
