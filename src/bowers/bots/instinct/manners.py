"""Cards that a partner would take for a signal or for folly, since another does the same job for less.

They are played only for a clear gain, such as to unblock or to take the lead.
"""

from bowers.bots.instinct.outlook import Outlook, look
from bowers.kernel import steps
from bowers.kernel.bits import above, highest, lowest
from bowers.kernel.cards import CardLayout, distinct
from bowers.kernel.rules import Rules
from bowers.kernel.state import Deal, layout_of
from bowers.kernel.struct import local


def wasteful(rules: Rules, deal: Deal, moves: int) -> int:
    layout = layout_of(rules, deal)
    if deal.step != steps.PLAY:
        discarding = steps.lays_away(deal.step) and deal.step != steps.GIVE
        return _poor_discards(layout, moves & layout.pack) if discarding else 0
    winners = moves & (layout.suits[deal.led] | layout.trumps) & above(deal.best)
    if layout.misere:
        is_ducking = deal.turn == deal.maker and deal.trick != 0
        return _all_but_one_a_suit(layout, moves & ~winners) if is_ducking else 0
    view = local(Outlook)
    look(rules, deal, view)
    if view.leading:
        draws_only_partners = view.trumpers != 0 and not view.trumpers & ~view.friends
        return moves & layout.trumps if draws_only_partners else 0
    losers, threats = moves & ~winners, _threats(layout, deal, view)
    wasted = _all_but_one_a_suit(layout, losers) | winners & ~distinct(layout, winners, threats)
    if losers & ~layout.trumps:
        wasted |= losers & layout.trumps  # an under-ruff
    if losers and view.friends >> deal.winner & 1 and not threats:
        wasted |= winners
    return wasted | false_signals(rules, deal, view, losers)


def _poor_discards(layout: CardLayout, cards: int) -> int:
    """The lowest trump is one too, while he keeps a plain card that may lose."""
    keeps_a_loser = cards & ~(layout.trumps | layout.aces) != 0 and not layout.misere
    return _all_but_one_a_suit(layout, cards) | (cards & layout.trumps if keeps_a_loser else 0)


def _all_but_one_a_suit(layout: CardLayout, cards: int) -> int:
    """Of cards to be given up, all but each suit's lowest; at misère, its highest."""
    for suit in range(4):
        held = cards & layout.suits[suit]
        cards ^= highest(held) if layout.misere else lowest(held)
    return cards & ~layout.suits[4]


def _threats(layout: CardLayout, deal: Deal, view: Outlook) -> int:
    """The cards with which an adversary still to play might take the trick as it stands."""
    rivals = view.waiting & ~view.friends
    following = layout.suits[deal.led] if rivals & ~deal.voids[deal.led] else 0
    trumping = layout.trumps if rivals & view.trumpers else 0
    return view.unseen & (following | trumping) & above(deal.best)


def false_signals(rules: Rules, deal: Deal, view: Outlook, cards: int) -> int:
    """Where a first discard is a signal: the cards of suits that he wants led, if he has another to throw."""
    layout = layout_of(rules, deal)
    throws = cards & ~(layout.suits[deal.led] | layout.trumps)
    if not rules.discard_signals or deal.first_discards[deal.turn] or not view.friends:
        return 0
    wanted = 0
    for suit in range(4):
        if view.hand & layout.suits[suit] > view.unseen & layout.suits[suit]:
            wanted |= layout.suits[suit]
    return throws & wanted if throws & ~wanted else 0
