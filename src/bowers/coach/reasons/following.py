"""Playing to a trick that another has led, when the object is to win tricks."""

from bowers.coach.reasons import keeping
from bowers.coach.reasons.facts.cards import Guards, Length, Master, MayTrump, Outranked, TopTrump, Yours
from bowers.coach.reasons.facts.odds import Oftener, Serves
from bowers.coach.reasons.facts.trick import (
    Beatable,
    Beats,
    CalledSuit,
    CannotBeat,
    LastOfSide,
    Loses,
    NeedsTheRest,
    NoTrickYet,
    OneMore,
    Sure,
    ToPlay,
    TrickWon,
    Winning,
)
from bowers.coach.reasons.reason import Fact, Reason, Reasons
from bowers.coach.reasons.scene import Scene
from bowers.core.cards import Card
from bowers.core.moves import Move


def reasons(s: Scene, good: Card, bad: Card) -> Reasons:
    c, (seat, best) = s.count, s.table.winning
    match c.ranking.beats(good, best), c.ranking.beats(bad, best):
        case True, True:
            return (_winning_cheaply if c.ranking.beats(bad, good) else _going_high)(s, good, bad)
        case True, False:
            return (_overtaking if seat in s.friends else _taking)(s, good, bad)
        case False, True:
            return (_leaving_it if seat in s.friends else _holding_back)(s, good, bad)
    return _throwing(s, good, bad)


def _is_ruff(s: Scene, card: Card) -> bool:
    return s.count.is_trump(card) and s.table.led != s.table.trump


def _may_trump(s: Scene) -> MayTrump:
    return MayTrump(tuple(s.count.foes_to_play), s.table.led)


def stakes(good: Move, bad: Move) -> list[tuple[Fact, Fact]]:
    """What a trick may settle, and how the sampled deals must show that it does."""
    return [(OneMore(), Serves(good, bad)), (NoTrickYet(), Oftener(bad, good, "swept"))]


def _taking(s: Scene, good: Card, bad: Card) -> Reasons:
    for stake, measured in stakes(Move(good), Move(bad)):
        yield Reason(
            "the trick that counts",
            "{0}, and {1}.",
            "That passes up the trick, when {0} and {1}.",
            Sure(good),
            stake,
            measured,
        )
    allies = (*s.friends, *s.strangers)
    yield Reason(
        "the trick that counts",
        "{0}, and {1}, so you must try to win this one.",
        "That gives up the trick, and {0}.",
        NeedsTheRest(),
        LastOfSide(),
    )
    if _is_ruff(s, good):
        verb = "overtrump" if s.count.suit_of[s.table.winning[1]] == s.table.trump else "trump"
        yield Reason(
            "trumping in",
            f"{{0}}, and {{1}}, so {verb} it.",
            f"{{0}}, and you could {verb} it with {{good}}.",
            Winning(),
            Length(s.table.led, most=0),
            Beats(good),
        )
    yield Reason(
        "taking the trick",
        "{0}, so take the trick while it is there.",
        "That passes up the trick, when {0}.",
        Sure(good),
    )
    yield Reason(
        "taking the trick",
        "{0}, and may not get another chance, so play it now.",
        "That leaves {them} winning, when {0} and may not get another chance.",
        Master(good),
    )
    yield Reason(
        "playing high",
        "{0}, and {1}, so make {them} pay for the trick.",
        "That gives {them} the trick cheaply: {0}, and {1}.",
        Beats(good),
        LastOfSide(),
    )
    if not s.has_help:
        pay, cheap = "{0}, so make {them} pay for the trick.", "That gives {them} the trick cheaply: {0}."
        yield Reason("playing high", pay, cheap, Beats(good))
    yield Reason(
        "covering",
        "{0}: either it wins, or it takes a higher card to beat you.",
        "That lets {their} card go by, when {0} and would win or force out a higher one.",
        Beats(good),
        ToPlay(allies),
    )


def _overtaking(s: Scene, good: Card, bad: Card) -> Reasons:
    c, best = s.count, s.table.winning[1]
    if c.is_trump(good):
        yield Reason(
            "making sure",
            "{0}, but {1} after you, so do not trust it to hold.",
            "That trusts the trick to hold, when {1} after you.",
            Winning(),
            _may_trump(s),
        )
    yield Reason(
        "making sure",
        "{0}, but that could be beaten, while {1}.",
        "That trusts the trick to hold, when {2} and {1}.",
        Winning(),
        Sure(good),
        Beatable(best, own=False),
    )
    if not c.touching(good, best):
        yield Reason(
            "making sure",
            "{0}, but that could be beaten, and {good} is harder to beat.",
            "That trusts the trick to hold, when {1} and {good} would be harder to beat.",
            Winning(),
            Beatable(best, own=False),
        )
    for winner in keeping.less(c.hand, (good,)):
        yield Reason(
            "taking the lead",
            "{0}, but take it over to get the lead: {1}.",
            "{0}, but that leaves him on lead, when {1} and you could lead it.",
            TrickWon(),
            Master(winner),
        )
    yield from keeping.parting(s, (good,), (bad,))


def _leaving_it(s: Scene, good: Card, bad: Card) -> Reasons:
    yield Reason(
        "partner's trick",
        "{0}, so keep {bad} for a trick of its own.",
        "{0}, so that wastes {bad}.",
        TrickWon(),
        Beats(bad),
    )
    yield Reason(
        "partner's trick",
        "{0}, so keep {bad} for a trick of its own.",
        "{0}, so that spends {bad} on a trick that your side may have without it.",
        Winning(),
        Beats(bad),
    )


def _holding_back(s: Scene, good: Card, bad: Card) -> Reasons:
    c = s.count
    if not c.same_suit(good, bad):
        yield Reason(
            "keeping a guard",
            "{0}, so do not spend it on this trick.",
            "{0}, which may fall to a higher card without it.",
            Guards(bad, (bad,)),
        )
    if _is_ruff(s, bad) and c.suit_of[s.table.winning[1]] == s.table.led:
        yield Reason(
            "partner's trick",
            "{0}, so this may be your side's trick: keep {bad}.",
            "{0}, so that may trump your own side's trick.",
            CalledSuit(s.table.led),
        )
    friend = ToPlay(tuple(s.friends))
    yield Reason(
        "second hand low",
        "{0}, and {1} to this one.",
        "There is no hurry: {0}, and {1} to this one.",
        TopTrump(bad),
        friend,
    )
    yield Reason(
        "holding up",
        "{0} after you, so do not risk {bad}.",
        "{0} after you, so {bad} may be lost.",
        _may_trump(s),
        Beatable(bad),
    )
    yield Reason(
        "second hand low",
        "{0} and may win this, so keep {bad} for later.",
        "That spends {bad}, when {0} and may win without it.",
        friend,
    )
    if _is_ruff(s, bad):
        yield Reason(
            "holding up",
            "{0}, so throw it on this trick, and keep {bad} for a later one.",
            "That spends a trump and leaves you a loser: {0}.",
            Outranked(good),
        )
    yield Reason(
        "holding up",
        "{0}, so let this one go and keep it in control.",
        "There is no hurry: {0}, and {good} is a loser that you can spare now.",
        TopTrump(bad),
        Outranked(good),
    )
    yield Reason(
        "holding up",
        "{0} if you play it now, so keep it for a later trick.",
        "{0} by someone still to play, and has a better chance later.",
        Beatable(bad),
    )
    yield Reason(
        "holding up",
        "{0}, so let this trick go and keep it to stop the suit later.",
        "{0}, and that spends it when it could stop the suit later.",
        Master(bad),
    )
    yield Reason(
        "holding up",
        "{0} and may be your partner, so keep {bad} for later.",
        "That spends {bad}, when {0} and may be your partner.",
        Winning() if s.table.winning[0] in s.strangers else ToPlay(tuple(s.strangers)),
    )


def _winning_cheaply(s: Scene, good: Card, bad: Card) -> Reasons:
    yield Reason(
        "winning cheaply", "{0}, so keep {bad} for another trick.", "That wastes {bad}: {0}.", Sure(good)
    )
    yield Reason(
        "winning cheaply",
        "{0} and may be enough, so keep {bad} for another trick.",
        "That spends {bad}, when {0} and may be enough.",
        Beats(good),
    )


def _going_high(s: Scene, good: Card, bad: Card) -> Reasons:
    c = s.count
    yield Reason(
        "giving up the lead",
        "Either card wins, and keeping {bad} lets you give up the lead later.",
        "Either card wins, but keeping {good} may leave you on lead when you do not want it.",
        Sure(bad),
        Sure(good),
    )
    theme = "trumping high" if _is_ruff(s, bad) else "playing high"
    if _is_ruff(s, bad):
        yield Reason(
            theme,
            "{0} after you, so trump high, and not with {bad}.",
            "{0} after you, and {1}.",
            _may_trump(s),
            Beatable(bad),
        )
    yield Reason(theme, "{0}, while {1}.", "{0}, while {1}.", Beatable(bad), Sure(good))
    if not c.same_suit(good, bad) or c.above(good, c.foes_to_play) < c.above(bad, c.foes_to_play):
        harder = "{0}, and it takes a higher card to beat {good}."
        yield Reason(theme, harder, harder, Beatable(bad))


def _throwing(s: Scene, good: Card, bad: Card) -> Reasons:
    c = s.count
    if c.lower(good, bad):
        if bad == s.table.winning[1] and s.table.winning[0] not in s.friends:
            yield Reason(
                "equal cards",
                "The first of equal cards wins, so keep {bad} for a later trick.",
                "The first of equal cards wins, so that gives up {bad} for nothing.",
                Loses(bad),
            )
        for state in (
            (TrickWon(), Winning()) if s.table.winning[0] in s.friends else (CannotBeat(), Loses(bad))
        ):
            yield Reason(
                "what to keep",
                "{0}, so play low and keep {bad}.",
                "{0}, so that gives it up for nothing."
                if state == Loses(bad)
                else "{0}, so that gives up {bad} for nothing.",
                state,
                Loses(bad),
            )
    elif c.lower(bad, good) and s.table.winning[0] in s.friends:
        yield Reason(
            "giving up the lead",
            "{0}, so get {good} out of his way: {1} will not block the suit.",
            "That keeps {good}, which may win a later round and block his suit.",
            Winning(),
            Yours((bad,)),
        )
    yield from keeping.parting(s, (good,), (bad,))
