"""Features of a whole hand, as it would be in one denomination."""

from bowers.bots.instinct.network import HOLDING_BLOCKS, note
from bowers.kernel import layout as at
from bowers.kernel.cards import ranked, suit_cards
from bowers.kernel.jit.portable_bits import count, index, pext
from bowers.kernel.layout import NO_TRUMPS, Words


def tops(mine: int, live: int, cards: int) -> int:
    """Which of the best so many `live` cards are `mine`, as bits."""
    return pext(mine, live) << cards >> count(live)


def danger(pattern: int) -> int:
    """At misère: by how many places the worst card of a suit is too high for the low cards that guard it."""
    worst = guards = 0
    while pattern:
        worst = max(worst, index(pattern) - 2 * guards)
        pattern, guards = pattern & pattern - 1, guards + 1
    return min(worst, 11)


def describe(
    rules: Words, work: Words, end: int, block: int, hand: int, dead: int, denomination: int, named: int
) -> int:
    """`dead` cards are in no hand. `named` has four bits for suits that friends bid, then four for foes."""
    trump = min(denomination, NO_TRUMPS)
    block += HOLDING_BLOCKS * max(denomination - 3, 0)
    hand, live = ranked(rules, trump, hand), ranked(rules, trump, rules[at.PACK] & ~dead)
    trumps = ranked(rules, trump, suit_cards(rules, trump, trump))
    held = min(count(hand & trumps), 7)
    aces = voids = singles = risk = 0
    for suit in range(4):
        if suit != trump:
            cards = suit_cards(rules, trump, suit) & live
            mine = hand & cards
            size, best = min(count(mine), 7), tops(mine, cards, 5)
            told = (named >> suit & 1) + 2 * (named >> 4 + suit & 1)
            if denomination == at.MISERES:
                pattern = pext(mine, cards)
                worst = danger(pattern)
                risk, aces = risk + worst, aces + (worst > 1)
                features = (
                    (pattern & 63) * 4 + min(size, 7) // 2,
                    worst * 8 + size,
                    (pattern & 3) * 8 + size,
                )
            else:
                aces += best >> 4
                brief = (best >> 3) * 4 + min(size, 3)
                features = (best * 8 + size, brief * 8 + held, (brief * 4 + told) * 2 + (suit == 3 - trump))
            end = note(work, end, block, features)
            voids, singles = voids + (size == 0), singles + (size == 1)
    best = tops(hand & trumps, trumps & live, 7)
    shape = (min(risk, 24) * 5 + voids) * 2 + min(held, 1) if risk else (voids * 5 + singles) * 8 + held
    return note(work, end, block + 3, (best, (best >> 3) * 8 + held, (aces * 5 + voids) * 8 + held, shape))
