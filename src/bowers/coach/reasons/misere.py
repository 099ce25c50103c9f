"""Playing and discarding at misère, where the bidder must lose every trick."""

from bowers.coach.reasons import open_misere
from bowers.coach.reasons.counting import Counting
from bowers.coach.reasons.facts.cards import (
    Empties,
    Exposed,
    FoesVoid,
    Length,
    Likelier,
    Lower,
    Lowest,
    Outranked,
    Sheltered,
    TopTrump,
    Yours,
)
from bowers.coach.reasons.facts.misere import MayTrap
from bowers.coach.reasons.facts.trick import Beats, Loses, ToPlay, Winning
from bowers.coach.reasons.keeping import less
from bowers.coach.reasons.reason import Reason, Reasons
from bowers.coach.reasons.scene import Scene
from bowers.core.cards import JOKER, Card, Hand

_SHED = "shedding a danger"


def reasons(s: Scene, good: Card, bad: Card) -> Reasons:
    if s.seat == s.table.maker:
        return (_ducking if s.table.trick else _leading)(s, good, bad)
    return (_defending if s.table.trick else _attacking)(s, good, bad)


def danger(c: Counting, card: Card) -> int:
    """Roughly, how easily the bidder can be made to win with a card."""
    return len(c.ranking.pack) if card == JOKER else c.under(card) - c.beneath(card)


def shedding(s: Scene, going: Hand, instead: Hand) -> Reasons:
    """The bidder's discard, or a card thrown when he cannot follow. `instead` may be only a first card."""
    c = s.count
    spared, spent = less(instead, going), less(going, instead)
    if not spared or not spent:
        return
    worst, safest = (
        max(spent, key=lambda card: danger(c, card)),
        min(spared, key=lambda card: danger(c, card)),
    )
    is_kept = len(instead) == len(going)
    if worst == JOKER:
        yield Reason(
            _SHED, "{0}, so be rid of it.", "That keeps a sure winner: {0}." * is_kept, TopTrump(JOKER)
        )
    if safest == JOKER:
        return
    if len(going) > 1:
        yield Reason(_SHED, "This {0}, so you can throw a high card when they are led.", "", Empties(going))
        chief = max(going, key=lambda card: (card != JOKER, danger(c, card)))
        yield Reason(
            _SHED, "Be rid of the cards that you could be made to win with: {0}.", "", Exposed(chief)
        )
    yield Reason(_SHED, "", "{0}, so it is a safe card to keep.", Lowest(safest))
    if danger(c, worst) > danger(c, safest):
        fault = "That keeps a worse danger: {0}." if is_kept else "There is a worse danger to be rid of: {0}."
        yield Reason(
            _SHED, "{0}, so be rid of it before you can be made to win with it.", fault, Exposed(worst)
        )
    if is_kept and len(Empties(going).suits(s)) > len(Empties(instead).suits(s)):
        yield Reason(
            _SHED,
            "This {0}, so you can throw a high card when they are led.",
            "It is better to part with {1}, which {0}, so that you can throw a high card when they are led.",
            Empties(going),
            Yours(going),
        )
    yield Reason(_SHED, "{0}, so that one can wait.", "{0}, so it can wait.", Sheltered(safest, going))
    yield Reason(_SHED, "{0}, so be rid of it.", "There is another danger to be rid of: {0}.", Exposed(worst))


def _ducking(s: Scene, good: Card, bad: Card) -> Reasons:
    c = s.count
    yield Reason(
        "ducking",
        "{0}, so you cannot take the trick.",
        "{1}, and a single trick loses the misère.",
        Loses(good),
        Beats(bad),
    )
    if c.ranking.beats(good, s.table.winning[1]):
        yield from _leading(s, good, bad)
    elif c.suit_of[good] != s.table.led:
        yield from shedding(s, (good,), (bad,))
    elif c.lower(bad, good):
        yield Reason(
            "ducking",
            "{0}, so be rid of it now, and keep {bad} for a lower lead.",
            "That spends {bad}, when {0} and is the harder to be rid of.",
            Loses(good),
        )


def _leading(s: Scene, good: Card, bad: Card) -> Reasons:
    if bad == JOKER:
        yield Reason(_SHED, "", "{0}, and a single trick loses the misère.", TopTrump(bad))
    yield Reason(
        "leading low at misère",
        "{0}, so it is likelier to lose the trick.",
        "{0}, so that is likelier to win the trick.",
        Lower(good, bad),
    )
    if good != JOKER and s.count.under(good):
        yield Reason(
            _SHED,
            "{0}, so be rid of it now, while somebody may have to beat it.",
            "That leaves you {good} for later, when the cards above it may be gone.",
            Outranked(good),
        )
    yield Reason(
        _SHED,
        "{0}, so once it is gone you can throw a high card on the suit.",
        "{0}, and leading it would let you throw a high card on the suit.",
        Length(s.count.suit_of[good], 1, 1),
    )


def _defending(s: Scene, good: Card, bad: Card) -> Reasons:
    c, (seat, best) = s.count, s.table.winning
    assert s.table.maker is not None
    if seat == s.table.maker:
        yield Reason(
            "leaving him the trick",
            "{0}, so stay under it.",
            "{0}, and that rescues him.",
            Winning(),
            Beats(bad),
            Loses(good),
        )
    if s.table.maker in c.to_play and c.ranking.beats(bad, best) and not c.ranking.beats(good, bad):
        yield Reason(
            "leading low at misère",
            "{0}, so keep the trick low for him.",
            "{0}, and {bad} gives him more room to get under.",
            ToPlay((s.table.maker,)),
        )
    if s.table.maker not in c.to_play and seat != s.table.maker and c.lower(bad, good):
        yield Reason(
            "keeping low cards",
            "{0} and the bidder has escaped, so spend a high card and keep {bad} to trap him.",
            "{0} and the bidder has escaped, so {bad} is better kept to trap him later.",
            Winning(),
            MayTrap(bad),
        )
        yield Reason(
            "giving up the lead",
            "{0} and the bidder has escaped, so spend a high card: {bad} can pass the lead on later.",
            "{0} and the bidder has escaped, so {bad} is better kept for passing the lead on later.",
            Winning(),
        )
    if s.table.maker not in c.to_play and seat != s.table.maker and not c.ranking.beats(good, best):
        yield Reason(
            "giving up the lead",
            "The bidder has escaped and {0}, so leave him the lead, which comes better from his side.",
            "{0}, and that takes the lead from him, when it comes better from his side.",
            Winning(),
            Beats(bad),
        )
    yield from open_misere.throwing(s, good, bad)
    if not c.same_suit(good, bad):
        yield Reason(
            "keeping low cards",
            "{0}, so that suit cannot trap him: keep {bad}.",
            "That gives up {bad}, when {0} and that suit cannot trap him.",
            FoesVoid(c.suit_of[good]),
            MayTrap(bad),
        )
    yield Reason(
        "keeping low cards",
        "{0}, so keep the low one to trap the bidder.",
        "{0}, so it is the one to keep to trap the bidder.",
        Lower(bad, good),
        MayTrap(bad),
    )
    if c.lower(bad, good):
        keep = "{0} is the lower card, and low cards are what trap the bidder."
        yield Reason("keeping low cards", keep, keep, Yours((bad,)), MayTrap(bad))


def _attacking(s: Scene, good: Card, bad: Card) -> Reasons:
    c = s.count
    yield from open_misere.catching(s, good, bad)
    if bad == JOKER:
        yield Reason(
            "no free discard", "", "{0}, so the bidder can play his worst card under it.", TopTrump(bad)
        )
    if not c.void(c.foes, c.suit_of[good]):
        yield Reason(
            "no free discard",
            "{0}, so lead a suit that he may have to follow.",
            "{0}, so that lets him throw his worst card.",
            FoesVoid(c.suit_of[bad]),
        )
    yield from open_misere.leading(s, good, bad)
    if not c.void(c.foes, c.suit_of[good]):
        yield Reason(
            "leading low at misère",
            "{0}, so it is harder for the bidder to get under.",
            "{0}, so that is easier for the bidder to get under.",
            Lower(good, bad),
        )
    if not c.same_suit(good, bad):
        yield Reason(
            _SHED,
            "{0}, so once it is gone you can throw your high cards on the suit.",
            "{0}, and leading it would let you throw your high cards on the suit.",
            Length(c.suit_of[good], 1, 1),
        )
    yield Reason(
        "keeping low cards",
        "{0}, so keep that until he has fewer ways out.",
        "{0}, so it is better kept until he has fewer ways out.",
        Lower(bad, good),
        MayTrap(bad),
    )
    yield Reason(
        "giving up the lead",
        "{0}, so another defender is likelier to win this and lead from his side.",
        "{0}, so that is less likely to put another defender in to lead from his side.",
        Likelier(bad, good),
    )
