"""The moves that come naturally, right or wrong."""

from bowers.bots.book import BookBot
from bowers.bots.planning import plan_from, takes_several_moves
from bowers.coach.puzzles.choices import DRAW, joined
from bowers.core.moves import PASS, Move
from bowers.core.table import Kind
from bowers.core.view import View
from bowers.games.auction import AuctionTable
from bowers.tricks.table import TrickTable

_BY_THE_BOOK, _EAGER = 1600, 1150


def distractors_for(view: View) -> dict[Move, int]:
    """Each with the rating of a player who would make it, the highest first."""
    book = BookBot(0)
    if takes_several_moves(view):
        habits = {book.choose: _BY_THE_BOOK, _simple_part: _EAGER}
        tempting = [(joined(plan_from(view, habit(view), habit)), rating) for habit, rating in habits.items()]
    else:
        eager = _natural_bids(view) if view.kind is Kind.BID else filter(None, [_eager(view)])
        tempting = [(book.choose(view), _BY_THE_BOOK), *((move, _EAGER) for move in eager)]
    found: dict[Move, int] = {}
    for move, rating in tempting:
        found.setdefault(move, rating)
    return found


def _simple_part(view: View) -> Move:
    """A beginner lays away his lowest cards, and in an exchange changes everything but his trumps."""
    table = view.table
    assert isinstance(table, TrickTable)
    if view.kind is not Kind.EXCHANGE:
        return _eager(view) or BookBot(0).choose(view)
    plain = (move for move in view.legal if move.words and table.ranking.suit_of[move.card] != table.trump)
    return next(plain, DRAW if DRAW in view.legal else view.legal[0])


def _natural_bids(view: View) -> list[Move]:
    """A beginner bids his longest suit as cheaply as he can, or else he passes."""
    table = view.table
    assert isinstance(table, AuctionTable)

    def length(move: Move) -> int:
        trump = table.bids[move].trump
        return sum(table.ranking_for(trump).suit_of[card] == trump for card in view.hand)

    bids = sorted((move for move in view.legal if move in table.bids), key=lambda move: table.bids[move].rank)
    longest = max(bids, key=length, default=None)
    real = [longest] if longest and 5 * length(longest) >= 2 * table.hand_size else []
    return [move for move in (*real, PASS) if move in view.legal]


def _eager(view: View) -> Move | None:
    """A beginner leads his best card, beats whatever he can, and otherwise parts with his lowest."""
    table = view.table
    assert isinstance(table, TrickTable)
    if view.kind not in (Kind.PLAY, Kind.DISCARD) or table.misere:
        return None
    ranking = table.ranking

    def strength(move: Move) -> tuple[bool, int]:
        suit = ranking.suit_of[move.card]
        return suit == ranking.trump, ranking.height[move.card] - len(ranking.suits[suit])

    moves = sorted(view.legal, key=strength)
    if view.kind is Kind.DISCARD:
        return moves[0]
    if not table.trick:
        return moves[-1]
    return next((move for move in moves if ranking.beats(move.card, table.winning[1])), moves[0])
