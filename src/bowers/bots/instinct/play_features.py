"""Features of the play of a card. Cards are placed by their rank among those still out."""

from bowers.bots.instinct import network
from bowers.bots.instinct.hand_features import danger, tops
from bowers.bots.instinct.network import close, note
from bowers.bots.instinct.public_features import kinship, said_by, to_go, turned_down
from bowers.kernel import layout as at
from bowers.kernel import tricks
from bowers.kernel.cards import left_of, of_call, ranked, suit_cards, team_of, tricks_of, unranked
from bowers.kernel.jit.portable_bits import count, index, length, pext
from bowers.kernel.layout import HAND, NAMING, NO_TRUMPS, TRICK, TRUMP, TURN, Words
from bowers.kernel.scoring import gain

_MAKING, _HELPING, _DEFENDING, _UNSURE = range(4)
_FRIEND, _FOE, _STRANGER = range(3)
_LEAD, _UNDER, _BEAT, _LEAD_TRUMP, _UNDER_TRUMP, _BEAT_TRUMP, _UNDERRUFF, _RUFF, _THROW, _NAME = range(10)
_SIDE_SUIT, _SUIT, _CARD, _EXPOSED = 15, 16, 24, 31


def _unseen(rules: Words, deal: Words) -> int:
    return rules[at.PACK] & ~(deal[at.GONE] | deal[HAND + deal[TURN]] | deal[at.BURIED + deal[TURN]])


def choices(rules: Words, deal: Words) -> int:
    """The lawful moves, with only the lowest of cards that are as good as each other."""
    trump, moves = deal[TRUMP], tricks.lawful(rules, deal)
    if not moves & moves - 1:
        return moves
    moves = ranked(rules, trump, moves)
    live = moves | ranked(rules, trump, _unseen(rules, deal) | (1 << deal[at.BEST] if deal[TRICK] else 0))
    for suit in range(4):
        cards = ranked(rules, trump, suit_cards(rules, trump, suit)) & live
        moves &= ~((moves & cards) * 2 + ~cards & cards)  # the carry runs from each to the next live card
    return unranked(rules, trump, moves)


def allegiance(rules: Words, deal: Words) -> tuple[int, int, int, int]:
    """The role of the seat in turn; the seats he takes for friends, for foes, and for the maker's side."""
    seat, playing = deal[TURN], deal[at.PLAYING]
    me, side = 1 << seat, deal[at.BELIEVED]
    if deal[at.CALLED] != at.NOBODY:
        called = suit_cards(rules, deal[TRUMP], deal[at.CALLED])
        others = _unseen(rules, deal) | (deal[at.GONE] & ~turned_down(rules, deal))
        if deal[HAND + seat] & called > others & called:
            side = deal[at.MAKERS] | me
        elif not side:
            return _MAKING if seat == deal[at.MAKER] else _UNSURE, 0, deal[at.MAKERS] & ~me, deal[at.MAKERS]
    elif not side:
        side = team_of(rules, seat)
    if me & side:
        return _MAKING if seat == deal[at.MAKER] else _HELPING, playing & side ^ me, playing & ~side, side
    return _DEFENDING, playing & ~side ^ me, playing & side, side


def _stakes(rules: Words, deal: Words, side: int) -> int:
    """Whether a march scores more; and whether making it, a march or a euchre would win the game."""
    row, need = deal[at.ROW], of_call(rules, deal[at.LAST_CALL], at.NEED)
    bare, march = gain(rules, row, 1, need), gain(rules, row, 1, rules[at.HAND_SIZE])
    theirs = to_go(rules, deal, side)
    fatal = gain(rules, row, 0, rules[at.HAND_SIZE] + 1 - max(need, 1)) >= to_go(
        rules, deal, deal[at.PLAYING] & ~side
    )
    return ((march > bare) * 3 + (bare >= theirs) + (march >= theirs)) * 2 + fatal


def _exposure(mine: int, out: int, his: int) -> int:
    """How an open misère's suit can be attacked: by its weakness, and by whose cards lie under it."""
    if not his:
        return min(count(mine), 2) * 3 + min(count(out), 2)
    weakness, under = min(danger(pext(his, mine | out)), 3), (his & -his) - 1
    held = min(count(mine & under), 1) + min(count(mine & (1 << length(his)) - 1), 1)
    return 9 + ((min(count(his), 3) - 1) * 4 + weakness) * 9 + held * 3 + min(count(out & under), 2)


def describe(rules: Words, deal: Words, moves: int, work: Words) -> None:
    seat, trump, call, maker = deal[TURN], deal[TRUMP], deal[at.LAST_CALL], max(deal[at.MAKER], 0)
    misere = of_call(rules, call, at.MISERE)
    heads = network.NO_TRUMP_PLAY + 3 * misere if trump == NO_TRUMPS else network.TRUMP_PLAY
    end, block = network.begin(work, heads), network.PLAY + network.PLAY_BLOCKS * misere
    role, friends, foes, side = allegiance(rules, deal)
    playing, voids, leading, attacking = deal[at.PLAYING], deal[at.VOIDS], not deal[TRICK], role < _DEFENDING
    hand, unseen = ranked(rules, trump, deal[HAND + seat]), ranked(rules, trump, _unseen(rules, deal))
    shown = ranked(rules, trump, deal[at.SHOWN]) & unseen
    trumps = ranked(rules, trump, suit_cards(rules, trump, trump))
    led = 0 if leading else ranked(rules, trump, suit_cards(rules, trump, deal[at.LED]))
    best = 0 if leading else ranked(rules, trump, 1 << deal[at.BEST])
    others, left = playing ^ 1 << seat, count(hand)

    waiting, other, maker_at, to_come = 0, seat, int(maker != seat), count(playing) - count(deal[TRICK]) - 1
    for place in range(to_come):
        other = left_of(other, playing)
        waiting |= 1 << other
        if other == maker:
            maker_at = 2 + (place == 0) + 2 * (place == to_come - 1)
    trumpers = others & ~(voids >> 8 * trump) if unseen & trumps else 0
    threats, helpers = min(count(waiting & ~friends), 3), min(count(waiting & friends), 2)
    winning = 1 << deal[at.WINNER]
    winner = _FRIEND if leading or friends & winning else _FOE if foes & winning else _STRANGER
    short = of_call(rules, call, at.NEED) - tricks_of(deal, side)
    trick_counts = min(max(short, 0), 5) * 6 + min(max(left - short + 1, 0), 5)
    clean = tricks_of(deal, side) == deal[at.TRICKS]
    shower = (friends >> deal[at.SHOWER] & 1) * 2 + (waiting >> deal[at.SHOWER] & 1)

    masters = suits = 0
    for suit in range(4):
        if suit != trump:
            cards = suit_cards(rules, trump, suit)
            mine, out = hand & cards, unseen & cards
            suits, masters = suits + (mine != 0), masters + count(mine >> length(out))
            edge = pext(mine, mine | out) & 7 if misere else tops(mine, mine | out, 3)
            end = note(
                work, end, block + _SIDE_SUIT, ((edge * 5 + min(count(mine), 4)) * 6 + min(count(out), 5),)
            )
            if shown and misere:
                end = note(work, end, block + _EXPOSED, (_exposure(mine, out, shown & cards),))
    trick = ruffs = calling = 0
    if not leading:
        how = 0 if not best & trumps else 1 if led == trumps else 2
        better = count(unseen & (trumps if how else led) & -best)
        trick = (
            1 + ((winner * 3 + how) * 4 + min(better, 3)) * 4 + (deal[at.WINNER] == maker) * 2 + (threats > 0)
        )
        ruffers = trumpers & waiting & voids >> 8 * deal[at.LED]
        ruffs = 1 + min(count(unseen & led), 7) * 4 + (ruffers & friends != 0) * 2 + (ruffers & ~friends != 0)
    if deal[at.CALLED] != at.NOBODY and not deal[at.BELIEVED]:
        called = suit_cards(rules, trump, deal[at.CALLED])
        calling = 1 + min(count(unseen & called & -1 << length(hand & called)), 2) if hand & called else 4
    holders = min(count(trumpers & ~friends), 3) * 3 + min(count(trumpers & friends), 2)
    made_from = deal[at.ROUND] * 8 + maker if rules[at.TURNS_UP] else of_call(rules, call, at.NEED)
    known = 1 + shower * 4 + min(count(unseen & trumps & -shown) - 1, 3) if shown & trumps else 0
    # An auction has a row of the score table for each bid, and those are told by the tricks needed.
    terms = 64 + min(deal[at.TRICKS], 3) * 2 + (shown != 0)
    end = note(work, end, block, (
        ((role * 3 + helpers) * 4 + threats) * 2 + leading,  # who is still to play
        trick_counts * 2 + attacking,  # tricks still needed, and to spare
        min(left, 10) * 4 + clean * 2 + attacking,
        (min(count(hand & trumps), 7) * 11 + min(count(unseen & trumps), 10)) * 2 + attacking,
        (holders * 2 + (hand & trumps > unseen & trumps)) * 2 + (trumpers >> maker & 1),  # who may trump
        (min(masters, 5) * 5 + suits) * 4 + role,
        trick,
        (count(playing) * 6 + maker_at) * 4 + role,
        ruffs,
        min(count(friends), 3) * 5 + calling,
        tops(hand & trumps, (hand | unseen) & trumps, 6) * 2 + (trump == NO_TRUMPS),
        known * 2 + attacking,  # where the turn-up lies
        made_from * 4 + role,
        _stakes(rules, deal, side) * 4 + attacking * 2 + clean,
        deal[at.ROW] * 2 + attacking if rules[at.CALL_COUNT] < 12 else terms,
    ))  # fmt: skip
    close(work, end, network.SITUATION)

    moves = ranked(rules, trump, moves)
    friends_said, foes_said = said_by(deal, friends), said_by(deal, others & ~friends)
    for suit in range(5):
        cards = ranked(rules, trump, suit_cards(rules, trump, suit))
        group = moves & (cards | 1 << NAMING + suit)
        if not group:
            continue
        mine, out, ruffing, his = hand & cards, unseen & cards, int(suit == trump), shown & cards
        pattern, void = pext(mine, mine | out), others & voids >> 8 * suit if out else others
        against = void & ~friends
        foes_void = 0 if not against else 1 if against & trumpers else 2 + (against == others & ~friends)
        friends_void = 0 if not void & friends else 1 + (void & friends & trumpers != 0)
        gone = count(deal[at.GONE] & ~deal[TRICK] & suit_cards(rules, trump, suit))
        rounds = min((gone + count(playing) - 2) // count(playing), 2)
        opened, bids = deal[at.OPENED] >> 8 * suit, rules[at.BIDS_IN + suit]
        told = (friends_said & bids != 0) * 2 + (foes_said & bids != 0)
        told = (told * 2 + (opened & friends != 0)) * 2 + (opened & foes != 0)
        stage = min(count(hand & trumps), 3) * 4 + min(deal[at.TRICKS], 3)
        kin = 3 if ruffing else 0 if trump == NO_TRUMPS else 1 + (suit == 3 - trump)
        end = note(work, end, block + _SUIT, (
            ((ruffing * 7 + min(count(mine), 6)) * 9 + min(count(out), 8)) * 2 + leading,  # lengths
            ((ruffing * 2 + leading) * 32 + (pattern << 5 >> count(mine | out))) * 2 + attacking,  # top cards
            (((ruffing * 4 + foes_void) * 3 + friends_void) * 2 + (suit == deal[at.CALLED])) * 4 + role,
            (rounds * 2 + (void >> maker & 1)) * 32 + (pattern & 31),  # bottom cards
            told * 16 + kin * 4 + min(rounds, 1) * 2 + leading,  # who has bid it or led it
            ((kinship(rules, deal, suit) * 4 + kin) * 2 + (rounds > 0)) * 8 + role * 2 + leading,
            (ruffing * 2 + leading) * 64 + role * 16 + stage,
            1 + _exposure(mine, out, his) * 2 + leading if shown and misere else 0,
        ))  # fmt: skip
        close(work, end, network.GROUP)
        while group:
            move = group & -group
            group ^= move
            if leading:
                deed = _NAME if move >> NAMING else _LEAD + 3 * ruffing
            elif move & led:
                deed = _UNDER + (move > best) + 3 * ruffing
            else:
                deed = _UNDERRUFF + (move > best) if ruffing else _THROW
            higher, rest = min(count(out & -move), 6), mine & mine - 1 if leading else mine & -best
            top = not out & -move & (1 << length(mine)) - 1
            beside_his = min(count(his & move - 1), 2) * 3 + min(count(his & -move), 2)
            end = note(work, end, block + _CARD, (
                (deed * 7 + higher) * 3 + min(threats, 2),
                (deed * 8 + (move == mine & -mine) * 4 + top * 2 + (move == rest & -rest)) * 2 + attacking,
                ((deed * 3 + winner) * 2 + (threats > 0)) * 4 + role,
                (ruffing * 9 + min(count(out & move - 1), 8)) * 6 + maker_at,
                (deed * 5 + min(max(short, 0), 4)) * 5 + min(max(left - short + 1, 0), 4),
                (deed * 4 + min(higher, 3)) * 5 + min(count(mine), 4),
                1 + shower * 9 + beside_his if his else 0,
            ))  # fmt: skip
            close(work, end, index(unranked(rules, trump, move)))
