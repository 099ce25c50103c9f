"""Features of a bid, an order or a pass."""

from bowers.bots.instinct import hand_features, network
from bowers.bots.instinct.network import close, note
from bowers.bots.instinct.public_features import FAR, kinship, level, said_by, suits_named, to_go, turned_down
from bowers.kernel import layout as at
from bowers.kernel.cards import everyone, of_call, ranked, suit_cards, team_of
from bowers.kernel.jit.portable_bits import count, index
from bowers.kernel.layout import NO_TRUMPS, PASS, Words
from bowers.kernel.scoring import gain

_SUIT, _OPTION = 9, 10


def worth(rules: Words, call: int, tricks: int) -> int:
    """What a maker scores with at least so many tricks, if he makes his contract."""
    tricks = 0 if of_call(rules, call, at.MISERE) else max(tricks, of_call(rules, call, at.NEED))
    return gain(rules, of_call(rules, call, at.SCORES_BY), 1, tricks)


def threatened(rules: Words, deal: Words) -> bool:
    """Whether a rival's bid stands that would win him the game."""
    maker = deal[at.MAKER]
    if not deal[at.LAST_CALL] or team_of(rules, deal[at.TURN]) >> maker & 1:
        return False
    return worth(rules, deal[at.LAST_CALL], 0) >= to_go(rules, deal, 1 << maker)


def note_setting(rules: Words, deal: Words, work: Words, end: int, score: int, option_block: int) -> int:
    """Note the score, in the block `score`, and the house rules."""
    team, step = team_of(rules, deal[at.TURN]), max(rules[at.USUAL_POINTS] // 24, 1)
    ours, theirs = to_go(rules, deal, team), to_go(rules, deal, everyone(rules) ^ team)
    standing_code = (
        0 if ours == FAR else min((ours + step - 1) // step, 6) * 7 + min((theirs + step - 1) // step, 6)
    )
    for place in range(at.OPTION_FEATURE_COUNT):
        if rules[at.OPTION_FEATURES + place]:
            end = note(work, end, option_block, (rules[at.OPTION_FEATURES + place],))
    return note(work, end, score, (standing_code,))


def _after_discard(rules: Words, hand: int, trump: int) -> int:
    """The dealer's hand without the card that he would most likely put out."""
    least, chosen = 99, 0
    for suit in range(4):
        mine = hand & suit_cards(rules, trump, suit)
        if mine:
            height = index(mine) % 13
            cost = height + 40 * (suit == trump) + 20 * (height == at.ACE) - 6 * (count(mine) == 1)
            if cost < least:
                least, chosen = cost, mine & -mine
    return hand ^ chosen


def _denomination(rules: Words, deal: Words, work: Words, end: int, denomination: int, passing: int) -> int:
    """The hand and the bidding, as they bear on playing in a denomination or on leaving it to others."""
    seat, trump = deal[at.TURN], min(denomination, NO_TRUMPS)
    team, hand, bids = team_of(rules, seat), deal[at.HAND + seat], rules[at.BIDS_IN + denomination]
    friends, foes = said_by(deal, team ^ 1 << seat), said_by(deal, everyone(rules) ^ team)
    block, turned = network.DENOMINATION + network.DENOMINATION_BLOCKS * passing, 0
    if deal[at.STEP] == at.ORDER or deal[at.STEP] == at.BENNY:
        card = 1 << deal[at.TURN_UP]
        turned = count(ranked(rules, trump, suit_cards(rules, trump, trump)) & -ranked(rules, trump, card))
        if seat == rules[at.PLAYERS] - 1 and not passing:
            hand = _after_discard(rules, hand | card, trump)
    named = suits_named(rules, friends) | suits_named(rules, foes) << 4
    end = hand_features.describe(rules, work, end, block, hand, turned_down(rules, deal), denomination, named)
    held = min(count(hand & suit_cards(rules, trump, trump)), 6)
    sister = (named >> 3 - trump & 1) + 2 * (named >> 7 - trump & 1) if trump < NO_TRUMPS else denomination
    own = level(rules, deal[at.SAID + seat] & bids)
    elsewhere = level(rules, friends & ~bids & -2) * 2 + (friends & rules[at.BIDS_IN + NO_TRUMPS] != 0)
    end = note(work, end, block + 3 * network.HOLDING_BLOCKS, (
        (level(rules, friends & bids) * 6 + own) * 7 + held,
        (level(rules, foes & bids) * 6 + sister) * 7 + held,
        elsewhere * 6 + sister,
        (min(turned, 7) or 7 + kinship(rules, deal, trump)) * 21 + seat * 3 + min(max(held - 1, 0), 2),
    ))  # fmt: skip
    close(work, end, network.GROUP)
    return end


def describe(rules: Words, deal: Words, moves: int, work: Words) -> None:
    seat, step, standing = deal[at.TURN], deal[at.STEP], deal[at.LAST_CALL]
    team, hand, players = team_of(rules, seat), deal[at.HAND + seat], rules[at.PLAYERS]
    partner, rivals = team ^ 1 << seat, everyone(rules) ^ team
    friends, foes, own = said_by(deal, partner), said_by(deal, rivals), deal[at.SAID + seat]
    signal = 1 << rules[at.JOKER_SIGNAL] & -2
    owner = (deal[at.MAKER] - seat) % players if standing else 0
    side = 0 if not standing else 1 if team >> deal[at.MAKER] & 1 else 2
    foes_in, partner_in = min(count(deal[at.BIDDING] & rivals), 3), deal[at.BIDDING] & partner != 0
    joker = 1 if hand >> at.JOKER else 2 if friends & signal else 3 if foes & signal else 0
    end, block = network.begin(work, network.CALLING), network.CALL_SITUATION
    silent = 0
    for other in range(players):
        silent += (rivals >> other & 1) * (deal[at.SAID + other] == 1 << PASS)
    for suit in range(4):
        trumps = suit_cards(rules, suit, suit) & ~turned_down(rules, deal)
        mine = ranked(rules, suit, hand & trumps)
        best = hand_features.tops(mine, ranked(rules, suit, trumps), 3)
        end = note(
            work, end, block + _SUIT, ((kinship(rules, deal, suit) * 8 + best) * 8 + min(count(mine), 7),)
        )
    heights = level(rules, friends & ~signal & -2) * 6 + level(rules, foes & ~signal & -2)
    end = note_setting(rules, deal, work, end, block + 8, block + _OPTION)
    end = note(work, end, block, (
        ((step * 7 + seat) * 4 + foes_in) * 2 + partner_in,  # who may still speak
        standing * 3 + side,
        (level(rules, 1 << standing & -2) * 7 + owner) * 2 + partner_in,
        (joker * 2 + (own & signal != 0)) * 4 + (friends & 1) * 2 + (friends > 1),
        heights * 6 + level(rules, own & -2),
        silent * 8 + min(count(foes & -2), 3) * 2 + (foes & rules[at.BIDS_IN + at.MISERES] != 0),
        (deal[at.CHANGED] != 0) + (deal[at.CHANGED] >> 4 * seat & 1) + 3 * threatened(rules, deal),
        min(count(hand & at.ACES), 4) * 11 + min(count(hand & at.COURTS), 10),
    ))  # fmt: skip
    close(work, end, network.SITUATION)

    ours, theirs = to_go(rules, deal, team), to_go(rules, deal, rivals)
    for denomination in range(at.MISERES + 1):
        calls = moves & rules[at.BIDS_IN + denomination]
        if calls:
            end = _denomination(rules, deal, work, end, denomination, 0)
        trump = min(denomination, NO_TRUMPS)
        held = min(count(hand & suit_cards(rules, trump, trump)), 7)
        helped = level(rules, friends & rules[at.BIDS_IN + denomination])
        while calls:
            call = index(calls)
            calls &= calls - 1
            need, row = of_call(rules, call, at.NEED), of_call(rules, call, at.SCORES_BY)
            lone = of_call(rules, call, at.ALONE) + of_call(rules, call, at.OPEN)
            height = 5 + lone if lone or denomination == at.MISERES else level(rules, 1 << call) - 1
            wins = (worth(rules, call, 0) >= ours) + (worth(rules, call, rules[at.HAND_SIZE]) >= ours)
            sunk = 0 < rules[at.FLOOR] <= of_call(rules, call, at.VALUE) - deal[at.SCORE + seat]
            fatal = ours != FAR and (
                sunk or gain(rules, row, 0, rules[at.HAND_SIZE] + 1 - max(need, 1)) >= theirs
            )
            jump = min(max(need - of_call(rules, standing, at.NEED), 0), 3) if standing else 0
            end = note(work, end, network.CALL, (
                call if step == at.BID else 64 + lone,
                (height * 4 + step) * 7 + seat,
                (height * 8 + held) * 3 + max(denomination - 3, 0),
                (height * 6 + helped) * 4 + joker,
                ((jump * 3 + side) * 4 + foes_in) * 2 + partner_in,
                ((wins * 2 + fatal) * 2 + (lone > 0)) * 2 + threatened(rules, deal),
            ))  # fmt: skip
            close(work, end, call)
    if moves & 1 << PASS:
        left_in = deal[at.PROPOSED] if step == at.ORDER else NO_TRUMPS
        if standing:
            left_in = of_call(rules, standing, at.NAMES) + of_call(rules, standing, at.MISERE)
        end = _denomination(rules, deal, work, end, left_in, 1)
        end = note(work, end, network.CALL, (
            128 + standing,
            224 + step * 7 + seat,
            192 + level(rules, 1 << standing & -2) * 3 + side,
            192 + joker * 3 + side,
            128 + (side * 4 + foes_in) * 2 + partner_in,
            32 + threatened(rules, deal) + 2 * (ours <= rules[at.USUAL_POINTS] // 10) + 4 * min(theirs, 5),
        ))  # fmt: skip
        close(work, end, PASS)
