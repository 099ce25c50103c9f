"""From what a person types to the legal move he means, or to the reason there is none."""

from bowers.core.cards import Hand
from bowers.core.errors import AmbiguousMove, IllegalMove, UnreadableMove
from bowers.core.moves import Move
from bowers.core.spelling import split_words
from bowers.core.table import Table
from bowers.core.words import listing, quoted

LONGEST_MOVE = 200
_MOST_LISTED = 8


def read_move(text: object, table: Table, hand: Hand, legal: tuple[Move, ...]) -> Move:
    if table.finished:
        raise IllegalMove("The game is over." if table.winners else "This deal is over.")
    if not isinstance(text, str):
        raise UnreadableMove(f"A move is text, such as {legal[0]}, not {quoted(text)}.")
    if text in legal:
        return legal[legal.index(text)]
    if isinstance(text, Move):
        raise _refusal(table, hand, text)
    if len(text) > LONGEST_MOVE:
        raise UnreadableMove(f"A move is at most {LONGEST_MOVE} characters long.")

    meant = meanings(text, table, hand)
    if not meant:
        raise UnreadableMove(f"{quoted(text.strip())} is not a move. {table.phase.prompt(table)}")
    if len(meant) > 1 and meant[0].verb == "bid":
        meant = [bid for bid in meant if bid in legal] or meant[:1]
    if len(meant) == 1 and meant[0] not in legal:
        # An unfinished move is completed, but nobody is sent alone without saying so.
        longer = [move for move in legal if move.startswith(f"{meant[0]} ") and not move.endswith("alone")]
        if not longer:
            raise _refusal(table, hand, meant[0])
        meant = longer
    if len(meant) > 1:
        shown = meant if len(meant) <= _MOST_LISTED else [*meant[: _MOST_LISTED - 1], "another"]
        raise AmbiguousMove(f"Which do you mean: {listing(shown, 'or')}?")
    return meant[0]


def meanings(text: str, table: Table, hand: Hand) -> list[Move]:
    """The moves that the words may stand for, legal or not."""
    words = split_words(text)
    if len(words) > 1 and words[0] in ("i", "ill"):
        words = words[1:]
    words = table.phase.rephrase(table, " ".join(words)).split()
    if not words:
        return []
    if words[0] in table.verbs:
        return table.spell(words[0], words[1:], hand)
    if len(words) == 1:
        # "prop" will do for "propose"; single letters are left to ranks and suits.
        verbs = [verb for verb in table.verbs if len(words[0]) > 2 and verb.startswith(words[0])]
        if len(verbs) == 1:
            return table.spell(verbs[0], [], hand)
    return table.spell(table.phase.implied, words, hand) or table.spell("", words, hand)


def _refusal(table: Table, hand: Hand, move: Move) -> IllegalMove:
    phase = table.phase
    reason = phase.refusal(table, hand, move)
    return IllegalMove(reason or f"{quoted(str(move))} is not allowed now. {phase.prompt(table)}")
