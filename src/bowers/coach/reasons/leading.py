"""Leading, when the object is to win tricks."""

from bowers.coach.reasons.facts.calls import HasBid
from bowers.coach.reasons.facts.cards import (
    FoesVoid,
    KeepsTrump,
    Length,
    Likelier,
    Master,
    MayTrump,
    Outranked,
    Scarcer,
    TopTrump,
    TrumpsOut,
    TwinOut,
    Yours,
)
from bowers.coach.reasons.facts.odds import Oftener
from bowers.coach.reasons.facts.trick import (
    Beatable,
    CalledSuit,
    LedEarlier,
    MadeTrumps,
    NeedsTheRest,
    NoTrickYet,
    Sure,
)
from bowers.coach.reasons.following import stakes
from bowers.coach.reasons.keeping import less
from bowers.coach.reasons.reason import Reason, Reasons
from bowers.coach.reasons.scene import Scene
from bowers.core.cards import NO_TRUMPS, Card, is_suit
from bowers.core.moves import Move

_LONG = 3


def reasons(s: Scene, good: Card, bad: Card) -> Reasons:
    c = s.count
    if c.same_suit(good, bad):
        yield from _within_a_suit(s, good, bad)
        return
    for stake, measured in stakes(Move(good), Move(bad)):
        fault = "{2}, when {0} and {1}."
        yield Reason(
            "the trick that counts", "{0}, and {1}.", fault, Sure(good), stake, Beatable(bad), measured
        )
    if c.is_trump(good):
        yield from _trump(s, good, bad)
    elif c.suit_of[good] == NO_TRUMPS:
        yield Reason(
            "cashing a winner",
            "{0}, and makes {them} play the suit that you name.",
            "{0}, and leading it first would draw a card from the suit that you name.",
            Sure(good),
        )
    elif c.suit_of[bad] == c.trump:
        yield from _no_trump(s, good, bad)
    else:
        for rule in (_voids, _winner, _for_partner, _setting_up, _safer):
            yield from rule(s, good, bad)


def naming(s: Scene, good: str, bad: str) -> Reasons:
    """The suit to name, when the joker is led at no-trumps."""
    if len(s.count.held(good)) > len(s.count.held(bad)):
        yield Reason(
            "long suit",
            "{0}, so name that suit, to draw the cards that stop it.",
            "{0}, and that is the suit to name, to draw the cards that stop it.",
            Length(good),
        )
    if held := s.count.held(good):
        second = "{0}, and naming that suit may bring down what beats it."
        yield Reason("long suit", second, second, Outranked(held[0], 1, 2))


def _trump(s: Scene, good: Card, bad: Card) -> Reasons:
    c = s.count
    rest = [card for card in less(c.hand, (good,)) if not c.is_trump(card)]
    winner = next((card for card in (bad, *rest) if c.master(card)), None)
    yield Reason(
        "running trumps",
        "{0}, so lead yours first: it may bring a useful discard before you try {bad}.",
        "{0}, and leading yours first might bring a useful discard.",
        FoesVoid(c.trump),
    )
    if c.master(good):
        yield Reason(
            "drawing trumps",
            "{0}, and {good} draws it before you lead {bad}.",
            "{0}, and {good} would draw it first.",
            TrumpsOut(1),
            Master(good),
        )
        if winner:
            yield Reason(
                "drawing trumps",
                "{0}: draw {their} trumps before {they} can trump {1}.",
                "That leaves {their} trumps in, with which to trump {1}, when {0} and could draw them.",
                Master(good),
                Yours((winner,)),
                TrumpsOut(),
            )
        yield Reason(
            "drawing trumps",
            "{0}, so draw a round of trumps before you give up the lead.",
            "That may give up the lead with {their} trumps undrawn, when {0}.",
            Master(good),
            TrumpsOut(),
        )
    yield Reason(
        "trump to the maker",
        "{0} and should be strong in them, so a trump lead helps to draw {theirs}.",
        "{0}, and a trump lead would help to draw {theirs}.",
        MadeTrumps(tuple(s.friends)),
        TrumpsOut(),
    )
    if kept := less(c.trumps, (good,)):
        yield Reason(
            "forcing out a trump",
            "{0}, and this may force it out.",
            "{0}, and leading {good} might force it out.",
            Outranked(kept[0], 1, 1),
        )
    if winner and not c.void(c.foes, c.trump) and (s.side == "maker" or (not s.side and winner == bad)):
        yield Reason(
            "drawing trumps",
            "{0}, and a round of trumps first makes it less likely to be trumped.",
            "{0}, and a round of trumps first would make it less likely to be trumped.",
            Master(winner),
        )
    yield Reason(
        "forcing out a trump",
        "{0}, so you can afford to lose a round to bring {theirs} down.",
        "That lets {them} make {their} trumps separately, when {0} and could bring them down together.",
        Length(c.trump, 2),
        TrumpsOut(),
    )
    yield Reason(
        "the better chance",
        "{0}, so your trump is the better chance of the trick.",
        "{0}, and your trump is the better chance of the trick.",
        Outranked(bad),
        NeedsTheRest(),
    )


def _within_a_suit(s: Scene, good: Card, bad: Card) -> Reasons:
    c = s.count
    if c.lower(bad, good):
        yield Reason(
            "from the top",
            "Lead from the top: {0}, while {bad} could lose.",
            "That could lose: {1}, while {0}.",
            Master(good),
            Outranked(bad),
        )
        yield Reason(
            "from the top",
            "{0}, so it costs {them} more to win.",
            "That may let {them} win cheaply: {0}.",
            Likelier(good, bad),
        )
        return
    yield Reason(
        "leading low",
        "{0}, so there is no need to spend {bad}.",
        "That spends {bad}, when {0}.",
        MayTrump(
            tuple(c.foes if c.ruffer(c.foes, c.suit_of[bad]) is not None else c.friends), c.suit_of[bad]
        ),
    )
    if c.is_trump(good):
        yield Reason(
            "leading low",
            "{0}, so lead low to his high ones, and keep {bad} for another trick.",
            "{0}, so {bad} may fall on the same trick as one of his high ones.",
            MadeTrumps(tuple(s.friends)),
        )
    else:
        yield Reason(
            "finding partner",
            "{0}, so lead low to him and keep {bad}.",
            "{0}, so a low card would do.",
            CalledSuit(c.suit_of[good]),
        )
    yield Reason(
        "leading low",
        "{0}, so lose a round with the low one now, and keep it in control.",
        "{0}, and that spends it with {good} still to lose.",
        Master(bad),
        Outranked(good),
    )
    yield Reason(
        "leading low",
        "{0}, so lead low, and keep it for a later round.",
        "{0}, so it has a better chance on a later round.",
        Outranked(bad),
    )


def _no_trump(s: Scene, good: Card, bad: Card) -> Reasons:
    """Why to lead a plain suit, and not a trump or the joker at no-trumps."""
    c, suit = s.count, s.count.suit_of[good]
    if not is_suit(c.trump):
        yield Reason(
            "keeping a winner",
            "{0}, so keep it to win back the lead.",
            "{0}, so it is better kept to win back the lead.",
            TopTrump(bad),
        )
        return
    none = FoesVoid(c.trump)
    if c.void(c.friends, c.trump):
        waste = "{0}, so yours will win at any time, and can get you the lead back."
    else:
        waste = "{0}, so a trump lead can draw only your own side's."
    yield Reason("cashing a winner", "{1}, and is good now that {0}.", waste, none, Master(good))
    yield Reason("keeping trumps", waste, waste, none)
    yield Reason(
        "a ruff for partner",
        "{0} this, while a trump lead might draw his.",
        "That may draw your own side's trumps, when {0} them.",
        MayTrump(tuple(c.friends), suit),
    )
    if not c.master(good):
        yield from _called(s, good)
    if len(c.trumps) > 1 and c.lower(c.trumps[1], c.trumps[0]):
        yield Reason(
            "waiting with a tenace",
            "{0}, and {1}: wait for {them} to lead, and you may catch it.",
            "{0}, and {1}, so it is better to be led up to.",
            Master(c.trumps[0]),
            Outranked(c.trumps[1], 1, 1),
            TopTrump(c.trumps[0]),
        )
    yield from _forcing(s, good)
    theirs = MadeTrumps(tuple(s.foes))
    yield Reason(
        "cashing a winner",
        "{0}: try it now, and keep {bad} to trump with.",
        "That spends a trump, when {0} and could be tried first.",
        Master(good),
    )
    yield Reason(
        "keeping trumps",
        "{0}, and leading one would do {their} work: keep {bad} to trump with.",
        "{0}, and a trump lead does {their} work.",
        theirs,
    )
    yield Reason(
        "keeping trumps",
        "{0}, so give up a loser first, and keep it to win the lead back.",
        "{0}, so it is better kept to win the lead back after {good} has lost.",
        TopTrump(bad),
    )
    yield from _singleton(s, good)
    yield Reason(
        "keeping trumps",
        "{0}, so it is likelier to win by trumping than by being led.",
        "{0}, so it is likelier to win by trumping than by being led.",
        Outranked(bad),
    )
    yield Reason(
        "keeping trumps",
        "{0}, so give up a loser first, and keep it to win the lead back.",
        "{0}, so it is better kept to win the lead back.",
        Master(bad),
    )


def _forcing(s: Scene, good: Card) -> Reasons:
    yield Reason(
        "forcing",
        "{0}, so this costs him a trump if he wants the trick.",
        "{0}, so {good} would cost him a trump if he wanted the trick.",
        MayTrump(tuple(seat for seat in s.foes if seat not in s.strangers), s.count.suit_of[good]),
    )


def _called(s: Scene, good: Card) -> Reasons:
    yield Reason(
        "finding partner",
        "{0}, so lead that suit for him to win.",
        "{0}, and {good} would give him the chance to win.",
        CalledSuit(s.count.suit_of[good]),
    )


def _singleton(s: Scene, good: Card) -> Reasons:
    if len(s.hand) > 2 and not s.count.void(s.others, s.count.suit_of[good]):
        yield Reason(
            "leading a singleton",
            "{0}, so once it is gone you can trump the suit.",
            "{0}, and leading it would let you trump the next round.",
            Length(s.count.suit_of[good], 1, 1),
            KeepsTrump((good,)),
        )


def _voids(s: Scene, good: Card, bad: Card) -> Reasons:
    c, suit, other = s.count, s.count.suit_of[good], s.count.suit_of[bad]
    if not c.master(bad):
        yield Reason(
            "cashing a winner",
            "{1}, and is good now that {0}.",
            "That may lose the lead, when {1} and {0}.",
            FoesVoid(c.trump),
            Master(good),
        )
    if c.ruffer(c.friends, other) is None and not c.master(good):
        yield Reason(
            "a ruff for partner",
            "{0} this.",
            "{0}, and {good} would give him the chance.",
            MayTrump(tuple(c.friends), suit),
        )
    if c.ruffer(c.foes, suit) is None:
        yield Reason(
            "avoiding a ruff",
            "{0} {bad}, so lead another suit.",
            "{0} that.",
            MayTrump(tuple(c.foes), other),
        )
    elif c.ruffer(c.foes, other) is None:
        yield from _forcing(s, good)


def _winner(s: Scene, good: Card, bad: Card) -> Reasons:
    c, suit, other = s.count, s.count.suit_of[good], s.count.suit_of[bad]
    if c.ruffer(c.foes, suit) is not None:
        return
    if not (c.master(bad) and c.twin_is_out(bad)):
        yield Reason(
            "equal cards",
            "{0}, and the first of equal cards wins, so lead yours now.",
            "{0}, and may be led before you get another chance with yours.",
            TwinOut(good),
            Master(good),
        )
    may_be_trumped = is_suit(c.trump) and not c.void(c.foes, c.trump)
    soon = "before {they:run} out of the suit" if may_be_trumped else "while you have the lead"
    yield Reason(
        "cashing a winner",
        f"{{0}}, so take it {soon}.",
        "That may lose the lead, when {0} and may not get another chance.",
        Master(good),
        Outranked(bad),
    )
    if may_be_trumped:
        yield Reason(
            "the safer winner",
            "{0}, so {good} is less likely to be trumped than {bad}.",
            "{0}, so {bad} is more likely to be trumped than {good}.",
            Scarcer(other, suit),
            Master(good),
            Master(bad),
        )
    elif not c.void(c.foes, other) and sum(map(c.master, c.suit_with(bad))) == 1:
        yield Reason(
            "keeping a winner",
            "{0}: take it first, and keep {bad}, which stops that suit if you lose the lead.",
            "That gives up your stopper in the suit, when {0} and could be taken first.",
            Master(good),
            Master(bad),
        )


def _for_partner(s: Scene, good: Card, bad: Card) -> Reasons:
    c, suit, other = s.count, s.count.suit_of[good], s.count.suit_of[bad]
    if not c.master(good):
        yield from _called(s, good)
    if not c.master(bad) and not c.void(c.friends, suit):
        for shown in (HasBid, LedEarlier):
            if not shown(tuple(s.friends), other).told(s):
                yield Reason(
                    "partner's suit",
                    "{0}, so he may have the high ones: lead his suit.",
                    "{0}, and that is the suit to lead to him.",
                    shown(tuple(s.friends), suit),
                )
    if not c.master(bad) and not HasBid(tuple(s.foes), suit).told(s):
        yield Reason(
            "the better chance",
            "{0}, so keep away from that suit.",
            "{0}, so that leads into his strength.",
            HasBid(tuple(s.foes), other),
        )


def _setting_up(s: Scene, good: Card, bad: Card) -> Reasons:
    c, suit, mine = s.count, s.count.suit_of[good], s.count.suit_with(good)
    if len(mine) > 1 and not c.master(good) and c.touching(*mine[:2]) and good in mine[:2]:
        yield Reason(
            "from the top",
            "{0}, and this may force it out.",
            "{0}, and leading {good} might force it out.",
            Outranked(less(mine, (good,))[0], 1, 1),
        )
    if len(c.suit_with(bad)) > 1:
        yield from _singleton(s, good)
    can_outlast = s.table.hand_size > 5 or s.side != "defender"
    if len(mine) > len(c.suit_with(bad)) and not c.master(mine[-1]) and can_outlast:
        yield Reason(
            "long suit",
            "{0}, and the small ones can win once {others:have} run out.",
            "That does nothing to set up your long suit: {0}.",
            Length(suit, _LONG + (len(c.outstanding(suit, c.others)) > 2 * _LONG)),
        )


def _safer(s: Scene, good: Card, bad: Card) -> Reasons:
    c, others = s.count, s.count.suit_with(bad)
    if not c.master(good):
        yield Reason(
            "keeping a winner",
            "{0}, and {1}: keep it for the end, when {their} trumps may be gone.",
            "{0}, and {1}: it is better kept for the end, when {their} trumps may be gone.",
            Master(bad),
            NoTrickYet(),
            Oftener(Move(bad), Move(good), "swept"),
        )
        yield Reason(
            "keeping a winner",
            "{0}, so try {good} first, and keep the winner to get the lead back.",
            "{0}, and is better kept to get the lead back after you have tried {good}.",
            Master(bad),
        )
        if others[0] != bad:
            yield Reason(
                "keeping a winner",
                "{0}, so do not lead away from it.",
                "{0}, and that leads away from it, with a card that may lose.",
                Master(others[0]),
                Outranked(bad),
            )
    if len(others) > 1 and not c.touching(*others[:2]):
        yield Reason(
            "keeping a guard",
            "{0}, so leave that suit for another to lead.",
            "{0}, and it has a better chance if another leads the suit.",
            Outranked(others[0], 1, 2),
        )
    if len(c.better(good)) < 3:
        yield Reason(
            "the better chance",
            "{0}, so it has the better chance of the trick.",
            "{0}, so that has less chance of the trick.",
            Likelier(good, bad),
        )
    yield Reason(
        "what to keep",
        "{0}, so give up the poorer card, and keep the better for a later trick.",
        "{0}, so it is the one to keep for a later trick.",
        Likelier(bad, good),
    )
    if is_suit(c.trump) and not c.void(c.foes, c.trump) and len(c.better(good)) < 3:
        yield Reason(
            "avoiding a ruff",
            "{0}, so this lead is less likely to be trumped than {bad}.",
            "{0}, so that is more likely to be trumped than {good}.",
            Scarcer(c.suit_of[bad], c.suit_of[good]),
        )
    if len(c.better(good)) <= 3:
        yield Reason(
            "the better chance",
            "{0}, so it costs {them} more to win.",
            "{0}, so that lets {them} win more cheaply.",
            Likelier(good, bad),
        )
