"""Holding the network's bids to `conventions.rules`.

The bots are stricter with themselves than a partner assumes. They keep a suit's promise in every auction,
not only in five hundred, and they show the joker whenever partner can still answer.
"""

from math import log

from bowers.bots.conventions.rules import (
    SUIT,
    bears_out,
    bid_is_left_alone,
    is_the_lesser_suit,
    suit_bid_shows,
)
from bowers.bots.instinct.bid_features import threatened, worth
from bowers.bots.instinct.network import ONE
from bowers.bots.instinct.public_features import bids_among, names, next_suit, said_by, to_go
from bowers.kernel import steps
from bowers.kernel.bidding import is_stuck
from bowers.kernel.bits import count, highest
from bowers.kernel.cards import NO_TRUMPS
from bowers.kernel.rules import MISERE, Rules, in_teams, partners_of, renumbered, rivals_of
from bowers.kernel.seats import MOST_SEATS
from bowers.kernel.state import Deal, layout_of
from bowers.kernel.steps import NO_CARD, PASS

BREACH_PENALTY = ONE
"""Taken from the preference for a call that breaks a promise."""
CLEARLY_BETTER = ONE * 8 // 100
"""What a move must gain, in usual deals' points, to be worth surprising a partner."""
_FAR_BETTER = ONE * 30 // 100
# The least chance of making a bid, as the logit that the network gives.
_LIKELY, _NOT_EXPECTED_TO_FAIL = 0, round(ONE * log(0.3 / 0.7))
_WITH_PARTNER = 0b1010101010
"""Of the ways to make trumps. Each is followed by the same call alone."""
_LONE_NO_TRUMPS = 2 + 2 * NO_TRUMPS
_SEVEN_NO_TRUMPS = 6
"""So many calls above the signal, at most."""


def forbidden_calls(rules: Rules, deal: Deal) -> int:
    """The calls that would say what is not so of this hand, or leave unsaid what partner expects to hear."""
    if deal.step != steps.BID:
        return _needless_loners(rules, deal) | _unguarded_loner(rules, deal)
    seat, signal = deal.turn, rules.joker_signal
    hand, own, partners = deal.hands[seat], deal.said[seat], partners_of(rules, seat)
    friends, false, plain = said_by(deal, partners), 0, layout_of(rules, deal)
    kings = plain.aces >> (2 if plain.lower_copies else 1)
    has_ace_or_king = hand & (plain.aces | kings) != 0
    for suit in range(4):
        ranked = rules.denominations[suit]
        trumps = renumbered(ranked, hand) & ranked.layout.trumps
        honours = count(trumps & (ranked.layout.joker | ranked.layout.bowers))
        shows = suit_bid_shows(names(rules, own, suit), names(rules, friends, suit))
        is_borne_out = bears_out(shows, count(trumps), honours, has_ace_or_king, rules.hand_size)
        if is_borne_out and shows == SUIT and rules.suits_promised:
            other = _length(rules, hand, next_suit(suit))
            is_borne_out = not is_the_lesser_suit(count(trumps), other, rules.hand_size)
        false |= 0 if is_borne_out else ranked.calls
    if signal and not bids_among(own | friends):
        partner_can_answer = rules.repeated_bidding and deal.bidding & partners != 0
        if not hand & plain.joker:
            false |= signal
        elif partner_can_answer and rules.calls[deal.call].answers & signal:
            false |= (signal << _SEVEN_NO_TRUMPS) - 1 & ~signal & ~rules.denominations[MISERE].calls
    return false


def _length(rules: Rules, hand: int, suit: int) -> int:
    ranked = rules.denominations[suit]
    return count(renumbered(ranked, hand) & ranked.layout.trumps)


def _needless_loners(rules: Rules, deal: Deal) -> int:
    march = worth(rules, 1, rules.hand_size)
    ours, theirs = to_go(rules, deal, 1 << deal.turn), to_go(rules, deal, rivals_of(rules, deal.turn))
    march_wins = march >= ours and theirs + march - ours >= rules.lead
    with_partner = rules.offers[deal.step * MOST_SEATS + deal.turn] & _WITH_PARTNER
    return with_partner << 1 if march_wins and in_teams(rules) else 0


def _unguarded_loner(rules: Rules, deal: Deal) -> int:
    """Alone at no-trumps, without the lead and with two suits open. Self-play meets it too seldom."""
    leads = rules.plans[rules.calls[_LONE_NO_TRUMPS].plans[deal.turn]].leader == deal.turn
    aces = count(deal.hands[deal.turn] & layout_of(rules, deal).aces)
    return 0 if leads or aces > 2 else 1 << _LONE_NO_TRUMPS


def cards_worth_calling(rules: Rules, deal: Deal) -> int:
    """The two best of each suit that the maker lacks and may call, and playing alone."""
    layout, moves = layout_of(rules, deal), 1 << NO_CARD
    barred = deal.hands[deal.turn] | deal.buried[deal.turn] | layout.joker | layout.bowers
    for suit in range(4):
        cards = layout.suits[suit] & ~barred
        moves |= highest(cards) | highest(cards ^ highest(cards))
    return moves


def bid_penalty(rules: Rules, deal: Deal, call: int, made: int) -> int:
    """What is taken from the preference for a bid whose chance has the logit `made`."""
    team, bid = rules.teams[deal.turn], rules.calls[call]
    if call == PASS:
        return 0
    # Bid whenever it gains a little, it would be the contract in one deal in seven.
    gamble = _FAR_BETTER * bid.open
    if is_stuck(rules, deal) or threatened(rules, deal):
        return gamble
    first, lowest = not bids_among(said_by(deal, team)), bid.tricks == rules.calls[1].tricks
    if first and 1 << call == rules.joker_signal:
        return 0
    tells_partner = first and in_teams(rules) and rules.suits_promised and not lowest
    takes_others_down = not in_teams(rules) and not rules.own_tricks  # the partners that he picks
    least = _LIKELY if bid.misere or tells_partner or takes_others_down else _NOT_EXPECTED_TO_FAIL
    over_partner = 0
    if deal.call and bid_is_left_alone(team, deal.maker, deal.bidding):
        wins_the_game = worth(rules, deal.call, 0) >= to_go(rules, deal, team)
        over_partner = _FAR_BETTER if wins_the_game else CLEARLY_BETTER
    return BREACH_PENALTY * (made < least) + max(over_partner, gamble)
