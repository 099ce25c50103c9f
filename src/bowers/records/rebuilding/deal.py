"""A whole euchre deal from a partial account of it, such as other programs keep.

The play shows who held what. Cards that never appear are placed by guess, within what the play allows,
and marked as guesses.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bowers.core.cards import Card
from bowers.core.errors import IllegalMove
from bowers.core.moves import Move
from bowers.core.state import State, unpack
from bowers.core.words import counted, listing, quoted
from bowers.games import GAMES
from bowers.games.euchre import Euchre
from bowers.records.import_gaps import Gaps
from bowers.records.reading import replayed
from bowers.records.rebuilding.account import SEATS, Account, Unknown, suit_after
from bowers.records.rebuilding.opening import to_first_lead, unused
from bowers.records.rebuilding.placing import GIFT, ROOM, CardPlacement
from bowers.records.rebuilding.unknown_cards import (
    MOST_TRIES,
    cut_short,
    in_doubt,
    placed,
    readings,
    unknown_in,
    without_unknown_end,
)

_DEPENDS = "A card played is not known, and the score depends on it."


@dataclass
class Rebuilt:
    deal: dict[str, Any]
    """As a [[deal]] of our own records."""
    gaps: Gaps
    remarks: list[str] = field(default_factory=list)
    half_seen: dict[int, str] = field(default_factory=dict)
    """The file's own sign for each card played that had to be guessed, by move."""

    @property
    def remark(self) -> str:
        return " ".join(self.remarks)


def rebuild(account: Account, options: Mapping[str, Any], last: bool) -> Rebuilt:
    """Only the `last` deal of a game may be left unfinished. Raises a BowersError that says what is amiss."""
    pack = _pack(account, options)
    first_lead = _first_lead(account, options, pack)
    found, remarks = _read_play(account, first_lead, pack, MOST_TRIES)
    placing = found[0]
    if not (last or placing.table.finished or placing.table.tricks or account.misdeal_by):
        if placing.account.broken_off:
            raise IllegalMove(_DEPENDS)
        raise IllegalMove("Its bidding or play is missing, so the score for the next deal is not known.")

    hands, stock = placing.as_dealt()
    state = _opened(account, options, hands, stock)
    steps = to_first_lead(state, account, placing.at)
    remarks += unused(account, [step for step, _ in steps])
    while steps and not (account.plays or account.misdeal_by or steps[-1][0].told):
        steps.pop()
    state = steps[-1][1] if steps else state

    guessed, doubtful_plays = in_doubt(found)
    piles = {step.pile for step, _ in steps}
    guessed = guessed.union(*(each.guessed_with(piles) for each in found))
    unrecorded = {
        n
        for n, (step, _) in enumerate(steps)
        if (placing.is_unsure(step.pile, guessed) if step.pile else not (step.told or step.implied))
    }
    half_seen = {
        len(steps) + n: card.written
        for n, card in enumerate(account.plays)
        if n in doubtful_plays and isinstance(card, Unknown)
    }
    if half_seen:
        remarks.append(
            f"The file does not know {counted(len(half_seen), 'card')} played "
            f"({listing(map(quoted, half_seen.values()))}). The guess made cannot change the score."
        )
    if account.plays and not account.partners_best and placing.at.get(ROOM) == placing.at.get(GIFT, []):
        remarks.append(
            f"Seat {account.maker} plays alone without partner's best. "
            "That is shown as a card passed across and laid away again."
        )
    if account.leader not in (None, first_lead.turn) and account.plays:
        remarks.append(f"Seat {account.leader} is said to lead, but the lead is seat {first_lead.turn}'s.")
    for card in placing.played.cards:
        state = state.play(_spelt(card, state, placing.played.cards))

    recorded = len(state.moves)
    state, ending = _finished(state, placing, last, placing.account.broken_off or bool(half_seen))
    unrecorded |= {*half_seen, *range(recorded, len(state.moves))}
    deal = {
        "dealer": account.dealer,
        "hands": hands,
        "stock": [account.turn_up, *stock],
        "moves": list(state.moves),
    }
    return Rebuilt(deal, Gaps(frozenset(guessed), frozenset(unrecorded)), remarks + ending, half_seen)


class Outlook(NamedTuple):
    """What an account's play comes to."""

    trump: str | None
    scores: frozenset[tuple[int, ...]]
    """Those that the deal may end with."""
    played_by: dict[Card, int]


def outlook(account: Account, options: Mapping[str, Any], tries: int) -> Outlook:
    """Much less work than `rebuild`, with so many `tries` at unknown cards. It raises the same errors."""
    pack = _pack(account, options)
    (placing, *_), _ = _read_play(account, _first_lead(account, options, pack), pack, tries)
    return Outlook(placing.table.trump, _possible_scores(placing.table), placing.played.by)


def _pack(account: Account, options: Mapping[str, Any]) -> tuple[Card, ...]:
    game = GAMES["euchre"]
    pack = game.table.pack(game.configure(4, "modern", options))
    if strange := [card for card in account.named if card not in pack]:
        raise IllegalMove(f"{strange[0]} is not in this pack of {len(pack)}.")
    return pack


def _first_lead(account: Account, options: Mapping[str, Any], pack: tuple[Card, ...]) -> Euchre:
    """The table when the account's bidding is over, which is the same whatever the hands."""
    rest = [card for card in pack if card != account.turn_up]
    any_hands = {**options, **dict.fromkeys(("must_hold_trump", "ace_no_face", "farmers_hand"), False)}
    state = _opened(account, any_hands, [rest[5 * seat : 5 * seat + 5] for seat in SEATS], rest[20:])
    steps = to_first_lead(state, account, {})
    table = unpack(steps[-1][1] if steps else state)[1].table
    assert isinstance(table, Euchre)
    return table


def _read_play(
    account: Account, first_lead: Euchre, pack: tuple[Card, ...], tries: int
) -> tuple[list[CardPlacement], list[str]]:
    """The ways to read the tricks, which all come to the same score, and a remark on any left unread."""
    remarks = []
    if len(account.plays) < 5 * (4 - len(first_lead.out)) and (known := without_unknown_end(account)):
        account, remarks = known, ["The play is read without the unknown cards that it ends in."]
    found = readings(account, first_lead, pack, tries)
    if len({_possible_scores(each.table) for each in found}) == 1:
        return found, remarks
    short = cut_short(account)
    why = "the score depends on what is unknown" if found else "too much is unknown"
    lost = len(account.plays) - len(short.plays) - len(unknown_in(account))
    remark = f"The play is read only as far as the unknown card in trick {len(short.tricks)}, since {why}."
    remark += f" That passes over {counted(lost, 'known card')}." * bool(lost)
    return [placed(short, first_lead, pack)], [remark]


def _finished(state: State, placing: CardPlacement, last: bool, unsure: bool) -> tuple[State, list[str]]:
    """The deal played out, if its score is certain or is needed for the next."""
    table = placing.table
    if not table.tricks or state.over:
        return state, []
    settled = len(_possible_scores(table)) == 1
    if not last and not settled and unsure:
        raise IllegalMove(_DEPENDS)
    if last and (table.trick or not settled):
        return state, []
    remark = f"The file leaves out {counted(5 - len(table.tricks), 'trick')}" + (
        ", which could not change the score."
        if settled
        else "; the score assumes best play, with any unseen good cards in the hand of the leader."
    )
    return _played_out(state, table.makers), [remark]


def _opened(
    account: Account, options: Mapping[str, Any], hands: list[list[Card]], stock: list[Card]
) -> State:
    deal = {"dealer": account.dealer, "hands": hands, "stock": [account.turn_up, *stock]}
    return replayed(
        {"game": "euchre", "preset": "modern", "options": {**options, "deals": 1}, "deal": [deal]}
    )


def _spelt(card: Card, state: State, plays: list[Card]) -> Move:
    """A card as a move. Only the joker led at no-trumps needs more: the suit that the next player gave."""
    if f"{card} S" not in state.legal:
        return Move(card)
    return Move(f"{card} {suit_after(card, plays)}")


def _possible_scores(table: Euchre) -> frozenset[tuple[int, ...]]:
    """The scores that the deal may come to, however the tricks that are left are shared."""
    if table.finished or table.maker is None:
        return frozenset([table.scores])
    left, maker = 5 - len(table.tricks), table.maker
    defender = next(seat for seat in table.adversaries if seat not in table.out)
    shares = [{maker: taken, defender: left - taken} for taken in range(left + 1)]
    return frozenset(
        table.reckon([won + share.get(seat, 0) for seat, won in enumerate(table.won)]).scores
        for share in shares
    )


def _played_out(state: State, makers: tuple[int, ...]) -> State:
    """The end of the deal, if everyone plays his best with all cards face up."""
    known: dict[object, int] = {}

    def tricks(state: State) -> int:
        table, cards = unpack(state)[1]
        assert isinstance(table, Euchre)
        key = (cards.hands, table.turn, table.trick, table.led, taken := table.tricks_of(makers))
        if key not in known:
            known[key] = taken if state.over else tricks(best(state))
        return known[key]

    def best(state: State) -> State:
        return (max if state.turn in makers else min)(map(state.play, state.legal), key=tricks)

    while not state.over:
        state = best(state)
    return state
