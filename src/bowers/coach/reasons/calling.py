"""Finding partners for one deal: calling on a card or a suit, naming seats, or doing without."""

from bowers.coach.reasons.facts.calls import HasBid, Holding
from bowers.coach.reasons.facts.cards import KeepsTrump, Length, Outranked, Scarcer, Yours
from bowers.coach.reasons.facts.odds import Fails, Makes, Often, Riskier
from bowers.coach.reasons.facts.preparing import (
    Ahead,
    BestToCall,
    Bidder,
    Later,
    Outranks,
    OwnCard,
    PlaysLast,
    Silent,
)
from bowers.coach.reasons.reason import Reason, Reasons
from bowers.coach.reasons.scene import Scene
from bowers.core.cards import Card
from bowers.core.moves import Move
from bowers.core.table import Kind

_THEME = "calling a partner"


def called(s: Scene, move: Move) -> Card | None:
    """The card that a call asks for first; or None, if it is to play alone."""
    if move.verb != "call":
        return None
    c = s.count
    if move.card in c.suit_of:
        return move.card
    # A call on a suit passes over the cards that nobody can hold.
    live = {*c.outstanding(move.card, c.others), *c.hand}
    return next((card for card in c.ranking.suits[move.card] if card in live), None)


def finds_partner(s: Scene, move: Move) -> bool:
    card = called(s, move)
    return card is not None and s.count.twin_is_out(card)


def reasons(s: Scene, good: Move, bad: Move) -> Reasons:
    mine, other = called(s, good), called(s, bad)
    if mine and finds_partner(s, good):
        if other and finds_partner(s, bad):
            yield from _better_card(s, mine, other)
        else:
            if other:
                yield from (Reason(each.theme, each.praise, "", *each.facts) for each in _use_of(s, mine))
            yield from _taking_a_partner(mine, good, bad, other)
        yield from _use_of(s, mine)
    elif finds_partner(s, bad):
        yield from _going_alone(s, good, mine)
    elif mine and not other:
        yield Reason(
            _THEME,
            "{0}, so you play alone while the others think that one of them is with you.",
            "That tells them that you are alone, which a call would hide, since {0}.",
            OwnCard(mine),
        )


def _going_alone(s: Scene, good: Move, own: Card | None) -> Reasons:
    for chance in (Often(good, "march", 0.25), Makes(good)) if s.euchres else (Makes(good),):
        fault = "That shares the points with a partner, when by yourself {0}."
        if own:
            secret = "{1}, so you play alone in secret and share nothing: by yourself {0}."
            yield Reason("going alone", secret, fault, chance, OwnCard(own))
        yield Reason("going alone", "{1}: by yourself {0}, and you share nothing.", fault, chance, Holding())


def _taking_a_partner(card: Card, good: Move, bad: Move, own: Card | None) -> Reasons:
    for risk in (Fails(bad, 0.25), Riskier(bad, good)):
        if own:
            yield Reason(
                "keeping partner", "", "{1}, so that finds no partner, and alone {0}.", risk, OwnCard(own)
            )
        yield Reason("keeping partner", "Take a partner, since alone {0}: {1}.", "", risk, BestToCall(card))
        yield Reason("keeping partner", "Take a partner: alone {0}.", "Without a partner {0}.", risk)
    if own:
        yield Reason("keeping partner", "", "{0}, so that finds no partner.", OwnCard(own))
    yield Reason(
        "keeping partner",
        "Take a partner: alone {0}.",
        "Alone {0}, which does not pay for the loss of a partner's help.",
        Often(bad, "march", most=0.75),
    )


def _use_of(s: Scene, card: Card) -> Reasons:
    c, best = s.count, BestToCall(card)
    if c.suit_of[card] == c.trump:
        use = "will be with you and not against you"
        yield Reason(_THEME, f"{{0}}, and {use}.", f"That is less help: {{0}}, and if called it {use}.", best)
    if losers := [mine for mine in c.suit_with(card) if c.lower(mine, card)]:
        use = "you can lead {1} to it, which turns a loser into a trick"
        yield Reason(
            _THEME, f"{{0}}, and {use}.", f"That is less help: {{0}}, and {use}.", best, Yours((losers[-1],))
        )
    yield Reason(_THEME, "{0}, and may take a trick for your side.", "", best)


def _better_card(s: Scene, good: Card, bad: Card) -> Reasons:
    c, suit, other = s.count, s.count.suit_of[good], s.count.suit_of[bad]
    for higher in (good, *c.better(bad)):
        if f"call {higher}" in s.view.legal:
            yield Reason(_THEME, "", "{0}, so that may leave it against you.", Outranks(higher, bad))
    if other != c.trump and (c.held(suit) or suit == c.trump):
        yield Reason(
            _THEME,
            "",
            "{0} and could trump them, so that is less help.",
            Length(other, most=0),
            KeepsTrump(()),
        )
    if suit != c.trump and not HasBid(tuple(s.others), other).told(s):
        yield Reason(
            _THEME,
            "{0}, and {1}, so you may get a strong partner.",
            "{0}, and {1}, so that is the call to find a strong partner.",
            BestToCall(good),
            HasBid(tuple(s.others), suit),
        )
    if s.view.kind is Kind.DECLARE and c.held(other) and not c.held(suit):
        buried = "{0}, and if that is not in play a call on its suit finds no partner."
        yield Reason(_THEME, f"{{1}}. {buried}", buried, Outranked(c.held(other)[0], 1, 1), BestToCall(good))
    if c.held(suit) and c.held(other) and c.trump not in (suit, other):
        yield Reason(
            _THEME,
            "",
            "{0}, so a partner's winner in that suit is likelier to be trumped.",
            Scarcer(other, suit),
        )
        yield Reason(
            _THEME,
            "",
            "{0}, so you need less help in that suit.",
            Outranked(c.held(other)[0], 1, 1),
            Outranked(c.held(suit)[0], 2),
        )


def choosing(s: Scene, chosen: tuple[int, ...], instead: tuple[int, ...]) -> Reasons:
    """`instead` is the worse choice, or only its first seat."""
    better = tuple(seat for seat in chosen if seat not in instead)
    subject = "This player" if len(chosen) == 1 else "One of these"
    one = "That player" if len(instead) == 1 else "One of those"
    for other in (seat for seat in instead if seat not in chosen):
        yield Reason(
            "choosing partners",
            f"{subject} {{0}}, so he should have good cards.",
            f"{one} {{1}}, while another {{0}} and should have better cards.",
            Bidder(better),
            Silent(other),
        )
        yield Reason(
            "the score",
            "Partners score what you score, so take those who are behind, and not a rival who {0}.",
            f"Partners score what you score, and {one.lower()} {{0}} than another whom you could choose.",
            Ahead(other, better),
        )
        yield Reason(
            "choosing partners",
            "{0}, so he is the best placed to help.",
            "{0}, and is better placed to help.",
            PlaysLast(better),
        )
        yield Reason(
            "choosing partners",
            "Take those who play late: a partner who {0} must commit himself before the others.",
            f"{one} {{0}}, so he must commit himself before the others.",
            Later(better, other),
        )
