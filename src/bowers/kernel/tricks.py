"""The play of the cards."""

from bowers.kernel import layout as at
from bowers.kernel import scoring
from bowers.kernel.cards import beats, left_of, of_call, ranked, suit_cards, suit_of
from bowers.kernel.jit.portable_bits import count, length
from bowers.kernel.layout import BEST, HAND, JOKER, LED, NAMING, NO_TRUMPS, TRICK, TRUMP, TURN, Words


def start(rules: Words, deal: Words) -> None:
    deal[at.STEP], deal[at.SIDE] = at.PLAY, deal[at.MAKERS]
    deal[TURN] = left_of((deal[at.LEADER] - 1) % 8, deal[at.PLAYING])
    deal[at.BELIEVED] = deal[at.MAKERS]
    if deal[at.CALLED] != at.NOBODY:
        called, best, partner = suit_cards(rules, deal[TRUMP], deal[at.CALLED]), 0, deal[at.MAKER]
        for seat in range(rules[at.PLAYERS]):
            if deal[HAND + seat] & called > best:
                best, partner = deal[HAND + seat] & called, seat
        deal[at.SIDE] |= 1 << partner
        deal[at.BELIEVED] = 0


def _follows(rules: Words, deal: Words, hand: int, led: int, best: int) -> int:
    trump = deal[TRUMP]
    cards = hand & suit_cards(rules, trump, led)
    if not cards and (rules[at.MUST_WIN] or of_call(rules, deal[at.LAST_CALL], at.JOKER_FORCED)):
        return hand & suit_cards(rules, trump, trump) or hand
    if rules[at.MUST_WIN] and cards & -2 << best:
        return cards & -2 << best
    return cards or hand


def lawful(rules: Words, deal: Words) -> int:
    """The moves of the seat in turn that are no revoke."""
    hand = deal[HAND + deal[TURN]]
    if deal[TRICK]:
        return _follows(rules, deal, hand, deal[LED], deal[BEST])
    return hand ^ 1 << JOKER | 15 << NAMING if deal[TRUMP] == NO_TRUMPS and hand >> JOKER else hand


def legal(rules: Words, deal: Words) -> int:
    may_revoke = rules[at.REVOKES] and not deal[at.REVOKED] >> deal[TURN] & 1
    return deal[HAND + deal[TURN]] if may_revoke else lawful(rules, deal)


def play(rules: Words, deal: Words, move: int) -> None:
    seat, trump, card = deal[TURN], deal[TRUMP], min(move, JOKER)
    suit = suit_of(rules, trump, card)
    if rules[at.REVOKES] and _caught(rules, deal, card):
        return
    if not deal[TRICK]:
        deal[LED] = move - NAMING if move >= NAMING else suit
        deal[at.LEADER], deal[at.WINNER], deal[BEST] = seat, seat, card
        deal[at.OPENED] |= 1 << 8 * deal[LED] + seat
    else:
        if suit != deal[LED]:
            deal[at.VOIDS] |= 1 << 8 * deal[LED] + seat
            if suit != trump and rules[at.MUST_WIN]:
                deal[at.VOIDS] |= 1 << 8 * trump + seat
        if beats(rules, trump, card, deal[BEST]):
            deal[at.WINNER], deal[BEST] = seat, card
    if suit == deal[at.CALLED]:
        _suspect(rules, deal, card)
    deal[HAND + seat] ^= 1 << card
    deal[TRICK] |= 1 << card
    deal[at.GONE] |= 1 << card
    deal[TURN] = left_of(seat, deal[at.PLAYING])
    if deal[TURN] == deal[at.LEADER]:
        _gather(rules, deal)


def _gather(rules: Words, deal: Words) -> None:
    winner = deal[TURN] = deal[at.WINNER]
    call, maker = deal[at.LAST_CALL], deal[at.MAKER]
    deal[TRICK] = 0
    deal[at.TRICKS] += 1
    deal[at.TAKEN] += 1 << 4 * winner
    scoring.count_trick(rules, deal, winner)
    if deal[at.TRICKS] == rules[at.HAND_SIZE] or (winner == maker and of_call(rules, call, at.MISERE)):
        scoring.score(rules, deal)
    elif deal[at.TRICKS] == 1 and of_call(rules, call, at.OPEN):
        deal[at.SHOWN], deal[at.SHOWER] = deal[HAND + maker], maker


def _suspect(rules: Words, deal: Words, card: int) -> None:
    """The best card of the called suit yet seen is taken for the partner's, once it tops all that is out or
    is played to a lead of that suit. This is no rule, only what the table will think."""
    called = suit_cards(rules, deal[TRUMP], deal[at.CALLED])
    turned = 1 << deal[at.TURN_UP]
    seen = deal[at.GONE] & called & ~(0 if deal[at.SHOWN] else turned)
    if card >= length(seen) and (deal[LED] == deal[at.CALLED] or not called & ~deal[at.GONE] & -2 << card):
        deal[at.BELIEVED] = deal[at.MAKERS] | 1 << deal[TURN]


def _caught(rules: Words, deal: Words, card: int) -> bool:
    """Note the card. If it proves a revoke, take the cards back to that trick. There are two players."""
    seat, played = deal[TURN], 2 * deal[at.TRICKS] + count(deal[TRICK])
    plays, seats = deal[at.PLAYS], deal[at.PLAYED_BY]
    deal[at.PLAYS], deal[at.PLAYED_BY] = plays | card << 6 * played, seats | seat << played
    taken = 0
    for trick in range(deal[at.TRICKS]):
        led, second = plays >> 12 * trick & 63, plays >> 12 * trick + 6 & 63
        suit = suit_of(rules, deal[TRUMP], led)
        allowed = _follows(rules, deal, 1 << card | 1 << second, suit, led)
        if seats >> 2 * trick + 1 & 1 == seat and not allowed >> second & 1:
            kept = 2 * trick + 1
            for number in range(kept, played):
                back = 1 << (plays >> 6 * number & 63)
                deal[HAND + (seats >> number & 1)] |= back
                deal[at.GONE] ^= back
            deal[at.PLAYS], deal[at.PLAYED_BY] = plays & (1 << 6 * kept) - 1, seats & (1 << kept) - 1
            deal[at.TRICKS], deal[at.TAKEN], deal[at.VOIDS] = trick, taken, 0
            deal[TRICK], deal[LED], deal[BEST] = 1 << led, suit, led
            deal[at.LEADER] = deal[at.WINNER] = 1 - seat
            deal[at.REVOKED] |= 1 << seat
            deal[at.ROW] |= 1 << seat
            return True
        taken += 1 << 4 * (deal[at.PLAYED_BY] >> 2 * trick + 2 & 1)
    return False


def equals(rules: Words, deal: Words, card: int) -> int:
    """The cards in the hand of the seat in turn that are as good as this one, for all that he knows."""
    seat, trump = deal[TURN], deal[TRUMP]
    hand = deal[HAND + seat]
    suit = suit_cards(rules, trump, suit_of(rules, trump, card))
    dead = deal[at.GONE] & ~(1 << deal[BEST] if deal[TRICK] else 0) | deal[at.BURIED + seat]
    between, own = ranked(rules, trump, suit & ~(dead | hand)), ranked(rules, trump, 1 << card)
    found, rest = 0, hand & suit
    while rest:
        other = ranked(rules, trump, rest & -rest)
        if not between & max(own, other) - min(own, other):
            found |= rest & -rest
        rest &= rest - 1
    return found
