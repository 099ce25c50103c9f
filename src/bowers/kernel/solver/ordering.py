"""Which card the search tries first. These guesses change its speed, never its answer.

The priorities were fitted to the sizes of the searches that each move led to, in random ten-card deals.
"""

from bowers.kernel.jit.bits import Pointer, above, count, highest, index, lowest
from bowers.kernel.jit.decorators import helper
from bowers.kernel.solver.board import MAX_SEATS, SUIT_OF, TRUMPS, left_of, suit_of
from bowers.kernel.solver.bounds import in_danger

_NO_PRIORITY = -(1 << 20)


@helper
def _answer(hand: int, led: int, trumps: int) -> int:
    """The cards with which a hand could compete for a trick."""
    return hand & (led if hand & led else trumps)


@helper
def _answers(hands: Pointer, seats: int, led: int, trumps: int) -> int:
    cards = 0
    while seats:
        cards |= _answer(hands[index(seats)], led, trumps)
        seats &= seats - 1
    return cards


@helper
def weigh_leads(
    tables: Pointer, hands: Pointer, seat: int, friends: int, foes: int, priorities: Pointer
) -> None:
    """Give each suit held a priority. Lengths are those of the first and last foes, and one partner."""
    trumps, partners, first = tables[TRUMPS], friends ^ (1 << seat), left_of(seat, foes)
    earlier = foes & ((1 << seat) - 1)
    last = index(highest(earlier if earlier else foes))
    left, right, partner = hands[first], hands[last], hands[index(partners | 1 << MAX_SEATS)]
    more_foes, more_partners = foes & ~(1 << first | 1 << last), partners & (partners - 1)
    unweighed = hands[seat]
    while unweighed:
        number = tables[SUIT_OF + index(unweighed)]
        suit = tables[number]
        mine = unweighed & suit
        unweighed ^= mine
        second, fourth = _answer(left, suit, trumps), _answer(right, suit, trumps)
        theirs, his = second | fourth, _answer(partner, suit, trumps)
        if more_foes | more_partners:
            theirs |= _answers(hands, more_foes, suit, trumps)
            his |= _answers(hands, more_partners, suit, trumps)
        ours, helping = mine | his, count(partner & suit)
        near, far = count(left & suit), count(right & suit)
        # The fewer choices the foes have, the shorter the proof; and a void has the most.
        priority = (
            11 * helping - 12 * (near + far) - 90 * ((near == 0) + (far == 0)) + 35 * (his & ~suit != 0)
        )
        through = 9 * (his > fourth) - 14 * (ours > second) - 12 * min(3, count(theirs & suit & above(ours)))
        priority += 50 if ours > theirs else through
        if number == TRUMPS:
            longer = max(count(mine), helping) - max(near, far)
            priority += 19 * longer - 9 * (count(mine) + helping - near - far) - 10
        priorities[number] = priority


@helper
def next_lead(tables: Pointer, moves: int, priorities: Pointer) -> int:
    """The best card of the best suit, which then loses priority."""
    most = _NO_PRIORITY
    for number in range(TRUMPS + 1):
        most = max(most, priorities[number] * 8 + number if moves & tables[number] else _NO_PRIORITY)
    if most == _NO_PRIORITY:  # only the joker's calls are left
        return lowest(moves)
    priorities[most & 7] -= 80
    return highest(moves & tables[most & 7])


@helper
def _discard(tables: Pointer, hand: int, cards: int, against: int) -> int:
    """A low card from a suit that is long, or stops nothing, or could then be ruffed."""
    choice, most, ruffing = 0, _NO_PRIORITY, hand & tables[TRUMPS] != 0
    while cards:
        card = lowest(cards)
        suit = suit_of(tables, card)
        theirs, length = against & suit, count(hand & suit)
        priority = 7 * length - 10 * count(theirs & (card - 1)) + 21 * (ruffing & (length == 1))
        priority += 27 * (count(theirs & above(hand & suit)) >= length)
        choice, most, cards = card if priority > most else choice, max(priority, most), cards & ~suit
    return choice


@helper
def next_follow(
    tables: Pointer, hands: Pointer, moves: int, seat: int, friends: int, waiting: int,
    led: int, best: int, winner: int, against: int
) -> int:  # fmt: skip
    """`waiting` is the seats still to play after this one, and `against` all the foes' cards."""
    trumps = tables[TRUMPS]
    threats = _answers(hands, waiting & ~friends, led, trumps)
    held = best & -(friends >> winner & 1)
    ours, theirs = held | _answers(hands, waiting & friends, led, trumps), threats | best ^ held
    rivals = moves & (led | trumps)
    # Win as cheaply as may be, or else make the foes pay for the trick with their best.
    to_beat = theirs if rivals > theirs else best if theirs & ~led else best | threats ^ highest(threats)
    rising = rivals & above(to_beat) if ours < theirs else 0
    if rising or rivals == moves:
        return lowest(rising if rising else moves)
    return _discard(tables, hands[seat], moves & ~trumps, against)


@helper
def next_at_misere(
    tables: Pointer, hands: Pointer, moves: int, seat: int, bidder: int, defenders: int, led: int, best: int
) -> int:
    if not moves & (moves - 1):
        return moves
    if best and moves & led:
        if seat != bidder and hands[bidder] & led and count(hands[bidder]) == count(hands[seat]):
            return lowest(moves)  # leave the bidder as little room as may be
        under = moves & (best - 1)
        return highest(
            under if under and (seat == bidder or count(hands[bidder]) < count(hands[seat])) else moves
        )
    danger = in_danger(tables, hands, bidder, defenders)
    choice, most = lowest(moves), -1000
    for number in range(TRUMPS):
        suit = tables[number]
        if not moves & suit:
            continue
        card = highest(moves & suit) if best else lowest(moves & suit)
        priority = 10 * (danger & suit != 0) - count(hands[seat] & suit)
        if not best and seat != bidder:
            priority += 5 * (card < lowest(hands[bidder] & suit)) - 20 * (not hands[bidder] & suit)
        if priority > most:
            choice, most = card, priority
    return choice
