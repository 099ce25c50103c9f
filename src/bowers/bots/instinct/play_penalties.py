"""Cards that annoy a partner. They are played only when they gain by enough to be seen to be right."""

from bowers.bots.instinct.play_features import allegiance
from bowers.kernel import layout as at
from bowers.kernel.cards import beats, left_of, of_call, suit_cards
from bowers.kernel.layout import Words

PLAY_PENALTY = 0.08
"""In usual deals' points."""


def annoys_partner(rules: Words, deal: Words, move: int) -> bool:
    """Whether it takes a trick that is already partner's, or draws trumps that only he can hold."""
    if deal[at.STEP] != at.PLAY or of_call(rules, deal[at.LAST_CALL], at.MISERE):
        return False
    seat, trump, card = deal[at.TURN], deal[at.TRUMP], min(move, at.JOKER)
    friends = allegiance(rules, deal)[1]
    if deal[at.TRICK]:
        last = left_of(seat, deal[at.PLAYING]) == deal[at.LEADER]
        return bool(last and friends >> deal[at.WINNER] & 1 and beats(rules, trump, card, deal[at.BEST]))
    trumps = suit_cards(rules, trump, trump)
    out = trumps & ~(deal[at.GONE] | deal[at.HAND + seat] | deal[at.BURIED + seat])
    holders = deal[at.PLAYING] & ~(1 << seat | deal[at.VOIDS] >> 8 * trump)
    return bool(trumps >> card & 1 and out and holders and not holders & ~friends)
