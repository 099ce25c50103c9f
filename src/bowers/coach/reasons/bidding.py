"""Making trumps, from a turned card or at auction."""

from bowers.coach.reasons.facts.calls import (
    AuctionWon,
    BetterSuit,
    EuchreCosts,
    FallsShort,
    FewTrumps,
    HasBid,
    Higher,
    HighSuit,
    Holding,
    JokerShown,
    LoneMarchLoses,
    Longer,
    LowCards,
    MarchWins,
    MayBid,
    MoreSideTops,
    Needs,
    Next,
    NoSuit,
    PartnersBid,
    ScoresMore,
    ScoresNoMore,
    ShowsJoker,
    Stuck,
    Supports,
    Threat,
    TurnedCard,
    WinsGame,
)
from bowers.coach.reasons.facts.odds import Fails, Makes, Often, Oftener, Riskier, WinsMoreGames
from bowers.coach.reasons.offers import Offer, offer_of
from bowers.coach.reasons.reason import Fact, Reason, Reasons
from bowers.coach.reasons.scene import Scene
from bowers.core.cards import is_suit
from bowers.core.moves import PASS, Move

LIKELY = 0.55
_RISKY, _OFTEN = 0.25, 0.45


def reasons(s: Scene, good: Move, bad: Move) -> Reasons:
    if bad == PASS:
        return calling(s, offer_of(s, good))
    if good == PASS:
        return _passing(s, offer_of(s, bad))
    return _between(s, offer_of(s, good), offer_of(s, bad))


def _hand(offer: Offer, good: bool) -> list[Fact]:
    """The ways to put what is right or wrong with the hand for a call."""
    if not offer.table.misere:
        return [Holding(offer)]
    return [LowCards(offer, most=True)] if good else [HighSuit(offer), LowCards(offer, most=False)]


def calling(s: Scene, offer: Offer) -> Reasons:
    """Why to make a call at all."""
    move, makes = offer.move, Makes(offer.move, LIKELY)
    for hand in _hand(offer, good=True):
        yield Reason("choosing the suit", "{0}, and {1}.", "", Stuck(), hand)
    yield Reason(
        "sacrifice",
        "It is a sacrifice: {0}, but {1}.",
        "That leaves {them} in, and {1}: a sacrifice at {good} gives you a better chance.",
        Fails(move, LIKELY),
        Threat(),
    )
    yield Reason(
        "showing the joker",
        "{0}, and {1} his suit.",
        "That leaves partner in the dark: {0}, and {1}.",
        ShowsJoker(move),
        MayBid(move, partner=True),
    )
    for hand in _hand(offer, good=True):
        yield Reason(
            "the score",
            "{0}, so bid on: {1}, and {2}.",
            "That leaves {them} in, and {0}, while with {good} {2}.",
            Threat(),
            hand,
            Makes(move),
        )
    for hand in _hand(offer, good=True):
        fault = "That misses a chance of the game: {2}, and {1}."
        yield Reason("the score", "{0}, and {1}. {2}.", fault, hand, Makes(move), WinsGame(offer))
    yield Reason(
        "the score",
        "It is worth the risk, though {0}: {1}.",
        "That lets {them} go alone: {1}.",
        Fails(move, _OFTEN),
        LoneMarchLoses(offer),
    )
    yield Reason(
        "supporting partner",
        "{0}: {1}.",
        "{0}: that is worth a raise to {good}.",
        Supports(offer),
        Makes(move, _OFTEN),
    )
    if offer.table.misere:
        yield Reason(
            "misère", "{0}, and {1}.", "That misses {good}: {0}, and {1}.", LowCards(offer, True), makes
        )
        yield Reason("misère", "With the worst cards laid away, {0}.", "That misses {good}: {0}.", makes)
    else:
        yield from _worth_a_call(s, offer)
    for hand in _hand(offer, good=True):
        yield Reason(
            "sacrifice",
            "{0}, and {1}. That is a risk worth taking, since if you pass {2}.",
            "If you pass {2}, so {good} is worth the risk: {0}.",
            hand,
            Makes(move),
            Often(PASS, "concede", _OFTEN),
        )
        yield Reason(
            "worth a call",
            "{0}, and {1}, which is enough to be worth the risk.",
            "That misses {good}, which is worth the risk: {0}, and {1}.",
            hand,
            Makes(move),
        )
        yield Reason("worth a call", "{0}, which is worth a call.", "That is too timid: {0}.", hand)


def _worth_a_call(s: Scene, offer: Offer) -> Reasons:
    hand, makes = Holding(offer), Makes(offer.move, LIKELY)
    if len(offer.trumps) <= 2:
        yield Reason(
            "next",
            "{0}, and {1}, so his side is unlikely to hold the bowers of that colour: {2}.",
            "That misses next: {1}, so his side is unlikely to hold the bowers of that colour, and {2}.",
            hand,
            Next(offer),
            Makes(offer.move),
        )
    yield Reason(
        "assisting",
        "{0}, and {1}: {2}.",
        "That is too timid: {0}, and {1}, so {2}.",
        hand,
        TurnedCard(offer, partner=True),
        makes,
    )
    for help in (HasBid(tuple(s.friends), offer.trump), JokerShown()) if offer.table.bid else ():
        fault = "That is too timid: {0}, and {1}, so with {good} {2}."
        yield Reason("supporting partner", "{0}, and {1}: {2}.", fault, hand, help, makes)
    fault = (
        "That is too timid: {0}, and with {good} {1}."
        if offer.table.bid
        else "That is too timid: {0}, and {1}."
    )
    yield Reason("worth a call", "{0}: {1}.", fault, hand, makes)


def without_a_suit(s: Scene, offer: Offer) -> Reasons:
    """Why to pass, if even the most natural bid is in too short a suit."""
    is_raise = s.table.bid is not None and HasBid(tuple(s.friends), offer.trump).told(s)
    if offer.table.bid and is_suit(offer.trump) and not is_raise:
        yield Reason("too weak to call", "{0}: {1}.", "", NoSuit(), Holding(offer))


def _passing(s: Scene, offer: Offer) -> Reasons:
    move, fails = offer.move, Fails(offer.move, _RISKY)
    call = "Bid {bad}" if offer.table.bid else "Go alone" if offer.table.alone else "Call it"
    yield Reason("the score", "{0}, so leave it.", "There is no need: {0}.", PartnersBid(for_game=True))
    yield Reason(
        "sacrifice",
        "{0}, but defending gives you a better chance than a sacrifice: with {bad} {1}.",
        "That sacrifice does not pay: {1}, and defending gives you a better chance.",
        Threat(),
        Fails(move, LIKELY),
        WinsMoreGames(PASS, move),
    )
    yield Reason(
        "supporting partner",
        "{0}, and {1}, so there is no need to go to {bad}.",
        "There is no need: {0}, and {1}.",
        PartnersBid(),
        AuctionWon(),
    )
    if offer.table.misere:
        for hand in _hand(offer, good=False):
            yield Reason("misère", "{0}, so at {bad} {1}.", "{0}, and {1}.", hand, fails)
        yield Reason("misère", "At {bad} {0}.", "A single trick loses it, and {0}.", fails)
    else:
        yield from _too_weak(s, offer, call)
    yield Reason(
        "supporting partner",
        "{0}, and {1} if you bid {bad}.",
        "{0}, and that way {1}.",
        PartnersBid(),
        Riskier(move, PASS),
    )
    for hand in _hand(offer, good=True):
        yield Reason(
            "lying in wait",
            "{0}, but it pays to lie in wait: if you pass {1}.",
            "That gives up a good defence: if you pass {1}.",
            hand,
            Often(PASS, "euchre", _OFTEN),
        )
    if not offer.table.misere:
        hand, risk = Holding(offer), Fails(move, 0.08)
        yield Reason(
            "lying in wait",
            f"{{0}}. {call} and {{1}}, while if you pass {{2}} all the same.",
            "{0}, and {1}, while if you pass {2} all the same.",
            hand,
            risk,
            Often(PASS, "make", _RISKY),
        )
        yield Reason(
            "too weak to call",
            f"{{0}}. {call} and {{1}}.",
            "{0}, and {1}, which is too often to pay.",
            hand,
            risk,
        )
    yield Reason(
        "lying in wait",
        "There is no hurry to call {bad}: if you pass {0} all the same.",
        "There is no hurry: if you pass {0} all the same.",
        Often(PASS, "make", _RISKY),
    )
    if s.success(move) is None:
        for hand in _hand(offer, good=False):
            weak = "{0}, which is not enough for {bad} to pay."
            yield Reason("too weak to call", weak, weak, hand)


def _too_weak(s: Scene, offer: Offer, call: str) -> Reasons:
    move, hand, fails = offer.move, Holding(offer), Fails(offer.move, _RISKY)
    yield Reason(
        "the turned bower",
        "If you order it up {0}, and {1}.",
        "That way {0}, and {1}.",
        TurnedCard(offer, partner=False, bower=True),
        fails,
    )
    if not offer.table.alone:
        yield Reason(
            "the turned bower",
            "If he takes it up himself {0} just the same, and he is free to go alone.",
            "If he takes it up himself {0} just the same, and that stops him from going alone.",
            TurnedCard(offer, partner=True, bower=True),
            Makes(move, LIKELY),
        )
    yield Reason(
        "a better suit",
        "{0}, but {1} if this is turned down and you get to name them.",
        "" if Fails(move, LIKELY).told(s) else "That is hasty: {0}, but {1} if this is turned down.",
        hand,
        BetterSuit(offer),
    )
    yield Reason(
        "supporting partner",
        "{0}, and {1}. Bid {bad} and {2}.",
        "{0}, and {1}: {2}.",
        PartnersBid(),
        hand,
        Fails(move, _OFTEN),
    )
    if offer.table.bid:
        yield Reason(
            "too weak to call", "", "{0}, which is not enough for {bad}: {1}.", hand, Fails(move, _OFTEN)
        )
    yield Reason("too weak to call", f"{{0}}. {call} and {{1}}.", "{0}: {1}.", hand, Fails(move, _OFTEN))
    yield Reason(
        "too weak to call",
        f"{{0}}. {call} and {{1}}, when {{2}}.",
        "{0}: {1}, which is too often when {2}.",
        hand,
        fails,
        EuchreCosts(offer),
    )
    if offer.table.bid:
        yield Reason(
            "too weak to call",
            "{0}, which is too few to bid {bad}.",
            "{0}, which is too few to bid.",
            FewTrumps(offer),
        )


def _between(s: Scene, good: Offer, bad: Offer) -> Reasons:
    riskier = Riskier(bad.move, good.move)
    yield Reason(
        "the score",
        "{0}, and {1}.",
        "That is not enough: {0}, and {1}.",
        WinsGame(good),
        FallsShort(bad),
        Makes(good.move, _OFTEN),
    )
    if bad.table.misere:
        for hand in _hand(bad, good=False):
            yield Reason("misère", "At {bad} {1}, since {0}.", "{0}, and {1} than at {good}.", hand, riskier)
        yield Reason("misère", "At {bad} {0}.", "A single trick loses it, and {0} than at {good}.", riskier)
    elif good.table.misere:
        yield Reason("misère", "At {bad} {1}.", "{0}, and {1} than at {good}.", Holding(bad), riskier)
    elif good.trump != bad.trump:
        yield from _suits(s, good, bad)
    elif good.table.alone and not bad.table.alone:
        yield from _going_alone(s, good)
    elif bad.table.alone and not good.table.alone:
        yield from _keeping_partner(s, good, bad)
    if good.table.bid:
        yield from _heights(s, good, bad)


def _suits(s: Scene, good: Offer, bad: Offer) -> Reasons:
    theme, riskier = "choosing the suit", Riskier(bad.move, good.move)
    yield Reason(
        "showing the joker",
        "",
        "It is better to speak of the joker first: {0}.",
        ShowsJoker(good.move),
        MayBid(good.move, partner=True),
        Makes(bad.move, LIKELY),
    )
    if len(good.trumps) < len(bad.trumps) + 2 and bad.needs <= good.needs:
        yield Reason(
            "supporting partner",
            "{0}, so your side does better in that suit than at {bad}.",
            "{0}, and your side does better in that suit.",
            HasBid(tuple(s.friends), good.trump),
        )
    if not (bad.needs > good.needs or bad.table.alone > good.table.alone):
        for edge in (Longer, Higher, MoreSideTops):
            yield Reason(theme, "{0}.", "{0}, and that way {1}.", edge(good, bad), riskier)
        yield Reason(
            "next",
            "Prefer next to {bad}: {0}, so his side is unlikely to hold the bowers of that colour.",
            "Next is better: {0}, so his side is unlikely to hold the bowers of that colour.",
            Next(good),
        )
        yield Reason(
            theme,
            "{0}, so keep away from that suit.",
            "{0}, so the trumps may lie badly: {1} than at {good}.",
            HasBid(tuple(s.foes), bad.trump),
            riskier,
        )
        for edge in (Longer, Higher):
            yield Reason(theme, "{0}.", "{0}.", edge(good, bad))
    elif bad.table.bid:
        yield Reason(
            theme, "", "That {0}, and {1}: {2}.", Needs(bad, good), Longer(good, bad), Fails(bad.move, _RISKY)
        )
        yield Reason(
            theme,
            "{bad} {0}, and {2} there.",
            "That {0}, and {1}: {2} than at {good}.",
            Needs(bad, good),
            Holding(bad),
            riskier,
        )
    else:
        yield Reason(theme, "", "{0}, and alone {1}.", Longer(good, bad), Fails(bad.move, _RISKY))
        yield Reason(theme, "", "{0}, and alone {1} than with partner at {good}.", Holding(bad), riskier)
    yield Reason(theme, "At {bad} {1}.", "{0}, and {1} than at {good}.", Holding(bad), riskier)
    if not good.table.bid:
        yield Reason(theme, "", "{0}, and {1}.", Holding(good), Oftener(good.move, bad.move, "march"))
    if good.table.alone and not bad.table.alone:
        yield from _going_alone(s, good)


def _going_alone(s: Scene, offer: Offer) -> Reasons:
    yield Reason(
        "going alone",
        "Alone {0}, and the higher score is worth more than partner's help.",
        "That misses a lone hand: alone {0}, for the higher score.",
        Often(offer.move, "march", 0.08),
    )
    yield Reason(
        "going alone",
        "You need little help, so go alone for the chance of the higher score.",
        "That misses the chance of the higher score, when alone {0}.",
        Makes(offer.move, LIKELY),
    )


def _keeping_partner(s: Scene, good: Offer, bad: Offer) -> Reasons:
    yield Reason(
        "the score",
        "Do not go alone: {0}.",
        "There is nothing to gain by going alone: {0}.",
        MarchWins(good),
    )
    if bad.needs < s.table.hand_size:
        yield Reason(
            "keeping partner",
            "Keep partner: alone {0}, and {1}.",
            "Alone {0}, and {1} than with partner's help.",
            Often(bad.move, "march", most=_OFTEN),
            Riskier(bad.move, good.move),
        )
    yield Reason(
        "keeping partner",
        "Keep partner: alone {0}.",
        "Without partner's help {0}.",
        Riskier(bad.move, good.move),
    )
    yield Reason(
        "keeping partner",
        "Keep partner: with his help {0}.",
        "With partner's help {0}.",
        Oftener(good.move, bad.move, "march"),
    )


def _heights(s: Scene, good: Offer, bad: Offer) -> Reasons:
    assert good.table.bid
    assert bad.table.bid
    theme = "how high to bid"
    if good.table.bid.rank < bad.table.bid.rank:
        yield Reason(
            "the score",
            "{0}, so go no higher.",
            "There is no need: {0}.",
            WinsGame(good),
            Makes(good.move, _OFTEN),
        )
        riskier = Riskier(bad.move, good.move)
        yield Reason(
            theme,
            "Go no higher: {0}, and {1}.",
            "That is too high: {0}, and {1}.",
            ScoresNoMore(bad, good),
            riskier,
        )
        if bad.needs >= good.needs:
            too_high = "Go no higher: {bad} {0}, and {1}.", "That is too high: it {0}, and {1}."
            yield Reason(theme, *too_high, Needs(bad, good), Fails(bad.move, _OFTEN), riskier)
            yield Reason(
                theme,
                too_high[0],
                "That is too high: it {0}, and {1} than at {good}.",
                Needs(bad, good),
                riskier,
            )
        if not good.table.misere and bad.needs > good.needs and not PartnersBid().told(s):
            yield Reason(
                theme,
                "{0}, so leave him room, and do not go to {bad} yet.",
                "That takes up room, when after {good} {0}.",
                MayBid(good.move, partner=True),
            )
        yield Reason(theme, "At {bad} {0}.", "That way {0} than at {good}.", riskier)
        return
    yield Reason(
        theme,
        "{0}, and is worth the risk.",
        "That is too low: {0}, and {1}.",
        ScoresMore(good, bad),
        Makes(good.move, _OFTEN),
    )
    yield Reason(
        theme,
        "At {bad} {0}.",
        "That is too low: {0} than at {good}, where {1}.",
        Oftener(bad.move, good.move, "outbid"),
        Makes(good.move),
    )
    if good.table.bid.rank == bad.table.bid.rank:
        return
    yield Reason(
        theme,
        "{0}, and {bad} would leave {them} more room.",
        "That is too low: {0}, and {good} would leave {them} less room.",
        MayBid(bad.move, partner=False),
    )
