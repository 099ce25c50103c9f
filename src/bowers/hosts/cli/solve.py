"""`bowers solve`: what each card would take, with every hand face up."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from bowers.core.errors import BadOptions, BowersError
from bowers.core.state import State, unpack
from bowers.core.table import Kind
from bowers.core.words import counted, listing
from bowers.hosts.cli.flags import Ascii, AsJson
from bowers.hosts.cli.opening import opened
from bowers.kernel import solver
from bowers.tricks.table import TrickTable


def solve(
    file: Annotated[Path, typer.Argument(metavar="RECORD", help="A record of a card game, finished or not.")],
    deal: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Solve this deal, by default at its first lead.")
    ] = None,
    after: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Solve when this many cards have been played.")
    ] = None,
    as_json: AsJson = False,
    ascii_only: Ascii = False,
) -> None:
    """Give the tricks for every legal card, with all hands face up.

    Solves where the record stops, if that is in the play; otherwise the first lead of the last deal played.
    """
    report = _report(_position(opened(file), deal, after))
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        _show(report, ascii_only)


def _position(last: State, deal: int | None, after: int | None) -> State:
    if not last.view(None).table.has_tricks or (deal is None and after is None and _in_play(last)):
        return last
    played = [state for state in last.positions() if _in_play(state)]
    if not played:
        raise BowersError("There is nothing to solve: no deal in this record reaches the first lead.")
    deal = deal or played[-1].deal
    positions = [state for state in played if state.deal == deal]
    if not positions:
        raise BadOptions(
            f"No card is to be played in deal {deal}. The last deal played is {played[-1].deal}."
        )
    if (after or 0) >= len(positions):
        raise BadOptions(f"In deal {deal}, --after must be from 0 to {len(positions) - 1}.")
    return positions[after or 0]


def _in_play(state: State) -> bool:
    return state.view(None).kind is Kind.PLAY


def _report(state: State) -> dict[str, Any]:
    tricks = solver.solve(state)
    table, cards = unpack(state)[1]
    assert isinstance(table, TrickTable)
    side = table.true_makers(cards.hands) or table.team_of(table.eldest)
    wants_tricks = (state.turn in side) != table.misere
    best = (max if wants_tricks else min)(tricks.values())
    return {
        "game": state.game,
        "deal": state.deal,
        "names": state.names,
        "trump": table.trump,
        "hands": [() if seat in table.out else hand for seat, hand in enumerate(state.hands)],
        "trick": [card for _, card in table.trick],
        "turn": state.turn,
        "side": [seat for seat in sorted(side) if seat not in table.out],
        "tricks": tricks,
        "best": [move for move in tricks if tricks[move] == best],
    }


def _show(report: dict[str, Any], ascii_only: bool) -> None:
    from bowers.core.cards import SUIT_NAMES
    from bowers.hosts.terminal.screen import Screen

    screen = Screen(ascii_only)
    names = report["names"] or [f"Seat {seat}" for seat in range(len(report["hands"]))]
    hands = screen.table(f"Deal {report['deal']}", f"at {SUIT_NAMES[report['trump']]}")
    for name, hand in zip(names, report["hands"], strict=True):
        hands.add_row(screen.text(name), screen.cards(hand) if hand else "sits out")
    if report["trick"]:
        hands.add_row("On the table", screen.cards(report["trick"]))
    side = listing(names[seat] for seat in report["side"])
    moves = screen.table(f"{names[report['turn']]} plays", f"{side} will have", "")
    tricks, best = report["tricks"], report["best"]
    for move in sorted(tricks, key=lambda move: abs(tricks[move] - tricks[best[0]])):
        card = screen.sentence(
            move.card + "".join(f", calling {SUIT_NAMES[suit]}" for suit in move.words[1:])
        )
        moves.add_row(card, counted(tricks[move], "trick"), "best" if move in best else "")
    screen.show(hands, "", moves)
