"""A data set's rows from a game of the reference rules. `compiled` is the fast copy."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from bowers.core.cards import Card
from bowers.core.events import UNSEEN
from bowers.core.game import Game
from bowers.core.moves import Move
from bowers.core.options import Options
from bowers.core.setup import Deal, Setup
from bowers.core.state import State, deals_of, unpack
from bowers.core.table import Kind, Phase, Table, margins
from bowers.core.view import peek
from bowers.data.columns import BY_DEAL, by_seat, rules_of
from bowers.data.replaying import CARD_SEPARATOR, MOVE_SEPARATOR
from bowers.records import proxies
from bowers.records.import_gaps import PROPOSAL, Gaps, as_recorded, gaps_of
from bowers.tricks.table import TrickTable

Row = dict[str, Any]


@lru_cache(maxsize=32)
def actions_of(game: Game, options: Options) -> dict[str, int]:
    """Each move's number, as a learner has it. A card's is that of playing it."""
    table = Setup(game, options, 0).deal(1, 0, (0,) * options.players).table
    return {move: number for number, move in enumerate(table.all_moves())}


class _Source(NamedTuple):
    """What the rows of one game share."""

    common: Row
    names: Sequence[str | None]
    actions: dict[str, int]

    def cards(self, cards: Iterable[Card], gaps: Gaps) -> str:
        known = sorted((self.actions.get(card, 0), card) for card in cards)
        shown = [card for _, card in known if card not in gaps.cards]
        return CARD_SEPARATOR.join([*shown, *[UNSEEN] * (len(known) - len(shown))])


def rows_of(state: State, source: str, by: str, deals: int | None = None) -> Iterator[Row]:
    """Of the game's first so many `deals`, or all. A last deal in which nobody has moved is left out."""
    setup, _ = unpack(state)
    common = {"source": source, **rules_of(setup.game, setup.options)}
    told = _Source(common, state.names or [None] * state.players, actions_of(setup.game, setup.options))
    played = [deal for deal in deals_of(state) if deal.table.finished or deal.cards.moves][:deals]
    gaps = gaps_of(state)
    if by == BY_DEAL:
        return (_deal_row(told, deal, gaps.get(deal.table.number, Gaps())) for deal in played)
    return _decision_rows(told, state, {deal.table.number: deal.table for deal in played}, gaps)


def _which_deal(told: _Source, table: Table, gaps: Gaps) -> Row:
    turn_up = table.turn_up if isinstance(table, TrickTable) else None
    turn_up = UNSEEN if turn_up in gaps.cards else turn_up
    return {**told.common, "deal": table.number, "dealer": table.dealer, "turn_up": turn_up}


def contract_columns(table: Table, gaps: Gaps = Gaps()) -> Row:  # noqa: B008
    if (contract := table.contract) is None:
        return {}
    trump = UNSEEN if PROPOSAL in gaps.moves else contract.trump
    return {"trump": trump, "maker": contract.maker, "contract": contract.name, "alone": contract.alone}


def _gains(table: Table) -> list[int]:
    return [after - before for after, before in zip(table.scores, table.scores_before, strict=True)]


def _deal_row(told: _Source, deal: Deal, gaps: Gaps) -> Row:
    table, cards = deal
    made = [event for event in cards.events if event.move]
    moves = [UNSEEN if n in gaps.moves else str(event.move) for n, event in enumerate(made)]
    lead = len(list(takewhile(lambda event: event.act != "play", made))) if table.has_tricks else 0
    stock = cards.layout.stock[table.turns_up :]
    row = {
        **_which_deal(told, table, gaps),
        **by_seat("player", told.names),
        **by_seat("score", table.scores_before),
        **by_seat("hand", (told.cards(hand, gaps) for hand in cards.layout.hands)),
        "stock": CARD_SEPARATOR.join(UNSEEN if card in gaps.cards else card for card in stock),
        "bidding": MOVE_SEPARATOR.join(moves[:lead]),
        "play": MOVE_SEPARATOR.join(moves[lead:]),
        **contract_columns(table, gaps),
        "guessed": bool(gaps.cards or gaps.moves),
    }
    if table.has_tricks and moves[lead:]:
        row |= {"leader": made[lead].seat, "lead": moves[lead]}
    if table.outcome:
        row |= {"outcome": table.outcome.kind, **by_seat("points", _gains(table))}
    # A guessed card cannot change the score, but it can change who took a trick.
    if table.outcome and isinstance(table, TrickTable) and UNSEEN not in moves[lead:]:
        row |= by_seat("tricks", table.won)
        row["makers_tricks"] = table.tricks_of(table.makers) if table.makers else None
    if table.outcome and isinstance(table, TrickTable) and table.makers:
        row["makers"] = CARD_SEPARATOR.join(map(str, sorted(table.makers)))
    return row


def _decision_rows(told: _Source, end: State, ends: dict[int, Table], gaps: dict[int, Gaps]) -> Iterator[Row]:
    made_by, deal, history = proxies.made_by(end), 0, list[str]()
    positions = zip(end.positions(), end.moves, as_recorded(end), strict=False)
    for index, (state, move, is_recorded) in enumerate(positions):
        if state.deal not in ends:
            return
        if state.deal != deal:
            deal, history = state.deal, []
        missing = gaps.get(deal, Gaps())
        if is_recorded:
            yield {
                **_decision_row(told, state, move, missing),
                **_result(ends[deal], peek(state.view(None)).turn),
                "number": len(history) + 1,
                "made_by": made_by.get(index),
                "history": MOVE_SEPARATOR.join(history) if ends[deal].has_tricks else None,
            }
        history.append(UNSEEN if len(history) in missing.moves else as_seen(move))


def phase_name(phase: Phase[Any]) -> str:
    """As in a learner's observation, every kind of discard has one name."""
    return phase.kind.value if phase.kind is Kind.DISCARD else phase.name


def as_seen(move: Move) -> str:
    """A move as the rest of the table sees it."""
    if move.verb in ("discard", "give"):
        return move.verb
    return "go under" if move.startswith("go under") else move


def _decision_row(told: _Source, state: State, move: Move, gaps: Gaps) -> Row:
    view = state.view(state.turn)
    table, seat = peek(view), view.seat
    assert seat is not None
    rivals = [team[0] for team in table.teams if seat not in team]
    legal = MOVE_SEPARATOR.join(sorted(set(view.legal), key=told.actions.__getitem__))
    row = {
        **_which_deal(told, table, gaps),
        **contract_columns(table, gaps),
        "seat": seat,
        "player": told.names[seat],
        "score": table.scores_before[seat],
        "rival_score": max(table.scores_before[rival] for rival in rivals),
        "phase": phase_name(table.phase),
        "legal": legal if gaps.cards.isdisjoint(view.held) else None,
        "move": str(move),
        "action": told.actions[move],
    }
    if isinstance(table, TrickTable):
        row["hand"] = told.cards(view.held, gaps)
        row["trick"] = CARD_SEPARATOR.join(card for _, card in table.trick)
    return row


def _result(end: Table, seat: int) -> Row:
    if end.outcome is None:
        return {}
    gains = _gains(end)
    return {"outcome": end.outcome.kind, "points": gains[seat], "margin": margins(gains, end.teams)[seat]}
