"""Writing a record."""

from collections.abc import Iterator

import tomli_w

from bowers.core.cards import Hand
from bowers.core.errors import BadRecord
from bowers.core.holdings import Holdings
from bowers.core.state import State, deals_of
from bowers.games.eureka.letters import written
from bowers.records import eureka

FORMAT = 1
"""Of every game that it can express."""
_WIDTH = 100


def dumps_toml(state: State) -> str:
    """The game so far, with every card, its seed, and its options spelled out."""
    deals = deals_of(state)
    first = deals[0].table
    tiles = eureka.spelt_out(first.options)
    version = eureka.FORMAT if tiles else FORMAT
    head = {"format": version, "game": state.game, "players": state.players, "preset": state.preset}
    text = tomli_w.dumps({**head, "seed": state.seed})
    if state.names:
        text += f"names = [{', '.join(map(_string, state.names))}]\n"
    if tiles:
        text += f"tiles = [{', '.join(map(_string, tiles))}]\n"
    if any(first.scores_before):
        text += f"scores = {list(first.scores_before)}\n"
    if first.number != 1:
        text += f"first_deal = {first.number}\n"
    if first.misdeals:
        text += f"misdeals = {first.misdeals}\n"
    parts = [text, tomli_w.dumps({"options": state.options})]
    if notes := state.notes:
        try:
            parts.append(tomli_w.dumps({"notes": notes}))
        except (TypeError, ValueError) as error:
            raise BadRecord(f"The notes cannot be written as TOML: {error}.") from None
    for table, cards in deals:
        moves = "".join(f"\n    {line}," for line in _lines(cards))
        hands = ", ".join(_cards(table.arrange(hand), bool(tiles)) for hand in cards.layout.hands)
        parts.append(
            f"[[deal]]\ndealer = {table.dealer}\n"
            f"hands = [{hands}]\n"
            f"stock = {_cards(cards.layout.stock, bool(tiles))}\n"
            f"moves = [{moves and moves + chr(10)}]\n"
        )
    return "\n".join(parts)


def _string(text: str) -> str:
    return tomli_w.dumps({"_": text}).removeprefix("_ = ").removesuffix("\n")


def _cards(cards: Hand, apart: bool) -> str:
    return '"' + (" ".join(cards) if apart else written(cards)) + '"'


def _lines(cards: Holdings) -> Iterator[str]:
    """The moves, a trick or a turn to a line."""
    line, playing = "", False
    for event in cards.events:
        if event.move:
            first_lead = event.act == "play" and not playing
            playing = event.act == "play"
            if line and (first_lead or len(line) + len(event.move) > _WIDTH):
                yield line
                line = ""
            line += f'{", " if line else ""}"{event.move}"'
        if line and event.act in ("trick", "done"):
            yield line
            line = ""
    if line:
        yield line
