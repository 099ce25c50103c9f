"""Holding the network's bids to `conventions.rules`.

The bots are stricter with themselves than a partner assumes. They keep a suit's promise in every auction,
not only in five hundred, and they show the joker whenever partner can still answer.
"""

from math import log

from bowers.bots.conventions.rules import bears_out, bid_is_left_alone, suit_bid_shows
from bowers.bots.instinct.bid_features import threatened, worth
from bowers.bots.instinct.network import ONE
from bowers.bots.instinct.public_features import said_by, to_go
from bowers.kernel import layout as at
from bowers.kernel.cards import everyone, of_call, suit_cards, team_of
from bowers.kernel.deal import contract_at
from bowers.kernel.jit.portable_bits import count, length
from bowers.kernel.layout import JACK, JOKER, PASS, Words
from bowers.kernel.scoring import gain

BREACH_PENALTY = ONE
"""Taken from the preference for a call that breaks a promise."""
_OVER_PARTNER, _OVER_GAME = ONE * 4 // 100, ONE * 30 // 100
# The least chance of making a bid, as the logit that the network gives.
_ANY_BID, _FIRST_BID, _MISERE, _OPEN = (round(ONE * log(p / (1 - p))) for p in (0.28, 0.5, 0.54, 0.7))


def forbidden_calls(rules: Words, deal: Words) -> int:
    """The calls that would say what is not so of this hand, or leave unsaid what partner expects to hear."""
    seat = deal[at.TURN]
    if deal[at.STEP] != at.BID:
        return _needless_loners(rules, deal) | _unguarded_loner(rules, deal)
    hand, own, partner = deal[at.HAND + seat], deal[at.SAID + seat], team_of(rules, seat) ^ 1 << seat
    friends, false = said_by(deal, partner), 0
    for suit in range(4):
        bids, trumps = rules[at.BIDS_IN + suit], hand & suit_cards(rules, suit, suit)
        honours = count(trumps & (1 << JOKER | 1 << 13 * suit + JACK | 1 << 13 * (3 - suit) + JACK))
        shows = suit_bid_shows(own & bids != 0, friends & bids != 0)
        false |= 0 if bears_out(shows, count(trumps), honours, rules[at.HAND_SIZE]) else bids
    signal = 1 << rules[at.JOKER_SIGNAL] & -2
    if signal and (own | friends) <= 1 << PASS:
        if not hand >> JOKER:
            false |= signal
        elif (
            rules[at.REPEATED]
            and deal[at.BIDDING] & partner
            and of_call(rules, deal[at.LAST_CALL], at.ANSWERS) & signal
        ):
            false |= (signal << 6) - 1 & ~signal & ~rules[at.BIDS_IN + at.MISERES]
    return false


def _needless_loners(rules: Words, deal: Words) -> int:
    team = team_of(rules, deal[at.TURN])
    march = gain(rules, at.WITH_PARTNER, 1, rules[at.HAND_SIZE])
    wins = march >= to_go(rules, deal, team) and (
        to_go(rules, deal, everyone(rules) ^ team) + march - to_go(rules, deal, team) >= rules[at.LEAD]
    )
    with_partner = rules[at.OFFERS + deal[at.STEP] * at.SEATS + deal[at.TURN]] & 0b1010101010
    return with_partner << 1 if wins and rules[at.PAIRED] else 0


def _unguarded_loner(rules: Words, deal: Words) -> int:
    """Alone at no-trumps, without the lead and with two suits open. Self-play meets it too seldom."""
    seat, call = deal[at.TURN], 2 + 2 * at.NO_TRUMPS
    leads = rules[contract_at(rules, at.MAKE, seat, call) + at.FIRST_LEAD] == seat
    return 0 if leads or count(deal[at.HAND + seat] & at.ACES) > 2 else 1 << call


def bid_penalty(rules: Words, deal: Words, call: int, made: int) -> int:
    """What is taken from the preference for a bid whose chance has the logit `made`."""
    team = team_of(rules, deal[at.TURN])
    stuck = deal[at.TURN] == rules[at.PLAYERS] - 1 and not deal[at.LAST_CALL] and not rules[at.STUCK] & 1
    if call == PASS or stuck or threatened(rules, deal):
        return 0
    first = length(said_by(deal, team)) <= 1
    lowest = of_call(rules, call, at.NEED) == of_call(rules, 1, at.NEED)
    least = _FIRST_BID if first and rules[at.PAIRED] and rules[at.SUITS_PROMISED] and not lowest else _ANY_BID
    if not rules[at.PAIRED] and not rules[at.OWN_TRICKS]:  # the partners that he picks fall with him
        least = _FIRST_BID
    if of_call(rules, call, at.MISERE):
        least = _OPEN if of_call(rules, call, at.OPEN) else _MISERE
    elif call == rules[at.JOKER_SIGNAL] and first:
        return 0
    standing, over = deal[at.LAST_CALL], 0
    if standing and bid_is_left_alone(team, deal[at.MAKER], deal[at.BIDDING]):
        over = _OVER_GAME if worth(rules, standing, 0) >= to_go(rules, deal, team) else _OVER_PARTNER
    return BREACH_PENALTY * (made < least) + over
