"""The reason for the recommended move: its foil, and what is worth a second sentence."""

from collections.abc import Iterator

from bowers.bots.estimate import Breach
from bowers.coach.reasons import bidding, comparing, tendency
from bowers.coach.reasons.decision import CALLS, SCORE, Decision, at_the_score, plain
from bowers.coach.reasons.expectations import THEME, breach, expectations
from bowers.coach.reasons.facts.calls import Threat
from bowers.coach.reasons.facts.cards import Outranked
from bowers.coach.reasons.facts.odds import AsGood, Cost
from bowers.coach.reasons.facts.trick import CannotBeat, Settled, Signals, TrickWon, Winning
from bowers.coach.reasons.offers import offer_of
from bowers.coach.reasons.reason import Said, first_proved, say
from bowers.core.moves import PASS, Move
from bowers.core.table import Kind

_LEANS = 0.003
"""Of a usual deal's points."""
_BY_RANK_ALONE = ("what to keep", "the better chance")
_COULD_DO_MORE = 0.9
"""With such a chance of making his call, a player wonders about a bigger one."""


def reason(d: Decision) -> Said:
    s, rivals = d.scene, d.rivals()
    if d.view.kind is Kind.EXCHANGE:
        return d.praise(rivals[0] if rivals else d.best)
    if not rivals:
        equal = next((move for move in s.estimates if d.equals(d.best, move)), None)
        return d.alike(d.best, equal) if equal else plain("There is nothing else to choose.")
    if d.view.kind in CALLS:
        return _for_a_pass(d, rivals) if d.best == PASS else _for_a_call(d, rivals)
    worse = [move for move in rivals if d.is_worse(move) and not d.only_by_custom(move)]
    if not worse:
        return _among_equals(d, _foil(d, rivals))
    foil = _foil(d, worse)
    if spare := _any_loser(d, _foil(d, rivals), foil):
        return spare.then(_signal(d))
    said = d.praise(foil)
    if score := d.for_the_game(d.overruled([foil, *worse]) or foil):
        return at_the_score(said, score)
    return said.then(next(filter(None, _remarks(d, said, foil, rivals, worse)), None))


def _same_idea(d: Decision, move: Move) -> bool:
    """Whether a card only does with another what the recommended one does."""
    s = d.scene
    if d.view.kind is not Kind.PLAY or s.table.misere:
        return False
    if not s.table.trick:
        return s.count.same_suit(d.best.card, move.card)
    mine, other = (s.count.ranking.beats(each.card, s.table.winning[1]) for each in (d.best, move))
    return mine == other


def _foil(d: Decision, rivals: list[Move]) -> Move:
    """A custom is asked first, then whether to win or which suit to lead, and then with which card."""
    broken = [move for each in expectations(d.scene) if d.best in each.moves for move in each.against]
    return min(rivals, key=lambda move: (move not in broken, _same_idea(d, move)))


def _remarks(
    d: Decision, said: Said, foil: Move, rivals: list[Move], worse: list[Move]
) -> Iterator[Said | None]:
    """What is most worth a second sentence."""
    yield d.departure()
    yield _signal(d)
    if d.view.kind is not Kind.PLAY:
        return
    yield d.say_of("{bad} is {0}.", _foil(d, rivals), AsGood(_foil(d, rivals)))
    nearest = next((move for move in worse if _same_idea(d, move)), foil)
    if nearest != foil and d.tempts(nearest):
        which = d.praise(nearest)
        yield None if which.theme == tendency.THEME or _repeats(d, which, said) else which
    if said.theme != tendency.THEME:
        yield d.say_of("With {bad} {0}.", foil, Cost(foil, d.best))


def _repeats(d: Decision, more: Said, said: Said) -> bool:
    """Whether a second sentence rests on a fact that the first has given."""
    return any(fact.told(d.scene).lower() in said.text.lower() for fact in more.facts[:1])


def _signal(d: Decision) -> Said | None:
    return say(d.scene, "As your first discard, it {0}.", Signals(d.best))


def _any_loser(d: Decision, nearest: Move, worse: Move) -> Said | None:
    """Where the only worse cards are ones that nobody would think of throwing."""
    if not _is_following(d) or not _same_idea(d, worse):
        return None
    c, mine = d.scene.count, d.best.card
    is_precious = c.master(worse.card) or c.is_trump(worse.card)
    if c.ranking.beats(mine, c.table.winning[1]) or c.lower(mine, worse.card) or not is_precious:
        return None
    frame, facts = "{0}, so throw a loser: {bad} is {1}.", (AsGood(nearest), Outranked(mine))
    states = (TrickWon(), CannotBeat(), Winning())
    return next(
        filter(None, (d.say_of(frame, nearest, each, *facts, theme="what to keep") for each in states)), None
    )


def _is_following(d: Decision) -> bool:
    return d.view.kind is Kind.PLAY and bool(d.scene.table.trick) and not d.scene.table.misere


def _among_equals(d: Decision, foil: Move) -> Said:
    """A rule of thumb is given only if it can cost nothing, or the sampled deals lean its way."""
    s = d.scene
    if settled := say(s, "{0}, so any card will do.", Settled()):
        return settled
    said, mine, other = d.praise(foil), s.estimates[d.best], s.estimates[foil]
    margin = max(other.loss_error, _LEANS * s.table.usual_points)
    leans = mine.value - other.value > margin and said.theme not in _BY_RANK_ALONE
    plays_low = _is_following(d) and s.count.lower(d.best.card, foil.card)
    is_usual = said.theme == THEME or d.view.kind is not Kind.PLAY or (plays_low and _same_idea(d, foil))
    if said.theme != tendency.THEME and (leans or is_usual or said.theme == "partner's trick"):
        little = d.say_of("It makes little difference here, though.", foil, AsGood(foil))
        return said.then(d.departure() or little)
    level = d.say_of("There is little to choose: {bad} is {0}.", foil, AsGood(foil))
    if level and _is_following(d):
        state = say(s, "{0}.", TrickWon()) or say(s, "{0}.", CannotBeat())
        level = state.then(level) if state else level
    return (level or plain("It is the usual move here.")).then(d.departure())


def _for_a_pass(d: Decision, rivals: list[Move]) -> Said:
    s, foil = d.scene, rivals[0]
    if short := first_proved(s, bidding.without_a_suit(s, offer_of(s, foil)), {}, praise=True):
        return at_the_score(short, d.for_the_game(d.overruled(rivals) or foil))
    if d.only_by_custom(foil):
        custom = d.say_of("You might think of {bad}, but it is ruled out.", foil, theme=THEME)
        assert custom
        return custom.then(d.first_fault(breach(d.scene, foil), foil))
    said = d.praise(foil)
    if said.theme == tendency.THEME and not d.is_worse(foil):
        return _among_equals(d, foil)
    return at_the_score(said, d.for_the_game(d.overruled(rivals) or foil)).then(_close(d, foil))


def _for_a_call(d: Decision, rivals: list[Move]) -> Said:
    """First why to call at all, and then why this call."""
    said = why_call(d)
    if any(isinstance(fact, Threat) for fact in said.facts) and said.theme == "sacrifice":
        return said
    if said.theme != "showing the joker" and (departure := d.departure()):
        return said.then(departure)
    if PASS in rivals and (remark := _close(d, PASS)):
        return said.then(remark)
    if PASS in rivals and (score := d.for_the_game(PASS)):
        return at_the_score(said, score)
    if not (other := _other_call(d, [move for move in rivals if move != PASS])):
        return said
    which = d.praise(other)
    if which.theme != SCORE:
        which = d.for_the_game(other) or which
    if which.theme == tendency.THEME or _repeats(d, which, said):
        return said
    return said.then(which)._replace(
        theme=which.theme if which.theme in ("going alone", SCORE) else said.theme
    )


def _close(d: Decision, foil: Move) -> Said | None:
    return d.say_of("It is close, though: {bad} is {0}.", foil, AsGood(foil))


def why_call(d: Decision) -> Said:
    s = d.scene
    names = {"good": comparing.name(s, d.best)}
    said = first_proved(s, bidding.calling(s, offer_of(s, d.best)), names, praise=True)
    return said or comparing.praise(s, d.plan, d.rivals()[:1])


def _other_call(d: Decision, calls: list[Move]) -> Move | None:
    """What a player who has made up his mind to call would think of instead, if it is worse."""
    s, best = d.scene, offer_of(d.scene, d.best)
    same_suit = [move for move in calls if offer_of(s, move).trump == best.trump]
    if overruled := d.overruled(calls):
        return overruled
    if best.table.alone and same_suit:
        other = same_suit[0]
    elif calls and d.tempts(calls[0]):
        other = calls[0]
    elif same_suit and (s.success(d.best) or 0) >= _COULD_DO_MORE:
        other = same_suit[0]
    else:
        return None
    is_needless = s.estimates[other].breach is Breach.NEEDLESS_LONER
    return other if is_needless or (d.is_worse(other) and not d.only_by_custom(other)) else None
