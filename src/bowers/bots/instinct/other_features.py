"""Features of every other decision: laying cards away, choosing partners, and bargaining at écarté."""

from bowers.bots.instinct import hand_features, network
from bowers.bots.instinct.bid_features import note_setting
from bowers.bots.instinct.network import close, note
from bowers.bots.instinct.public_features import kinship, level, said_by, suits_named, turned_down
from bowers.kernel import layout as at
from bowers.kernel.cards import everyone, of_call, ranked, suit_cards, suit_of, team_of
from bowers.kernel.deal import stock_size
from bowers.kernel.jit.portable_bits import count, index
from bowers.kernel.layout import NO_TRUMPS, Words


def _laid_away(rules: Words, step: int, move: int) -> int:
    if step == at.UNDER:
        return rules[at.TRIPLES + move]
    return 1 << move if step >= at.KEEP and move != at.DRAW else 0


def _of_card(rules: Words, deal: Words, hand: int, trump: int, card: int, more: int) -> tuple[int, int, int]:
    suit = suit_of(rules, trump, card)
    cards, own = ranked(rules, trump, suit_cards(rules, trump, suit)), ranked(rules, trump, 1 << card)
    mine, ruffing = ranked(rules, trump, hand) & cards, suit == trump
    misere, better = of_call(rules, deal[at.LAST_CALL], at.MISERE), min(count(cards & ~mine & -own), 7)
    return (
        ((misere * 2 + ruffing) * 8 + better) * 4 + min(count(mine & own - 1), 3),
        (((misere * 2 + ruffing) * 4 + more) * 4 + min(count(mine) - 1, 3)) * 4
        + hand_features.tops(mine, cards, 2),
        (((deal[at.STEP] - at.KEEP) * 2 + ruffing) * 8 + better) * 4 + kinship(rules, deal, suit),
    )


def _of_choice(rules: Words, deal: Words, hand: int, trump: int, move: int) -> tuple[int, int, int]:
    if deal[at.STEP] == at.PARTNER:
        said, bids = deal[at.SAID + move], rules[at.BIDS_IN + trump]
        sister = trump < NO_TRUMPS and said & rules[at.BIDS_IN + 3 - min(trump, 3)] != 0
        told = (level(rules, said & bids) * 2 + sister) * 2 + (said & rules[at.BIDS_IN + NO_TRUMPS] != 0)
        return 128 + told * 2 + (said > 1), 256, 256
    if deal[at.STEP] == at.CALL and move != at.PASS:
        cards = suit_cards(rules, trump, move - 1) & ~turned_down(rules, deal)
        held = hand_features.tops(hand & cards, cards, 3) * 4 + min(count(hand & cards), 3)
        return 192 + held * 2 + (move - 1 == 3 - trump), 256, 256
    return 256, 256, 256


def describe(rules: Words, deal: Words, moves: int, work: Words) -> None:
    seat, step, call = deal[at.TURN], deal[at.STEP], deal[at.LAST_CALL]
    team, players = team_of(rules, seat), rules[at.PLAYERS]
    hand = 0 if step == at.BLIND else deal[at.HAND + seat]
    trump = deal[at.TRUMP] if deal[at.TRUMP] != at.NOBODY else max(deal[at.PROPOSED], 0)
    denomination = trump + of_call(rules, call, at.MISERE)
    role = 0 if seat == deal[at.MAKER] else 1 if deal[at.MAKERS] >> seat & 1 else 2
    more = min(abs(count(hand) - rules[at.HAND_SIZE]), 3)
    friends, foes = said_by(deal, team ^ 1 << seat), said_by(deal, everyone(rules) ^ team)
    named = suits_named(rules, friends) | suits_named(rules, foes) << 4
    dead = turned_down(rules, deal) | deal[at.GONE] | deal[at.BURIED + seat]
    helped = level(rules, friends & rules[at.BIDS_IN + denomination])
    end, block = network.begin(work, network.PREPARING), network.PREPARATION
    end = note_setting(rules, deal, work, end, block + 5, block + 6)
    end = note(work, end, block, (
        (step * 4 + more) * 3 + role,
        (of_call(rules, call, at.NEED) * 2 + of_call(rules, call, at.ALONE)) * 6 + helped,
        ((deal[at.MAKER] + 1) * 7 + seat) * 3 + deal[at.ROUND],
        min(stock_size(rules, deal), 11) * 3 + min(deal[at.EXCHANGES], 2),
        (deal[at.CHANGED] >> 4 * ((seat + 1) % players) & 7) * 8 + (deal[at.CHANGED] >> 4 * seat & 7),
    ))  # fmt: skip
    close(work, end, network.SITUATION)
    while moves:
        move = index(moves)
        moves &= moves - 1
        cards = _laid_away(rules, step, move)
        end = hand_features.describe(
            rules, work, end, network.KEPT, hand & ~cards, dead & ~hand, denomination, named
        )
        if cards and step != at.UNDER:
            end = note(work, end, network.PREPARING_MOVE, _of_card(rules, deal, hand, trump, move, more))
        else:
            end = note(work, end, network.PREPARING_MOVE, _of_choice(rules, deal, hand, trump, move))
        acts = cards != 0 or (step < at.KEEP and move != at.PASS)
        place = (move - seat) % players if step == at.PARTNER else seat
        trumps = min(count(hand & suit_cards(rules, trump, trump)), 5)
        which = (step - at.MISDEAL) * 2 + acts
        end = note(
            work,
            end,
            network.PREPARING_MOVE + 3,
            (which * 7 + place, which * 6 + (count(hand) if step == at.EXCHANGE else trumps)),
        )
        close(work, end, move)
