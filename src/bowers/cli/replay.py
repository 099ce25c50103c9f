"""`bowers replay`: check a record and tell the game it holds."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bowers.cli.flags import Ascii, AsJson
from bowers.core.state import State, deals_of
from bowers.records import load


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A record, finished or not.")],
    as_json: AsJson = False,
    ascii_only: Ascii = False,
) -> None:
    """Check a record, and tell its game with every card face up."""
    state = load(file)
    if as_json:
        print(json.dumps(_report(state), indent=2))
        return
    from bowers.terminal.screen import Screen
    from bowers.terminal.telling import tell_game

    tell_game(Screen(ascii_only), state)


def _report(state: State) -> dict[str, object]:
    deals = [
        {
            "deal": table.number,
            "dealer": table.dealer,
            "hands": [table.arrange(hand) for hand in cards.layout.hands],
            "stock": cards.layout.stock,
            "moves": cards.moves,
            "finished": table.finished,
            "awards": [award.to_json() for award in table.awards],
            "scores": table.scores,
        }
        for table, cards in deals_of(state)
    ]
    facts = ("game", "players", "preset", "options", "names", "scores", "over", "winners", "turn", "legal")
    return {fact: getattr(state, fact) for fact in facts} | {"deals": deals}
