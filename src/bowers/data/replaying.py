"""From a row by deal back to a game."""

import re
from collections.abc import Mapping
from typing import Any

from bowers.core.errors import BadRecord
from bowers.core.holdings import Layout
from bowers.core.moves import Move
from bowers.core.setup import Setup
from bowers.core.state import State, laid_out
from bowers.games import find_game

CARD_SEPARATOR, MOVE_SEPARATOR = " ", ", "


def opening(row: Mapping[str, Any]) -> State:
    """The deal of a row before its first move, as deal 1 of a game."""
    if "hand_0" not in row or str(row["guessed"]).lower() == "true":
        raise BadRecord("A game is made only from a row by deal in which nothing is guessed.")
    game = find_game(row["game"])
    changed = dict(each.split("=", 1) for each in re.split(r", (?=\w+=)", _text(row, "options")) if each)
    options = game.configure(int(row["players"]), row["preset"], changed)
    seats = range(options.players)
    hands = tuple(tuple(sorted(row[f"hand_{seat}"].split(CARD_SEPARATOR))) for seat in seats)
    stock = tuple(f"{_text(row, 'turn_up')} {_text(row, 'stock')}".split())
    if sorted(sum(hands, stock)) != sorted(game.table.pack(options)):
        raise BadRecord("The row's cards are not those of its pack.")
    scores = tuple(int(row[f"score_{seat}"]) for seat in seats)
    return laid_out(Setup(game, options, 0), Layout(hands, stock), int(row["dealer"]), scores)


def moves(row: Mapping[str, Any]) -> list[Move]:
    """A row's bidding and then its play."""
    texts = (_text(row, column) for column in ("bidding", "play"))
    return [Move(move) for text in texts if text for move in text.split(MOVE_SEPARATOR)]


def _text(row: Mapping[str, Any], column: str) -> str:
    """What is missing may have been read as None, or as NaN."""
    value = row[column]
    return value if isinstance(value, str) else ""
