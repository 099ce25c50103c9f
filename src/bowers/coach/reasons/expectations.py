"""The moves that a partner expects, by docs/play/conventions.md, and why a move that breaks them is wrong."""

from collections.abc import Iterator
from typing import NamedTuple

from bowers.bots.book import signals
from bowers.bots.conventions.discards import would_signal
from bowers.bots.estimate import Breach
from bowers.coach.reasons.facts.calls import (
    AuctionWon,
    FalsePromise,
    FewTrumps,
    Holding,
    MarchWins,
    MayBid,
    PartnersBid,
    ShowsJoker,
)
from bowers.coach.reasons.facts.cards import Master, SuitOf, Yours
from bowers.coach.reasons.facts.odds import Fails
from bowers.coach.reasons.facts.preparing import Outranks, OwnCard
from bowers.coach.reasons.facts.trick import AcesAgainstLoner, Revokes, Signalled, Signals, ThirdSeatOrdered
from bowers.coach.reasons.offers import offer_of
from bowers.coach.reasons.reason import Fact, Reason, Reasons
from bowers.coach.reasons.scene import Scene
from bowers.core.cards import NO_TRUMPS, SAME_COLOUR
from bowers.core.moves import Move
from bowers.core.table import Kind

THEME = "convention"


class Expectation(NamedTuple):
    moves: list[Move]
    """Those that keep it."""
    against: list[Move]
    """Those that break it."""
    custom: str
    """A frame that says when it applies, and what is expected."""
    because: str
    facts: tuple[Fact, ...]


def expectations(s: Scene) -> list[Expectation]:
    table = s.table
    if table.turns_up and table.paired and table.trump not in (None, NO_TRUMPS):
        found = _at_euchre(s)
    elif table.phase.kind is Kind.PLAY and table.discard_signals and not table.misere:
        found = (_giving_a_signal if table.trick else _reading_a_signal)(s)
    else:
        return []
    return [each for each in found if each.moves and each.against]


def _giving_a_signal(s: Scene) -> Iterator[Expectation]:
    c, discards = s.count, would_signal(s.view)
    true = [Move(card) for card in discards if not signals.wants_led(c, card)]
    for suit in dict.fromkeys(c.suit_of[card] for card in discards if card not in true):
        held = c.held(suit)
        # A winner is not thrown for a plainer reason.
        against = [Move(card) for card in held if not c.master(card)]
        custom = "{0}, and the custom is to make your first discard from a suit that you do not want led"
        facts = Master(held[0]), Signals(Move(held[-1])), SuitOf(held[0])
        yield Expectation(true, against, custom, "a discard from {2} {1}", facts)


def _reading_a_signal(s: Scene) -> Iterator[Expectation]:
    c = s.count
    warnings, weak = signals.warnings(c), signals.needing_help(c)
    others = [Move(card) for card in weak if all(c.suit_of[card] != each.suit for each in warnings)]
    for signal in warnings:
        against = [Move(card) for card in weak if c.suit_of[card] == signal.suit]
        custom, because = "{0}, and the custom is to lead another suit", "he does not want that one led"
        yield Expectation(others, against, custom, because, (Signalled(signal.seat, signal.suit),))


def _at_euchre(s: Scene) -> Iterator[Expectation]:
    table, legal, third = s.table, s.view.legal, ThirdSeatOrdered()
    suit_of, trump = table.ranking.suit_of, table.ranking.trump
    is_discarding = table.phase.kind is Kind.DISCARD
    if not is_discarding and (table.phase.kind is not Kind.PLAY or table.plays):
        return

    def only(moves: list[Move], custom: str, because: str, *facts: Fact) -> Expectation:
        return Expectation(moves, [move for move in legal if move not in moves], custom, because, facts)

    trumps, nexts = (
        [move for move in legal if suit_of[move.card] == suit] for suit in (trump, SAME_COLOUR[trump])
    )
    from_third = bool(third.told(s))
    if is_discarding:
        if from_third and s.side == "defender" and len(nexts) == 1:
            custom, because = (
                "{0}, and the custom is to be rid of {1}, the next suit",
                "partner will lead it for you to trump",
            )
            yield only(nexts, custom, because, third, SuitOf(nexts[0].card))
    elif from_third and s.side == "maker":
        bowers = [move for move in trumps if move.card in table.ranking.bowers]
        custom = f"{{0}}, and the custom is to lead him {'a bower' if bowers else 'a trump'}"
        yield only(bowers or trumps, custom, "he is strong, and wants trumps drawn", third)
    elif from_third and s.seat != table.dealer and nexts:
        custom, because = (
            "{0}, and the custom is to lead {1}, the next suit",
            "partner has discarded so as to trump it if he could",
        )
        yield only(nexts, custom, because, third, SuitOf(nexts[0].card))
    elif table.alone and s.side == "defender":
        aces = [move for move in legal if move not in trumps and move.card[0] == "A"]
        rest = [move for move in legal if move not in (*trumps, *aces)]
        if len(aces) > 1:
            custom, because = (
                "{0}, and the custom is to lead one",
                "otherwise you may have to guess which to keep at the end",
            )
            yield Expectation(aces, rest, custom, because, (AcesAgainstLoner(several=True),))
        else:
            custom, because = (
                "{0}, and the custom is not to lead it",
                "kept to the end, it may catch his last card",
            )
            yield Expectation(rest, aces, custom, because, (AcesAgainstLoner(several=False),))


def misleading(s: Scene, move: Move) -> Reasons:
    """Why a move is wrong that no figure could excuse."""
    if s.view.kind is Kind.BID:
        tells = "That {0}." if s.table.in_teams else "A bid should name a real suit: that {0}."
        yield Reason("a true bid", "", tells, FalsePromise(move))
        if s.estimates[move].breach is Breach.SHORT_SUIT:
            yield Reason(
                "a true bid", "", "{0}, and by custom a bid names a real suit.", FewTrumps(offer_of(s, move))
            )
    if s.view.kind is Kind.PLAY and s.table.trick:
        yield Reason(THEME, "", "{0}, which is against the rules.", Revokes(move.card))


def breach(s: Scene, move: Move) -> Reasons:
    """The convention that puts a move behind, where the figures alone do not."""
    yield from misleading(s, move)
    match s.estimates[move].breach:
        case Breach.JOKER_UNSHOWN:
            for signal in s.would_show:
                fault = "The custom is to speak of the joker first, while {1}: {0}."
                yield Reason("showing the joker", "", fault, ShowsJoker(signal), MayBid(signal, partner=True))
        case Breach.UNLIKELY:
            offer, fault = offer_of(s, move), "by custom such a risk is taken only to save the game."
            if not offer.table.misere:
                yield Reason(
                    THEME, "", f"{{1}}, and at {{bad}} {{0}}: {fault}", Fails(move, 0.25), Holding(offer)
                )
            yield Reason(THEME, "", f"At {{bad}} {{0}}, and {fault}", Fails(move, 0.25))
            yield Reason(THEME, "", f"That is not likely enough to be made, and {fault}")
        case Breach.OVER_PARTNER:
            yield Reason(
                THEME, "", "{0}, and {1}, so the custom is to leave it.", PartnersBid(), AuctionWon()
            )
        case Breach.GAMBLE:
            fault = "So much hangs on an open misère that the custom is to bid it only if it is far the best."
            yield Reason(THEME, "", fault)
        case Breach.NEEDLESS_LONER:
            together = offer_of(s, Move(move.removesuffix(" alone")))
            yield Reason(
                "the score", "", "There is nothing to gain by going alone: {0}.", MarchWins(together)
            )
        case Breach.UNGUARDED_LONER:
            fault = "{0}, and without the lead {they} may run a suit before you get in."
            yield Reason("keeping partner", "", fault, Holding(offer_of(s, move)))
        case Breach.POOR_CALL:
            yield Reason("calling a partner", "", "{0}, so that finds no partner.", OwnCard(move.card))
            for higher in s.count.better(move.card):
                if f"call {higher}" in s.view.legal:
                    fault = "{0}, and the custom is to call the best card that you can."
                    yield Reason("calling a partner", "", fault, Outranks(higher, move.card))
        case Breach.FALSE_SIGNAL:
            best = s.count.suit_with(move.card)[0]
            yield Reason(THEME, "", "As your first discard that {0}, when {1}.", Signals(move), Master(best))
        case Breach.WASTE:
            c = s.count
            lower = [card for card in c.suit_with(move.card) if c.lower(card, move.card)]
            if lower and not s.table.misere and (s.table.trick or s.view.kind is not Kind.PLAY):
                fault = (
                    "{0} is lower in the same suit, and the custom is to spend no higher card than you need."
                )
                yield Reason(THEME, "", fault, Yours((lower[0],)))
            yield Reason(
                THEME, "", "Another card does the same job for less, and this does not do clearly better."
            )
    yield Reason(THEME, "", "It is against the custom of the game.")
