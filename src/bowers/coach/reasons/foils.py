"""The moves that a player would most naturally make instead of the recommended one."""

from collections.abc import Callable, Sequence

from bowers.coach.reasons import calling, misere
from bowers.coach.reasons.facts.calls import FalsePromise, FewTrumps, HasBid
from bowers.coach.reasons.offers import Offer, offer_of, side_tops
from bowers.coach.reasons.scene import Scene
from bowers.core.cards import JOKER, SUITS, is_suit
from bowers.core.moves import PASS, Move
from bowers.core.table import Kind

Order = Callable[[Move], tuple[float, ...]]


def natural(s: Scene, moves: Sequence[Move]) -> list[Move]:
    """The most natural first. It goes by the cards, and never by the estimates."""
    return sorted(moves, key=_order(s))


def _order(s: Scene) -> Order:
    match s.view.kind:
        case Kind.BID | Kind.TRUMPS:
            return lambda move: (-99,) if move == PASS else _of_a_call(s, offer_of(s, move))
        case Kind.PLAY if s.table.misere:
            return lambda move: _at_misere(s, move)
        case Kind.PLAY:
            return lambda move: (_following if s.table.trick else _leading)(s, move)
        case Kind.DISCARD if s.table.misere:
            return lambda move: (-s.count.height[move.card],)
        case Kind.DISCARD | Kind.EXCHANGE:
            return lambda move: _worth(s, move) if move.words else (-1,)
        case Kind.GIVE:
            return lambda move: tuple(-each for each in _worth(s, move))
        case Kind.CALL | Kind.DECLARE if s.table.partners_by == "call":
            return lambda move: _of_a_called_card(s, move)
        case Kind.PARTNER:
            return lambda move: (-s.table.scores[int(move.words[0])],)
    return lambda move: (move != PASS,)


def strength(offer: Offer) -> float:
    """About the tricks in the hand, as a player counts them to find his best suit."""
    ranking, tops = offer.ranking, len(side_tops(offer.cards, offer.ranking))
    if offer.table.misere:
        low = sum(card != JOKER and ranking.height[card] <= 4 for card in offer.cards)
        return low - 2.5
    if not is_suit(offer.trump):
        seconds = sum(card == ranking.suits[suit][1] for suit in SUITS for card in offer.cards)
        return 0.8 * tops + 0.4 * seconds + 1.2 * (JOKER in offer.cards)
    top_three = ranking.suits[offer.trump][:3]
    return 0.5 * tops + sum(
        0.7 + 0.3 * (card in top_three) + ranking.height[card] / 100 for card in offer.trumps
    )


def _of_a_call(s: Scene, offer: Offer) -> tuple[float, ...]:
    """The cheapest in the best suit, allowing for what the others have bid and for how high he must go."""
    appeal, bid = strength(offer), offer.table.bid
    if bid:
        if HasBid(tuple(s.friends), offer.trump).told(s):
            appeal += 0.5 if len(offer.trumps) < 2 or FalsePromise(offer.move).told(s) else 1.5
        else:
            appeal -= bool(FewTrumps(offer).told(s))
        appeal -= 0.5 * bool(not s.strangers and HasBid(tuple(s.foes), offer.trump).told(s))
        height = bid.tricks or s.table.hand_size - 3 + 3 * bid.open
        # Where the suits rank far apart, even the cheapest bid in a low one is out of the question.
        is_a_leap = s.table.bid is not None and 0 < s.table.bid.tricks < height - 1
        appeal -= 0.5 * height + 2 * is_a_leap
    return -appeal, offer.table.alone, bid.rank if bid else 0


def _worth(s: Scene, move: Move) -> tuple[float, ...]:
    c, card = s.count, move.card
    return c.suit_of[card] == c.trump, c.height[card] - len(c.ranking.suits[c.suit_of[card]])


def _following(s: Scene, move: Move) -> tuple[float, ...]:
    """Win as cheaply as he can, and else play the lowest."""
    return not s.count.ranking.beats(move.card, s.table.winning[1]), *_worth(s, move)


def _leading(s: Scene, move: Move) -> tuple[float, ...]:
    """The makers' best trump, then a side winner, then the best card. Defenders think of trumps last."""
    c, card = s.count, move.card
    is_trump = c.suit_of[card] == c.trump
    is_strong = is_trump and (s.side == "maker" or c.master(card) or len(c.trumps) > 2)
    draws = is_strong and s.side != "defender" and not c.void(c.foes, c.trump)
    return not draws, is_trump, len(c.better(card)), -len(c.suit_with(card)), -c.height[card]


def _at_misere(s: Scene, move: Move) -> tuple[float, ...]:
    """The lowest; but the bidder throws his highest when he cannot follow."""
    c, card = s.count, move.card
    if s.seat == s.table.maker and s.table.trick and c.suit_of[card] != s.table.led:
        return -c.height[card], -misere.danger(c, card)
    return card == JOKER, c.height[card]


def _of_a_called_card(s: Scene, move: Move) -> tuple[float, ...]:
    card = calling.called(s, move)
    if card is None or not calling.finds_partner(s, move):
        return 1, card is not None
    return 0, len(s.count.better(card)), -len(s.count.suit_with(card))
