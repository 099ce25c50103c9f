"""A whole deal: `begin`, then `legal` and `step` until its step is DONE, then `pass_deal`."""

from bowers.kernel import layout as at
from bowers.kernel import scoring, tricks
from bowers.kernel.cards import everyone, left_of, of_call, team_of
from bowers.kernel.jit.portable_bits import count, index
from bowers.kernel.layout import AGENDA, HAND, LANE, MAKER, NOBODY, PASS, PROPOSED, STEP, TRUMP, TURN, Words


def begin(rules: Words, deal: Words, pack: Words) -> None:
    """Deal a pack, a hand at a time from the eldest. The deal's BEFORE and NUMBER must be set."""
    players, size = rules[at.PLAYERS], rules[at.HAND_SIZE]
    for word in range(at.SCORE, at.DEAL_SIZE):
        if word != at.NUMBER:
            deal[word] = 0
    for seat in range(players):
        hand = 0
        for place in range(seat * size, seat * size + size):
            hand |= 1 << pack[place]
        deal[HAND + seat], deal[at.SCORE + seat] = hand, deal[at.BEFORE + seat]
    for place in range(min(30, rules[at.PACK_SIZE] - players * size)):
        deal[at.STOCK + place // 10] |= pack[players * size + place] << 6 * (place % 10)
    deal[MAKER] = deal[TRUMP] = deal[at.CALLED] = deal[at.TURN_UP] = deal[PROPOSED] = NOBODY
    deal[at.BIDDING] = deal[at.PLAYING] = everyone(rules)
    deal[AGENDA] = rules[at.OPENING]
    if rules[at.TURNS_UP]:
        turned = deal[at.TURN_UP] = index(_take(deal, 1))
        deal[PROPOSED] = rules[at.JOKER_SUIT] if turned == at.JOKER else turned // 13
        deal[AGENDA] = rules[at.JOKER_OPENING if turned == at.JOKER else at.OPENING]
    if deal[AGENDA]:
        _proceed(rules, deal)
    else:  # the contract is settled by the deal itself
        _settle(rules, deal, 0, 1 + max(deal[PROPOSED], 0))
        if deal[STEP] == at.PROPOSE and deal[at.TURN_UP] % 13 == at.ACE:
            _mark_king(rules, deal, 1)


def pass_deal(rules: Words, deal: Words) -> int:
    """Carry a finished deal's scores over to the next. Returns by how many seats the dealer moves."""
    moved, players = 1 - deal[at.MISDEALT], rules[at.PLAYERS]
    for seat in range(players):
        deal[at.BEFORE + seat] = deal[at.SCORE + (seat + moved) % players]
    deal[at.NUMBER] += moved
    return moved


def stock_size(rules: Words, deal: Words) -> int:
    return rules[at.PACK_SIZE] - rules[at.PLAYERS] * rules[at.HAND_SIZE] - deal[at.DRAWN]


def _take(deal: Words, number: int) -> int:
    cards = 0
    for place in range(deal[at.DRAWN], deal[at.DRAWN] + number):
        cards |= 1 << (deal[at.STOCK + place // 10] >> 6 * (place % 10) & 63)
    deal[at.DRAWN] += number
    return cards


def legal(rules: Words, deal: Words) -> int:
    """The set of moves of the seat in turn."""
    step, seat = deal[STEP], deal[TURN]
    hand = deal[HAND + seat]
    if step == at.PLAY:
        return tricks.legal(rules, deal)
    if step < at.BID:
        return _ways_to_make(rules, deal)
    if step == at.BID:
        stuck = seat == rules[at.PLAYERS] - 1 and not deal[at.LAST_CALL]
        return rules[at.STUCK] if stuck else of_call(rules, deal[at.LAST_CALL], at.ANSWERS)
    if step == at.DISCARD or step == at.GIVE:
        return hand
    if step == at.KEEP:
        return hand & ~(1 << deal[at.TURN_UP])
    if step == at.EXCHANGE:
        may_draw = 1 << at.DRAW if deal[at.DISCARDED] or seat else 0
        return may_draw | (hand if deal[at.DISCARDED] < stock_size(rules, deal) else 0)
    if step == at.MISDEAL:
        return 1 if hand & at.COURTS else 1 | (rules[at.MISDEAL_ACES] >> count(hand & at.ACES) & 1) << 1
    if step == at.UNDER:
        moves = 1
        for move in range(1, 57 if count(hand & at.NINES_AND_TENS) >= 3 else 0):
            moves |= (not rules[at.TRIPLES + move] & ~hand) << move
        return moves
    if step == at.BLIND:
        return 0b11110
    if step == at.CALL:
        return 0b11111 ^ 2 << deal[TRUMP]
    if step == at.PARTNER:
        return everyone(rules) & ~deal[at.MAKERS]
    return 0 if step == at.DONE else 0b11


def _ways_to_make(rules: Words, deal: Words) -> int:
    """Call 1 + 2 * suit makes it trumps, and the next does so alone."""
    step, seat = deal[STEP], deal[TURN]
    proposed = 6 << 2 * deal[PROPOSED]
    moves = rules[at.OFFERS + step * at.SEATS + seat] & (~proposed if step == at.MAKE else proposed | 1)
    if not rules[at.MUST_HOLD] or step == at.BENNY:
        return moves
    held = 0
    for suit in range(4):
        held |= (6 if deal[HAND + seat] >> 13 * suit & LANE else 0) << 2 * suit
    return moves & (held | 1 | 6 << 2 * at.NO_TRUMPS) if moves & (held | 1) else moves


def step(rules: Words, deal: Words, move: int) -> None:
    """Make a move, which is taken to be legal."""
    if deal[STEP] == at.PLAY:
        tricks.play(rules, deal, move)
    elif deal[STEP] <= at.BID:
        _call(rules, deal, move)
    elif deal[STEP] == at.PROPOSE or deal[STEP] == at.ANSWER or deal[STEP] == at.EXCHANGE:
        _bargain(rules, deal, move)
    else:
        _prepare(rules, deal, move)


def _call(rules: Words, deal: Words, call: int) -> None:
    seat, bidding = deal[TURN], deal[STEP] == at.BID
    deal[at.SAID + seat] |= 1 << call
    deal[at.BIDDING] ^= 1 << seat
    if call != PASS:
        deal[at.LAST_CALL], deal[MAKER] = call, seat
        if not bidding:
            deal[at.BIDDING], deal[at.ROUND] = 0, deal[STEP]
        elif not rules[at.PASS_IS_FINAL]:
            deal[at.BIDDING] = everyone(rules)
        elif rules[at.REPEATED]:
            deal[at.BIDDING] |= 1 << seat
    if deal[at.BIDDING] & ~(1 << deal[MAKER] if deal[at.LAST_CALL] else 0):
        deal[TURN] = left_of(seat, deal[at.BIDDING])
    elif deal[STEP] == at.ORDER and call == PASS:
        deal[STEP], deal[TURN], deal[at.BIDDING] = at.MAKE, 0, everyone(rules)
    else:
        _settle(rules, deal, max(deal[MAKER], 0), deal[at.LAST_CALL])


def contract_at(rules: Words, round_: int, seat: int, call: int) -> int:
    number = (round_ * rules[at.PLAYERS] + seat) * rules[at.CALL_COUNT] + call
    return rules[at.CONTRACTS] + number * at.CONTRACT_SIZE


def _settle(rules: Words, deal: Words, seat: int, call: int) -> None:
    contract, dealer = contract_at(rules, deal[at.ROUND], seat, call), rules[at.PLAYERS] - 1
    takes = rules[contract + at.TAKES]
    if takes == at.THROWN_IN:
        scoring.finish(rules, deal)
        return
    deal[at.LAST_CALL], deal[TRUMP] = call, of_call(rules, call, at.NAMES)
    deal[at.ROW], deal[AGENDA] = of_call(rules, call, at.SCORES_BY), rules[contract + at.PLANNED]
    deal[at.PLAYING], deal[at.LEADER] = rules[contract + at.IN_PLAY], rules[contract + at.FIRST_LEAD]
    makers = deal[at.MAKERS] = rules[contract + at.ITS_MAKERS]
    deal[MAKER] = NOBODY if not makers else seat if makers >> seat & 1 else index(makers)
    if takes == at.THE_WIDOW:
        deal[HAND + seat] |= _take(deal, stock_size(rules, deal))
    elif takes == at.THE_TURN_UP:
        deal[at.SHOWN], deal[at.SHOWER] = 1 << deal[at.TURN_UP], dealer
        deal[HAND + dealer] |= deal[at.SHOWN]
    elif rules[at.TURNS_UP]:
        deal[at.GONE] = 1 << deal[at.TURN_UP]
    _proceed(rules, deal)


def _proceed(rules: Words, deal: Words) -> None:
    if deal[AGENDA]:
        deal[TURN], deal[STEP] = deal[AGENDA] >> 5 & 7, (deal[AGENDA] & 31) - 1
        deal[AGENDA] >>= 8
    else:
        tricks.start(rules, deal)


def _prepare(rules: Words, deal: Words, move: int) -> None:
    """Whatever comes before the calls, or between them and the lead."""
    seat, now = deal[TURN], deal[STEP]
    partner = team_of(rules, seat) ^ 1 << seat
    if now == at.GIVE:
        deal[HAND + seat] ^= 1 << move
        deal[HAND + index(partner)] |= 1 << move
    elif now >= at.KEEP:
        _bury(deal, 1 << move)
    elif now == at.BLIND:
        deal[PROPOSED] = move - 1
    elif now == at.PARTNER:
        deal[at.MAKERS] |= 1 << move
    elif now == at.CALL:
        deal[at.CALLED], deal[at.ROW] = move - 1, at.LONE if move == PASS else at.WITH_PARTNER
    elif now == at.UNDER:
        if move != PASS:
            _bury(deal, rules[at.TRIPLES + move])
            deal[HAND + seat] |= _take(deal, 3)
            deal[at.CHANGED] = 3 << 4 * seat
        asking = move == PASS and seat < rules[at.PLAYERS] - 1
        deal[AGENDA] = 32 * (seat + 1) + at.UNDER + 1 if asking else at.ORDER + 1
    elif now == at.DEFEND and move != PASS:
        deal[at.PLAYING] ^= partner
        deal[at.ROW], deal[AGENDA] = at.LONE_DEFENCE, 0
    elif move != PASS:
        deal[STEP], deal[at.MISDEALT] = at.DONE, 1
        return
    _proceed(rules, deal)


def _bury(deal: Words, cards: int) -> None:
    deal[HAND + deal[TURN]] ^= cards
    deal[at.BURIED + deal[TURN]] |= cards


def _bargain(rules: Words, deal: Words, move: int) -> None:
    """Écarté before the lead. The score table has four rows for nobody liable, four for each seat."""
    seat = deal[TURN]
    if deal[STEP] != at.EXCHANGE:
        if move == PASS:
            deal[at.ROW] = 0 if deal[at.EXCHANGES] else 4 + 4 * seat
            _mark_and_play(rules, deal)
        else:
            deal[STEP], deal[TURN] = at.EXCHANGE if seat else at.ANSWER, 1 - seat
    elif move != at.DRAW:
        _bury(deal, 1 << move)
        deal[at.DISCARDED] += 1
    else:
        deal[HAND + seat] |= _take(deal, deal[at.DISCARDED])
        deal[at.CHANGED] = deal[at.CHANGED] & ~(15 << 4 * seat) | deal[at.DISCARDED] << 4 * seat
        deal[at.DISCARDED], deal[TURN] = 0, 1 - seat
        if seat:
            deal[at.EXCHANGES] += 1
            deal[STEP] = at.PROPOSE
            if not stock_size(rules, deal):
                _mark_and_play(rules, deal)


def _mark_and_play(rules: Words, deal: Words) -> None:
    tricks.start(rules, deal)
    king = 1 << 13 * deal[TRUMP] + at.ACE
    for seat in range(2):
        if deal[HAND + seat] & king:
            deal[at.SHOWN], deal[at.SHOWER] = king, seat
            _mark_king(rules, deal, seat)
    if not deal[at.SHOWN]:
        deal[at.GONE] |= king


def _mark_king(rules: Words, deal: Words, seat: int) -> None:
    deal[at.SCORE + seat] += 1
    if 0 < rules[at.TARGET] <= deal[at.SCORE + seat]:
        scoring.finish(rules, deal)
