"""What a hand is worth at each suit, what the bidding has shown, and what a contract does to the score."""

from bowers.bots import conventions
from bowers.bots.conventions import Shows
from bowers.bots.conventions.rules import is_the_lesser_suit
from bowers.coach.reasons.offers import (
    Offer,
    at_the_turn_up,
    described,
    honours_named,
    side_tops,
    standing_bid,
    trumps_in,
)
from bowers.coach.reasons.reason import Fact
from bowers.coach.reasons.scene import Scene, finished, wins_game
from bowers.coach.reasons.words import card_name, number, rank_name, several, spelt
from bowers.core.cards import JOKER, SAME_COLOUR, SUIT_NAMES, SUITS, is_suit
from bowers.core.moves import PASS, Move
from bowers.core.table import Kind
from bowers.games.auction import AuctionTable


class Holding(Fact):
    """The hand as it stands for a call; or without one, for the trumps that there are."""

    offer: Offer | None = None

    def told(self, s: Scene) -> str:
        if self.offer is None:
            return f"you hold {described(s.hand, s.table.ranking)}"
        turned = " with the turned card" * (len(self.offer.cards) > len(s.hand))
        return f"at {self.offer.suit}{turned} you hold {described(self.offer.cards, self.offer.ranking)}"


class Longer(Fact):
    offer: Offer
    other: Offer

    def told(self, s: Scene) -> str:
        mine, other = self.offer, self.other
        if len(mine.trumps) <= len(other.trumps) or not is_suit(mine.trump) or not is_suit(other.trump):
            return ""
        fewer = f"only {number(len(other.trumps))}" if other.trumps else "none"
        return f"you have {several(len(mine.trumps), 'trump')} at {mine.suit} and {fewer} at {other.suit}"


class Higher(Fact):
    """The trumps in one suit, card for card, are as high as in another, and better at the top."""

    offer: Offer
    other: Offer

    def told(self, s: Scene) -> str:
        mine, other = self.offer, self.other
        if not (mine.trumps and other.trumps and is_suit(mine.trump) and is_suit(other.trump)):
            return ""
        ours, theirs = ([each.ranking.height[card] for card in each.trumps[:3]] for each in (mine, other))
        if ours <= theirs or (len(ours) == len(theirs) and sum(ours) < sum(theirs)):
            return ""
        return f"your best trumps are higher at {mine.suit} than at {other.suit}"


class MoreSideTops(Fact):
    offer: Offer
    other: Offer

    def told(self, s: Scene) -> str:
        mine, other = self.offer, self.other
        if not is_suit(mine.trump) or not is_suit(other.trump):
            return ""
        gained = [card for card in side_tops(mine.cards, mine.ranking) if card[1] == other.trump]
        more = len(side_tops(mine.cards, mine.ranking)) > len(side_tops(other.cards, other.ranking))
        return f"at {mine.suit} your {card_name(gained[0])} is a winner on the side" if more else ""


class BetterSuit(Fact):
    """In the first round, a suit with more trumps than the one proposed."""

    offer: Offer

    def told(self, s: Scene) -> str:
        table = at_the_turn_up(s)
        if not table or table.turned_down:
            return ""
        lengths = {suit: len(trumps_in(s.hand, table.ranking_for(suit))) for suit in SUITS}
        best = max(lengths, key=lengths.__getitem__)
        if lengths[best] < 3 or lengths[best] <= len(self.offer.trumps):
            return ""
        return f"you would have {several(lengths[best], 'trump')} at {SUIT_NAMES[best]}"


class LowCards(Fact):
    """For a misère: whether most of the hand is below the ten."""

    offer: Offer
    most: bool

    def told(self, s: Scene) -> str:
        height = self.offer.ranking.height
        low = sum(card != JOKER and height[card] < height[f"T{card[1]}"] for card in s.hand)
        if (2 * low > len(s.hand)) != self.most:
            return ""
        count = "none" if not low else number(low) if self.most else f"only {number(low)}"
        return f"{count} of your cards {'are' if low > 1 else 'is'} below the ten"


class HighSuit(Fact):
    """For a misère: the suit whose lowest card is highest, if that is no low card."""

    offer: Offer

    def told(self, s: Scene) -> str:
        ranking = self.offer.ranking
        held = ([card for card in ranking.suits[suit] if card in s.hand] for suit in SUITS)
        worst = max((cards[-1] for cards in held if cards), key=ranking.height.__getitem__)
        return f"your lowest {SUIT_NAMES[worst[1]][:-1]} is the {rank_name(worst)}" * (
            ranking.height[worst] > 3
        )


def _is_lone(offer: Offer) -> bool:
    """Where the bidder names his partners, the bids worth more than their tricks have none."""
    table = offer.table
    return table.alone or bool(table.partners_by == "choice" and table.bid and table.bid.value > offer.needs)


class Needs(Fact):
    """What a bid needs that another does not."""

    offer: Offer
    other: Offer

    def told(self, s: Scene) -> str:
        mine, other = self.offer, self.other
        if _is_lone(mine) and not _is_lone(other) and mine.needs == s.table.hand_size:
            return "needs every trick with no partner"
        more = mine.needs - other.needs
        return f"needs {several(more, 'trick')} more" if other.needs and more > 0 else ""


def _gain(offer: Offer, tricks: int) -> int:
    """The maker's own points for so many tricks."""
    table = offer.table
    gain = table.points(table.options, table.terms, True, tricks)
    return gain.points if gain else 0


class ScoresMore(Fact):
    """If each is just made."""

    offer: Offer
    other: Offer

    def told(self, s: Scene) -> str:
        mine, other = self.offer, self.other
        tricks = [max(mine.needs, other.needs) if each.needs else 0 for each in (mine, other)]
        more = _is_played(s, mine) and _gain(mine, tricks[0]) > _gain(other, tricks[1])
        return f"{mine.name} scores more than {other.name}" * more


class ScoresNoMore(Fact):
    """For the same tricks."""

    offer: Offer
    other: Offer

    def told(self, s: Scene) -> str:
        mine, other = self.offer, self.other
        tricks = range(mine.needs, s.table.hand_size + 1)
        same = (
            other.needs
            and mine.needs > other.needs
            and all(_gain(mine, n) == _gain(other, n) for n in tricks)
        )
        return f"{mine.name} scores no more than {other.name} for the same tricks" * bool(same)


class WinsGame(Fact):
    offer: Offer

    def told(self, s: Scene) -> str:
        return f"{self.offer.name} wins the game if it is made" * _would_win(s, self.offer)


def _is_played(s: Scene, offer: Offer) -> bool:
    """Whether it is a bid, and more than a signal."""
    if offer.table.bid is None:
        return False
    assert isinstance(s.table, AuctionTable)
    return not s.table.only_signals(offer.table.bid)


def _would_win(s: Scene, offer: Offer) -> bool:
    return _is_played(s, offer) and offer.wins_game


class FallsShort(Fact):
    offer: Offer

    def told(self, s: Scene) -> str:
        is_short = not s.table.partners_by and not _would_win(s, self.offer)
        return f"{self.offer.name} may leave you short" * is_short


class Threat(Fact):
    def told(self, s: Scene) -> str:
        theirs = standing_bid(s)
        if not theirs or theirs.table.maker not in s.foes or not _would_win(s, theirs):
            return ""
        if s.table.in_teams:
            return f"if they make their {theirs.name} they win the game"
        return f"if {s.who(theirs.table.maker)} makes his {theirs.name} he wins the game"


class NoThreat(Fact):
    """There is no game to save, at a table where only that excuses a bid that is expected to fail."""

    def told(self, s: Scene) -> str:
        if s.view.kind is not Kind.BID or not s.table.in_teams:
            return ""
        assert isinstance(s.table, AuctionTable)
        return "they have no bid that would win the game" * (s.table.suits_promised and not Threat().told(s))


class PartnersBid(Fact):
    """One of the player's side has the highest bid."""

    for_game: bool = False

    def told(self, s: Scene) -> str:
        ours = standing_bid(s)
        if not ours or ours.table.maker not in s.friends:
            return ""
        if self.for_game:
            return f"partner's {ours.name} wins the game if it is made" * _would_win(s, ours)
        return f"partner has the bid at {ours.name}"


class AuctionWon(Fact):
    def told(self, s: Scene) -> str:
        assert isinstance(s.table, AuctionTable)
        is_won = s.table.bidder in s.friends and set(s.table.bidding).isdisjoint(s.foes)
        return f"no {s.opponent} can bid again" * is_won


class MayBid(Fact):
    """Partner, or else an opponent, is still in the auction after the move."""

    move: Move
    partner: bool

    def told(self, s: Scene) -> str:
        after = s.table_after(self.move)
        if s.table.trump or after.finished or after.trump or self.move.verb not in ("bid", "pass"):
            return ""
        if at_the_turn_up(s):
            return ""
        assert isinstance(after, AuctionTable)
        if set(after.bidding).isdisjoint(s.friends if self.partner else s.foes):
            return ""
        return "partner can still bid" if self.partner else "others can still bid"


class HasBid(Fact):
    """One of the seats has named a suit, and meant it."""

    seats: tuple[int, ...]
    suit: str

    def told(self, s: Scene) -> str:
        bids = (call for call in s.calls if call.move.verb == "bid" and call.seat in self.seats)
        for call in bids:
            assert isinstance(s.table, AuctionTable)
            if is_suit(self.suit) and s.table.bids[call.move].trump == self.suit:
                return f"{s.who(call.seat)} bid {SUIT_NAMES[self.suit]}"
        return ""


class Supports(Fact):
    offer: Offer

    def told(self, s: Scene) -> str:
        offer, shown = self.offer, s.would_show.get(self.offer.move)
        if not shown or shown.shows is not Shows.SUPPORT or not offer.trumps:
            return ""
        assert isinstance(s.table, AuctionTable)
        bids = (s.table.bids[c.move] for c in s.calls if c.seat in s.friends and c.shows is Shows.SUIT)
        if not (bid := next((bid for bid in bids if bid.trump == offer.trump), None)):
            return ""
        best = f"{'headed by ' * (len(offer.trumps) > 1)}{honours_named(offer.trumps, offer.ranking)}"
        help = f"{several(len(offer.trumps), 'trump')}, {best}"
        return f"partner's {spelt(bid.name)} shows four or a strong three, and you add {help}"


class ShowsJoker(Fact):
    move: Move

    def told(self, s: Scene) -> str:
        call = s.would_show.get(self.move)
        shows = call is not None and call.shows is Shows.JOKER and JOKER in s.hand
        return "six no-trumps tells partner that you hold the joker" * shows


class JokerShown(Fact):
    def told(self, s: Scene) -> str:
        is_shown = any(call.seat in s.friends and call.shows is Shows.JOKER for call in s.calls)
        return "partner has shown the joker" * (is_shown and JOKER not in s.hand)


class FalsePromise(Fact):
    """What a bid would show that the hand has not got."""

    move: Move

    def told(self, s: Scene) -> str:
        call = s.would_show.get(self.move)
        if call is None or conventions.is_true(s.view, call, s.view.held):
            return ""
        if call.shows is Shows.JOKER:
            return "promises the joker, and you do not hold it"
        assert isinstance(s.table, AuctionTable)
        ranking = s.table.ranking_for(s.table.bids[self.move].trump)
        held = len(trumps_in(s.hand, ranking))
        if call.shows is Shows.SUPPORT:
            has = several(held, "low trump") if held else "none"
            return f"promises three trumps or one of the top three, and you have {has}"
        if conventions.is_long_enough(s.hand, ranking, s.table.hand_size):
            return "promises an ace, a king, a bower or the joker, and you have none"
        has = f"only {number(held)}" if held else "none"
        if held == 3:
            has = "only three, which are not so good"
        return f"promises four trumps, or three with two of the top three, and you have {has}"


class FewTrumps(Fact):
    """Too few to name the suit, by five hundred's conventions, or beside the other of its colour."""

    offer: Offer

    def told(self, s: Scene) -> str:
        offer = self.offer
        if not is_suit(offer.trump):
            return ""
        other = trumps_in(s.hand, s.table.ranking_for(SAME_COLOUR[offer.trump]))
        is_lesser = is_the_lesser_suit(len(offer.trumps), len(other), s.table.hand_size)
        if conventions.is_long_enough(s.hand, offer.ranking, s.table.hand_size) and not is_lesser:
            return ""
        return f"you have {'only ' * bool(offer.trumps)}{several(len(offer.trumps), 'trump')} at {offer.suit}"


class NoSuit(Fact):
    def told(self, s: Scene) -> str:
        rankings = map(s.table.ranking_for, SUITS)
        has_one = any(conventions.is_long_enough(s.hand, each, s.table.hand_size) for each in rankings)
        return "" if has_one else "you have no suit long enough to bid"


class Stuck(Fact):
    def told(self, s: Scene) -> str:
        return "you may not pass" * (PASS not in s.view.legal)


class TurnedCard(Fact):
    """Who gets it, if the suit is ordered: a partner, or an opponent."""

    offer: Offer
    partner: bool
    bower: bool = False

    def told(self, s: Scene) -> str:
        table, card = s.table, s.table.turn_up
        if not card or not self.offer.table.taken_up or table.dealer in self.offer.table.out:
            return ""
        if table.dealer not in (s.friends if self.partner else s.foes) or s.strangers:
            return ""
        if self.bower and card not in (JOKER, *self.offer.ranking.bowers):
            return ""
        return f"{'partner' if self.partner else 'the dealer'} gets the {card_name(card, self.offer.ranking)}"


class Next(Fact):
    offer: Offer

    def told(self, s: Scene) -> str:
        table = at_the_turn_up(s)
        if not table or not table.paired or not table.turned_down or table.dealer not in s.foes:
            return ""
        is_next = self.offer.trump == SAME_COLOUR[table.proposed_suit]
        return f"the dealer turned down {SUIT_NAMES[table.proposed_suit]}" * is_next


class EuchreCosts(Fact):
    offer: Offer

    def told(self, s: Scene) -> str:
        table, needs = self.offer.table, self.offer.needs
        lost = table.points(table.options, table.terms, False, table.hand_size + 1 - needs)
        if (
            not s.euchres
            or not lost
            or lost.points <= (won := _gain(self.offer, needs))
            or needs == table.hand_size
        ):
            return ""
        return f"a euchre gives away {several(lost.points, 'point')} and just making it earns {number(won)}"


class MarchWins(Fact):
    offer: Offer

    def told(self, s: Scene) -> str:
        table = self.offer.table
        wins = not table.bid and not table.alone and wins_game(table, [table.hand_size], s.seat)
        return f"a march{' with partner' * s.table.in_teams} wins the game" * wins


class LoneMarchLoses(Fact):
    """The others can win the game by a lone march, and cannot by euchring this call."""

    offer: Offer

    def told(self, s: Scene) -> str:
        table, offer = at_the_turn_up(s), self.offer
        if not table or not table.customs.lone_bids or not table.in_teams or offer.table.alone:
            return ""
        lone = table.copy()
        lone.make_trumps(s.foes[0], offer.trump)
        lone.alone, lone.out = True, lone.partners_of(s.foes[0])
        euchres = (end for tricks in range(offer.needs) for end in finished(offer.table, tricks))
        is_so = wins_game(lone, [table.hand_size], s.foes[0]) and not any(end.winners for end in euchres)
        return "a lone march would win them the game, and a euchre would not" * is_so
