"""Freak hands, such as slams, lone no-trumps and misères. A fair shuffle gives too few to learn from."""

from bowers.kernel.bits import above, count
from bowers.kernel.cards import suit_with
from bowers.kernel.jit.decorators import helper, subroutine
from bowers.kernel.jit.random import Generator, draw
from bowers.kernel.rules import DENOMINATIONS, Denomination, Rules
from bowers.kernel.seats import NOBODY
from bowers.kernel.state import Pack

_MOST_OFFERS = 6
"""For each card of the hand."""
_A_TRUMP = 8
"""It is worth so many ranks."""


@helper
def _merit(ranked: Denomination, plain_card: int) -> int:
    layout, card = ranked.layout, 1 << ranked.from_plain[plain_card]
    height = _A_TRUMP * (card & layout.trumps != 0) - count(suit_with(layout, card) & above(card))
    return -height if layout.misere else height


@subroutine
def stack(rules: Rules, pack: Pack, rng: Generator) -> int:
    """Offer one hand other cards at random, and let it take those fit for a contract. Returns its seat."""
    ranked, size = rules.denominations[draw(rng) % DENOMINATIONS], rules.hand_size
    if not ranked.calls:
        return NOBODY
    seat = draw(rng) % rules.players
    for _ in range(size + draw(rng) % (_MOST_OFFERS * size)):
        his, other = seat * size + draw(rng) % size, draw(rng) % rules.pack_size
        if _merit(ranked, pack.cards[other]) > _merit(ranked, pack.cards[his]):
            pack.cards[his], pack.cards[other] = pack.cards[other], pack.cards[his]
    return seat
