"""The reasons in a card game: which moves to compare, and what else must be said."""

from collections.abc import Iterator, Sequence

from bowers.bots.estimate import Breach, Estimate, as_good
from bowers.coach.ranking import Verdict
from bowers.coach.reasons import bidding, comparing, tendency
from bowers.coach.reasons.expectations import THEME, breach, expectations, misleading
from bowers.coach.reasons.facts.calls import NoThreat, Threat
from bowers.coach.reasons.facts.cards import Equals
from bowers.coach.reasons.facts.odds import AsGood, Cost, Fails, Overruled
from bowers.coach.reasons.facts.preparing import Marks
from bowers.coach.reasons.facts.trick import CannotBeat, Settled, Signals, TrickWon
from bowers.coach.reasons.foils import natural
from bowers.coach.reasons.offers import offer_of
from bowers.coach.reasons.reason import Fact, Reasons, Said, Why, first_proved, say
from bowers.coach.reasons.scene import Scene
from bowers.core.moves import PASS, Move
from bowers.core.table import Kind
from bowers.core.view import View

SCORE = "the score"
_CALLS = (Kind.BID, Kind.TRUMPS)
_CARDS = (Kind.PLAY, Kind.DISCARD, Kind.GIVE)
_LEANS = 0.003
"""Of a usual deal's points."""
_COULD_DO_MORE = 0.9
"""With such a chance of making his call, a player wonders about a bigger one."""


def _plain(text: str) -> Said:
    return Said(text, "", text, ())


class CardReasons:
    """`estimates` are in the coach's order, and `plan` is the first's move with those that go with it."""

    def __init__(self, view: View, estimates: Sequence[Estimate], plan: Sequence[Move] = ()) -> None:
        self.scene, self.view, self.best = Scene(view, estimates), view, estimates[0].move
        self.plan = tuple(plan) or (self.best,)

    def why(self, move: Move) -> Why:
        return self.said(move).why

    def said(self, move: Move) -> Said:
        """Why the move is recommended or is not, with the facts that it is built from."""
        s = self.scene
        if len(s.estimates) == 1:
            return _plain("It is the only move.")
        if not s.table.hands_seen:
            return _plain("You have not seen your cards, so any suit is as good as another.")
        if marks := say(s, "{0}, whatever you say now.", Marks()):
            return marks
        return self._for_the_best() if move == self.best else self._against(move)

    def main_point(self, wrong: Move) -> Why:
        """Why the recommended move is better than this one."""
        said = comparing.praise(self.scene, self.plan, [wrong])
        if self.view.kind in _CALLS and PASS not in (self.best, wrong):
            said = self._why_call().then(said)._replace(theme=said.theme)
        return _at_the_score(said, self._for_the_game(wrong)).then(self._departure()).why

    def equals(self, move: Move, other: Move) -> bool:
        """Whether two moves part with cards that are sure to do the same."""
        if self.view.kind not in _CARDS or move.words[1:] or other.words[1:]:
            return False
        return self.scene.count.touching(move.card, other.card)

    def rivals(self) -> list[Move]:
        """The moves that really differ from the recommended one, the most natural first."""
        moves = [move for move in self.scene.estimates if move not in self.plan]
        return natural(
            self.scene, [move for move in moves if not any(self.equals(m, move) for m in self.plan)]
        )

    def _say(self, frame: str, move: Move, *facts: Fact, theme: str = "") -> Said | None:
        return say(self.scene, frame, *facts, theme=theme, bad=comparing.name(self.scene, move))

    def _is_worse(self, move: Move) -> bool:
        return self.scene.verdicts[move] not in (Verdict.AS_GOOD, Verdict.UNTRIED)

    def _only_by_custom(self, move: Move) -> bool:
        """Whether a convention puts a move behind, and the figures alone would not."""
        s = self.scene
        is_level = as_good(s.estimates[self.best], s.estimates[move], s.table.usual_points)
        return is_level and s.verdicts[move] is Verdict.UNCONVENTIONAL

    # The recommended move.

    def _for_the_best(self) -> Said:
        s, rivals = self.scene, self.rivals()
        if self.view.kind is Kind.EXCHANGE:
            return comparing.praise(s, self.plan, rivals[:1] or self.plan)
        if not rivals:
            equal = next((move for move in s.estimates if self.equals(self.best, move)), None)
            return self._alike(self.best, equal) if equal else _plain("There is nothing else to choose.")
        if self.view.kind in _CALLS:
            return self._for_a_pass(rivals) if self.best == PASS else self._for_a_call(rivals)
        worse = [move for move in rivals if self._is_worse(move) and not self._only_by_custom(move)]
        if not worse:
            return self._among_equals(self.foil(rivals))
        foil = self.foil(worse)
        said = comparing.praise(s, self.plan, [foil])
        if score := self._for_the_game(self._overruled([foil, *worse]) or foil):
            return _at_the_score(said, score)
        return said.then(next(filter(None, self._remarks(said, foil, rivals, worse)), None))

    def _same_idea(self, move: Move) -> bool:
        """Whether a card only does with another what the recommended one does."""
        s = self.scene
        if self.view.kind is not Kind.PLAY or s.table.misere:
            return False
        if not s.table.trick:
            return s.count.same_suit(self.best.card, move.card)
        mine, other = (s.count.ranking.beats(each.card, s.table.winning[1]) for each in (self.best, move))
        return mine == other

    def foil(self, rivals: list[Move]) -> Move:
        """A custom is asked first, then whether to win or which suit to lead, and then with which card."""
        broken = [
            move for each in expectations(self.scene) if self.best in each.moves for move in each.against
        ]
        return min(rivals, key=lambda move: (move not in broken, self._same_idea(move)))

    def _remarks(
        self, said: Said, foil: Move, rivals: list[Move], worse: list[Move]
    ) -> Iterator[Said | None]:
        """What is most worth a second sentence."""
        s = self.scene
        yield self._departure()
        yield say(s, "As your first discard, it {0}.", Signals(self.best))
        if self.view.kind is not Kind.PLAY:
            return
        yield self._say("{bad} is {0}.", self.foil(rivals), AsGood(self.foil(rivals)))
        nearest = next(filter(self._same_idea, worse), foil)
        if nearest != foil and self._tempts(nearest):
            which = comparing.praise(s, self.plan, [nearest])
            yield which if which.theme != tendency.THEME and which.facts != said.facts else None
        if said.theme != tendency.THEME:
            yield self._say("With {bad} {0}.", foil, Cost(foil, self.best))

    def _tempts(self, move: Move) -> bool:
        """Whether a move comes more naturally than the recommended one."""
        return natural(self.scene, [self.best, move])[0] == move

    def _among_equals(self, foil: Move) -> Said:
        """A rule of thumb is given only if it can cost nothing, or the sampled deals lean its way."""
        s = self.scene
        if settled := say(s, "{0}, so any card will do.", Settled()):
            return settled
        said, mine, other = comparing.praise(s, self.plan, [foil]), s.estimates[self.best], s.estimates[foil]
        leans = mine.value - other.value > max(other.loss_error, _LEANS * s.table.usual_points)
        plays_low = self.view.kind is Kind.PLAY and s.table.trick and s.count.lower(self.best.card, foil.card)
        is_usual = (
            said.theme == THEME or self.view.kind is not Kind.PLAY or (plays_low and self._same_idea(foil))
        )
        if said.theme != tendency.THEME and (leans or is_usual or said.theme == "partner's trick"):
            little = self._say("It makes little difference here, though.", foil, AsGood(foil))
            return said.then(self._departure() or little)
        level = self._say("There is little to choose: {bad} is {0}.", foil, AsGood(foil))
        if level and self.view.kind is Kind.PLAY and s.table.trick and not s.table.misere:
            state = say(s, "{0}.", TrickWon()) or say(s, "{0}.", CannotBeat())
            level = state.then(level) if state else level
        return (level or _plain("It is the usual move here.")).then(self._departure())

    def _for_a_pass(self, rivals: list[Move]) -> Said:
        foil = rivals[0]
        if self._only_by_custom(foil):
            custom = self._say("You might think of {bad}, but it is ruled out.", foil, theme=THEME)
            assert custom
            return custom.then(self._first(breach(self.scene, foil), foil))
        said = comparing.praise(self.scene, self.plan, [foil])
        if said.theme == tendency.THEME and not self._is_worse(foil):
            return self._among_equals(foil)
        return _at_the_score(said, self._for_the_game(self._overruled(rivals) or foil)).then(
            self._close(foil)
        )

    def _for_a_call(self, rivals: list[Move]) -> Said:
        """First why to call at all, and then why this call."""
        said = self._why_call()
        if any(isinstance(fact, Threat) for fact in said.facts) and said.theme == "sacrifice":
            return said
        if said.theme != "showing the joker" and (departure := self._departure()):
            return said.then(departure)
        if PASS in rivals and (remark := self._close(PASS)):
            return said.then(remark)
        if PASS in rivals and (score := self._for_the_game(PASS)):
            return _at_the_score(said, score)
        if not (other := self._other_call([move for move in rivals if move != PASS])):
            return said
        which = _at_the_score(comparing.praise(self.scene, self.plan, [other]), self._for_the_game(other))
        if which.theme == tendency.THEME:
            return said
        return said.then(which)._replace(
            theme=which.theme if which.theme in ("going alone", SCORE) else said.theme
        )

    def _close(self, foil: Move) -> Said | None:
        return self._say("It is close, though: {bad} is {0}.", foil, AsGood(foil))

    def _why_call(self) -> Said:
        s = self.scene
        names = {"good": comparing.name(s, self.best)}
        said = first_proved(s, bidding.calling(s, offer_of(s, self.best)), names, praise=True)
        return said or comparing.praise(s, self.plan, self.rivals()[:1])

    def _other_call(self, calls: list[Move]) -> Move | None:
        """What a player who has made up his mind to call would think of instead, if it is worse."""
        s, best = self.scene, offer_of(self.scene, self.best)
        same_suit = [move for move in calls if offer_of(s, move).trump == best.trump]
        if overruled := self._overruled(calls):
            return overruled
        if best.table.alone and same_suit:
            other = same_suit[0]
        elif calls and self._tempts(calls[0]):
            other = calls[0]
        elif same_suit and (s.success(self.best) or 0) >= _COULD_DO_MORE:
            other = same_suit[0]
        else:
            return None
        is_needless = s.estimates[other].breach is Breach.NEEDLESS_LONER
        return other if is_needless or (self._is_worse(other) and not self._only_by_custom(other)) else None

    def _overruled(self, moves: list[Move]) -> Move | None:
        return next((move for move in moves if self.scene.verdicts[move] is Verdict.OVERRULED), None)

    def _for_the_game(self, move: Move) -> Said | None:
        return self._say("{bad} {0}.", move, Overruled(move), theme=SCORE)

    def _departure(self) -> Said | None:
        s = self.scene
        if self.view.kind is Kind.BID and self.best != PASS:
            custom = (
                "It departs from custom, by which a bid that is expected to fail is only to save the game."
            )
            return say(s, custom, Fails(self.best, bidding.LIKELY), NoThreat())
        for usual in expectations(s):
            if self.best in usual.against:
                does = "better" if all(map(self._is_worse, usual.moves)) else "as well"
                return say(s, f"{usual.custom}, but here this does {does}.", *usual.facts)
        return None

    def _alike(self, move: Move, equal: Move) -> Said:
        s, custom = self.scene, ""
        if self.view.kind is Kind.PLAY and s.friends and not s.table.misere:
            lower = min(move, equal, key=lambda each: s.count.height[each.card])
            if (lower == self.best) == bool(s.table.trick):
                custom = f"; the custom is to {'play the lower' if s.table.trick else 'lead the higher'}"
        said = say(s, f"{{0}}, with no card out between them{custom}.", Equals(move.card, equal.card))
        assert said
        return said

    # The other moves.

    def _first(self, faults: Reasons, move: Move) -> Said | None:
        return first_proved(self.scene, faults, {"bad": comparing.name(self.scene, move)}, praise=False)

    def _against(self, move: Move) -> Said:
        s, verdict = self.scene, self.scene.verdicts[move]
        if move in self.plan:
            return _plain("It is part of the same choice.")
        if self.equals(self.best, move):
            return self._alike(move, self.best)
        if verdict is Verdict.UNTRIED:
            return _plain("The coach has not tried it.")
        if close := say(s, "{0}.", AsGood(move)):
            usual = next((e for e in expectations(s) if move in e.against and self.best in e.moves), None)
            return close.then(usual and say(s, f"But {usual.custom}.", *usual.facts))
        if broken := self._first((breach if self._only_by_custom(move) else misleading)(s, move), move):
            return broken
        said = comparing.fault(s, self.plan, [move])
        if said.theme != tendency.THEME and self.view.kind is Kind.PLAY and verdict is Verdict.WORSE:
            return said.then(say(s, "That way {0}.", Cost(move, self.best)))
        return _at_the_score(said, say(s, "It {0}.", Overruled(move), theme=SCORE))


def _at_the_score(said: Said, overruling: Said | None) -> Said:
    """Where the score overrules the points, that is always said."""
    if overruling is None or said.theme == SCORE:
        return said
    return overruling if said.theme == tendency.THEME else said.then(overruling)._replace(theme=SCORE)
