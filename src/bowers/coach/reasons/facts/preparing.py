"""What bears on finding partners, and on écarté's exchange."""

from bowers.coach.reasons.offers import trumps_in
from bowers.coach.reasons.reason import Fact
from bowers.coach.reasons.scene import Scene
from bowers.coach.reasons.words import card_name, several
from bowers.core.cards import SUIT_NAMES, Card
from bowers.core.contract import MARKED
from bowers.core.moves import Move
from bowers.core.table import Kind
from bowers.games.auction import AuctionTable


class OwnCard(Fact):
    """A card that nobody else can hold, so that a call for it finds no partner."""

    card: Card

    def told(self, s: Scene) -> str:
        c = s.count
        if self.card in s.hand:
            return f"you hold {c.the(self.card)} yourself"
        laid_away = any(e.act == "discard" and e.seat == s.seat and self.card in e.cards for e in s.view.log)
        return f"you have laid away {c.the(self.card)}" * laid_away


class BestToCall(Fact):
    card: Card

    def told(self, s: Scene) -> str:
        c, card = s.count, self.card
        if not c.twin_is_out(card):
            return ""
        if not c.better(card):
            return f"{c.the(card)} is the best {c.noun(card)} out"
        callable_above = any(f"call {other}" in s.view.legal for other in c.better(card))
        return "" if callable_above else f"{c.the(card)} is the best {c.noun(card)} that you can call"


class Outranks(Fact):
    """Of two cards that others hold."""

    card: Card
    other: Card

    def told(self, s: Scene) -> str:
        c = s.count
        is_so = c.lower(self.other, self.card) and c.twin_is_out(self.card)
        return f"{c.the(self.card)} is out, and is higher than {c.the(self.other)}" * is_so


class Bidder(Fact):
    """One of the seats made a bid."""

    seats: tuple[int, ...]

    def told(self, s: Scene) -> str:
        assert isinstance(s.table, AuctionTable)
        suits = [s.table.bids[c.move].trump for c in s.calls if c.seat in self.seats and c.move.verb == "bid"]
        return f"bid {SUIT_NAMES[s.table.trump if s.table.trump in suits else suits[0]]}" if suits else ""


class Silent(Fact):
    seat: int

    def told(self, s: Scene) -> str:
        return "made no bid" * all(call.move.verb != "bid" for call in s.calls if call.seat == self.seat)


class Ahead(Fact):
    """A seat has more points than one of these."""

    seat: int
    seats: tuple[int, ...]

    def told(self, s: Scene) -> str:
        return "has more points" * any(
            s.table.scores[self.seat] > s.table.scores[seat] for seat in self.seats
        )


class PlaysLast(Fact):
    seats: tuple[int, ...]

    def told(self, s: Scene) -> str:
        return "the player on your right plays last when you lead" * (s.others[-1] in self.seats)


class Later(Fact):
    """Each of the seats plays after this one, when the player leads."""

    seats: tuple[int, ...]
    seat: int

    def told(self, s: Scene) -> str:
        later = all(s.others.index(seat) > s.others.index(self.seat) for seat in self.seats)
        return "plays earlier to your leads" * later


class Marks(Fact):
    """In écarté, the best trump takes the player to game whatever he says."""

    def told(self, s: Scene) -> str:
        if s.view.kind is not Kind.PROPOSAL or not s.count.trumps:
            return ""
        best = s.count.trumps[0]
        ends = map(s.after, s.view.legal)
        won = any(end.outcome == MARKED and s.seat in end.winners for end in ends)
        return f"marking your {card_name(best)} wins the game before a trick is played" * won


def _one_from_game(s: Scene) -> bool:
    return s.table.scores[s.others[0]] + 1 == s.table.options.target


class Liable(Fact):
    """In écarté, to play without an exchange and fail costs double."""

    move: Move

    def told(self, s: Scene) -> str:
        return "he scores double if you fail" * bool(
            s.table_after(self.move).terms.liable and not _one_from_game(s)
        )


class NothingToLose(Fact):
    """In écarté, the double score for beating a stand or a refusal does not matter."""

    move: Move

    def told(self, s: Scene) -> str:
        is_so = s.table_after(self.move).terms.liable and _one_from_game(s)
        return "he needs only one point for game, so his double score costs you nothing" * bool(is_so)


class StockLeft(Fact):
    """The stock is too small to change the whole hand."""

    def told(self, s: Scene) -> str:
        left = s.view.stock_size
        return f"the stock has only {several(left, 'card')}" * (0 < left < s.table.hand_size)


class Proposed(Fact):
    """Going under would lay away more of the suit that may be trumps than another choice would."""

    move: Move
    other: Move

    def told(self, s: Scene) -> str:
        ranking = s.table.ranking_for(s.table.proposed_trump)
        mine, others = (len(trumps_in(move.words[1:], ranking)) for move in (self.move, self.other))
        return f"{SUIT_NAMES[ranking.trump]} may yet be trumps" * (mine > others)


class SmallCards(Fact):
    """What going under lays away."""

    move: Move

    def told(self, s: Scene) -> str:
        cards = self.move.words[1:]
        return "three nines and tens" * (len(cards) == 3 and all(card[0] in "9T" for card in cards))


class NoCourtCard(Fact):
    def told(self, s: Scene) -> str:
        return "you hold no court card" * all(card[0] not in "KQJ" for card in s.hand)
