"""The decisions between the deal and the lead that are not calls: discards, exchanges and house rules."""

from bowers.coach.reasons import keeping, misere
from bowers.coach.reasons.facts.calls import Holding
from bowers.coach.reasons.facts.cards import (
    Empties,
    KeepsTrump,
    Leaves,
    Likelier,
    Losers,
    Master,
    OnlyLosers,
    Outranked,
    Yours,
)
from bowers.coach.reasons.facts.odds import Often, Oftener
from bowers.coach.reasons.facts.preparing import (
    Liable,
    NoCourtCard,
    NothingToLose,
    Proposed,
    SmallCards,
    StockLeft,
)
from bowers.coach.reasons.keeping import best_first, less
from bowers.coach.reasons.reason import Reason, Reasons
from bowers.coach.reasons.scene import Scene
from bowers.core.cards import Hand
from bowers.core.moves import PASS, Move
from bowers.core.table import Kind


def discarding(s: Scene, going: Hand, instead: Hand) -> Reasons:
    if s.seat in s.table.out:
        yield from giving(s, instead, going, keeps=True)
    elif s.table.misere:
        yield from misere.shedding(s, going, instead)
    else:
        yield from _as_a_whole(s, going, instead)
        yield from keeping.parting(s, going, instead)


def _as_a_whole(s: Scene, going: Hand, instead: Hand) -> Reasons:
    """A discard is best told by what it leaves, unless it is one card and the choice was a real one."""
    c, void = s.count, Empties(going)
    rival = next(iter(less(instead, going)), going[0])
    is_plain = c.suit_of[rival] == c.trump or c.master(rival) or c.lower(going[0], rival)
    if len(going) == 1 and not is_plain:
        return
    yield Reason("making a void", "This {0}, so you can trump them.", "", void, KeepsTrump(going))
    yield Reason("keeping a winner", "{0}, and this {1}.", "", Losers(going), OnlyLosers(going))
    them = "it" if len(going) == 1 else "them"
    yield Reason("what to keep", f"{{0}}, and laying {them} away {{1}}.", "", Losers(going), Leaves(going))


def exchanging(s: Scene, going: Hand, instead: Hand, is_whole: bool) -> Reasons:
    """Écarté's discard, of any number of cards. Unless `is_whole`, `instead` is only a beginning."""
    c, theme = s.count, "changing cards"
    kept = best_first(c, less(s.hand, going))
    if not going:
        yield Reason(theme, "{0}, and a new card is unlikely to be better than what you have.", "", Holding())
    elif not kept:
        yield Reason(theme, "{0}, so change them all for the best chance of trumps.", "", Holding())
    else:
        plain = [card for card in kept if not c.is_trump(card) and not c.master(card)]
        if len(going) == s.view.stock_size:
            yield Reason(
                theme, "{0}, so change your worst and keep {1}.", "", StockLeft(), Yours(tuple(kept))
            )
        keep = "Keep {0}, and change the rest in the hope of trumps: {1}."
        if plain:
            yield Reason(theme, keep, "", Yours(tuple(kept)), Outranked(plain[-1], 1, 2))
        else:
            yield Reason(theme, keep, "", Yours(tuple(kept)), Losers(going))
        yield Reason(theme, "Change these in the hope of trumps, which {0}.", "", Leaves(going))
    for card in best_first(c, less(instead, going)):
        if c.is_trump(card):
            yield Reason(
                theme, "", "That gives up {0}, a trump, and the new card may not be one.", Yours((card,))
            )
        for worth in (Master(card), Outranked(card, 1, 2)):
            yield Reason(
                theme, "", "{0}, so it is worth more than the card that you are likely to draw.", worth
            )
        for spare in less(going, instead):
            yield Reason(theme, "", "{0}, so it is the one to keep.", Likelier(card, spare))
    if is_whole:
        for card in reversed(best_first(c, less(going, instead))):
            yield Reason(
                theme, "", "That keeps a poor card, when a new one may be a trump: {0}.", Outranked(card)
            )
            yield Reason(
                theme, "", "That keeps {0}, when the hand needs the chance of a trump.", Yours((card,))
            )


def proposing(s: Scene, good: Move, bad: Move) -> Reasons:
    if s.after(good).kind not in (Kind.PROPOSAL, Kind.EXCHANGE):
        free = "{0}, and with these cards {1} than after an exchange."
        yield Reason(
            "the score",
            free,
            free,
            NothingToLose(good),
            Oftener(good, bad, "point"),
            Often(good, "point", most=0.75),
        )
        yield Reason(
            "playing the hand",
            "{0}: with these cards {1}, and an exchange would let him mend his hand.",
            "That lets him mend his hand, when {0}, and with these cards {1}.",
            Holding(),
            Often(good, "point", 0.45),
        )
        worse = "{0}, but an exchange would help him more than you: with these cards {1}."
        yield Reason("playing the hand", worse, worse, Holding(), Oftener(good, bad, "point"))
        yield Reason(
            "playing the hand",
            "{0}, and an exchange would let him mend his hand.",
            "That lets him mend his hand, when {0}.",
            Holding(),
        )
        return
    theme, hand, point = "asking for cards", Holding(), Often(bad, "point")
    edge = "{0}: with these cards {1}, and after an exchange {2}. Without one, {3}."
    yield Reason(theme, edge, edge, hand, point, Oftener(good, bad, "point"), Liable(bad))
    double = "{0}: with these cards {1}, but without an exchange {2}."
    yield Reason(theme, double, double, hand, Often(bad, "point", 0.45), Liable(bad))
    double = "{0}: with these cards {1}, and without an exchange {2}."
    yield Reason(theme, double, double, hand, point, Liable(bad))
    for event in ("point", "march"):
        after = "{0}: with these cards {1}, and after an exchange {2}."
        yield Reason(theme, after, after, hand, point, Oftener(good, bad, event))
    fewer = "{0}, and with these cards {1} than after an exchange."
    yield Reason(theme, fewer, fewer, hand, Oftener(bad, good, "swept"))
    yield Reason(
        theme, "{0}, and without an exchange {1}.", "{0}, and without an exchange {1}.", hand, Liable(bad)
    )
    yield Reason(theme, "{0}, and new cards may mend it.", "{0}, and new cards may mend it.", hand)


def giving(s: Scene, given: Hand, instead: Hand, keeps: bool = False) -> Reasons:
    """A gift to a lone partner; or if `keeps`, a card kept back to be one."""
    c, theme = s.count, "partner's best"
    better, worse = best_first(c, less(given, instead)), best_first(c, less(instead, given))
    if not better or not worse:
        return
    good, bad = better[0], worse[-1]
    verb = "keep it for him" if keeps else "give it to him"
    praise = f"Partner is playing for every trick, and {{0}}, so {verb}."
    fault = "Partner is playing for every trick, and {0}, so that is the card for him."
    if c.is_trump(good) and (not c.is_trump(bad) or c.lower(bad, good)):
        rank = "a higher trump than {1}" if c.is_trump(bad) else "a trump"
        frames = (frame.replace("{0}", f"{{0}} is {rank}") for frame in (praise, fault))
        yield Reason(theme, next(frames), next(frames), Yours((good,)), Yours((bad,)))
    yield Reason(theme, praise, fault, Master(good), Outranked(bad))
    yield Reason(theme, praise, fault, Likelier(good, bad))


def swapping(good: Move, bad: Move) -> Reasons:
    if bad == PASS:
        yield Reason(
            "going under",
            "The unseen cards are likely to be better than {0}.",
            "That keeps {0}, and the unseen cards are likely to be better.",
            SmallCards(good),
        )
    yield Reason("going under", "{0}, so keep them.", "{0}, and that gives them up.", Proposed(bad, good))


def declaring(s: Scene, good: Move, bad: Move) -> Reasons:
    """What a declaration is for is read from the table that it leads to."""
    mine, other = s.table_after(good), s.table_after(bad)
    if mine.misdealt:
        yield Reason(
            "a misdeal",
            "{0}, and a new deal costs nothing.",
            "{0}, and a new deal would cost nothing.",
            NoCourtCard(),
        )
    elif other.misdealt:
        stay = "{0}, but your side does better in this deal than in a new one."
        yield Reason("a misdeal", stay, stay, NoCourtCard())
    elif len(mine.out) > len(other.out):
        yield Reason(
            "defending alone",
            "{0}: against you alone {1}, for the higher score.",
            "That misses the higher score: against you alone {1}.",
            Holding(),
            Often(good, "euchre"),
        )
    elif len(mine.out) < len(other.out):
        yield Reason(
            "defending alone",
            "{0}: against you alone {1}, so keep partner's help.",
            "That loses partner's help, and against you alone {1}.",
            Holding(),
            Often(bad, "euchre"),
        )
