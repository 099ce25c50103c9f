"""The reasons in a card game: which moves to compare, and what else must be said."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bowers.bots.estimate import Breach, Estimate, as_good
from bowers.coach.ranking import Verdict
from bowers.coach.reasons import bidding, comparing, tendency
from bowers.coach.reasons.expectations import THEME, breach, expectations, misleading
from bowers.coach.reasons.facts.calls import NoThreat, Threat
from bowers.coach.reasons.facts.cards import Equals
from bowers.coach.reasons.facts.odds import AsGood, Cost, Fails, Overruled
from bowers.coach.reasons.facts.preparing import Marks
from bowers.coach.reasons.facts.trick import CannotBeat, Settled, Signals, TrickWon, Winning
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
        self.plan = tuple(plan) or estimates[0].plan or (self.best,)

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
        said = self._praise(wrong)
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
        moves = (move for move in self.scene.estimates if not self._is_planned(move))
        return natural(self.scene, [move for move in moves if not self._equal_in_plan(move)])

    def _choice(self, move: Move) -> Sequence[Move]:
        """The move, with those that the bot would make along with it."""
        return self.scene.estimates[move].plan or (move,)

    def _is_planned(self, move: Move) -> bool:
        whole = self.scene.estimates[move].plan
        return sorted(whole) == sorted(self.plan) if whole else move in self.plan

    def _equal_in_plan(self, move: Move) -> tuple[Move, Move] | None:
        """Two equal cards, if the move's choice only puts the first in place of the second."""
        choice, plan = Counter(self._choice(move)), Counter(self.plan)
        new, old = list((choice - plan).elements()), list((plan - choice).elements())
        if len(new) != 1 or (self.scene.estimates[move].plan and len(old) != 1):
            return None
        return next(((new[0], each) for each in old if self.equals(each, new[0])), None)

    def _praise(self, foil: Move) -> Said:
        return comparing.praise(self.scene, self.plan, self._choice(foil))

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
            return self._praise(rivals[0] if rivals else self.best)
        if not rivals:
            equal = next((move for move in s.estimates if self.equals(self.best, move)), None)
            return self._alike(self.best, equal) if equal else _plain("There is nothing else to choose.")
        if self.view.kind in _CALLS:
            return self._for_a_pass(rivals) if self.best == PASS else self._for_a_call(rivals)
        worse = [move for move in rivals if self._is_worse(move) and not self._only_by_custom(move)]
        if not worse:
            return self._among_equals(self.foil(rivals))
        foil = self.foil(worse)
        if spare := self._any_loser(self.foil(rivals), foil):
            return spare.then(self._signal())
        said = self._praise(foil)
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
        yield self._signal()
        if self.view.kind is not Kind.PLAY:
            return
        yield self._say("{bad} is {0}.", self.foil(rivals), AsGood(self.foil(rivals)))
        nearest = next(filter(self._same_idea, worse), foil)
        if nearest != foil and self._tempts(nearest):
            which = self._praise(nearest)
            repeats = any(fact.told(s).lower() in said.text.lower() for fact in which.facts)
            yield None if which.theme == tendency.THEME or repeats else which
        if said.theme != tendency.THEME:
            yield self._say("With {bad} {0}.", foil, Cost(foil, self.best))

    def _signal(self) -> Said | None:
        return say(self.scene, "As your first discard, it {0}.", Signals(self.best))

    def _any_loser(self, nearest: Move, worse: Move) -> Said | None:
        """Where the only worse cards are ones that nobody would think of throwing."""
        s = self.scene
        if (
            self.view.kind is not Kind.PLAY
            or not s.table.trick
            or s.table.misere
            or not self._same_idea(worse)
        ):
            return None
        if s.count.ranking.beats(self.best.card, s.table.winning[1]) or s.count.lower(
            self.best.card, worse.card
        ):
            return None
        if not s.count.master(worse.card) and not s.count.is_trump(worse.card):
            return None
        frame = "{0}, so throw a loser: {bad} is {1}."
        said = (
            self._say(frame, nearest, state, AsGood(nearest), theme="what to keep")
            for state in (TrickWon(), CannotBeat(), Winning())
        )
        return next(filter(None, said), None)

    def _tempts(self, move: Move) -> bool:
        """Whether a move comes more naturally than the recommended one."""
        return natural(self.scene, [self.best, move])[0] == move

    def _among_equals(self, foil: Move) -> Said:
        """A rule of thumb is given only if it can cost nothing, or the sampled deals lean its way."""
        s = self.scene
        if settled := say(s, "{0}, so any card will do.", Settled()):
            return settled
        said, mine, other = self._praise(foil), s.estimates[self.best], s.estimates[foil]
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
        s, foil = self.scene, rivals[0]
        if short := first_proved(s, bidding.without_a_suit(s, offer_of(s, foil)), {}, praise=True):
            return _at_the_score(short, self._for_the_game(self._overruled(rivals) or foil))
        if self._only_by_custom(foil):
            custom = self._say("You might think of {bad}, but it is ruled out.", foil, theme=THEME)
            assert custom
            return custom.then(self._first(breach(self.scene, foil), foil))
        said = self._praise(foil)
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
        which = self._praise(other)
        if which.theme != SCORE:
            which = self._for_the_game(other) or which
        if which.theme == tendency.THEME or (which.facts[0] in said.facts and which.theme == SCORE):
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
        frame, overruled = "{bad} {0}: that way {1}.", Overruled(move)
        because = self._say(frame, move, overruled, Cost(move, self.best), theme=SCORE)
        return because or self._say("{bad} {0}.", move, overruled, theme=SCORE)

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
        if self._is_planned(move):
            return _plain("It is part of the same choice.")
        if equal := self._equal_in_plan(move):
            return self._alike(*equal)
        if verdict is Verdict.UNTRIED:
            return _plain("The coach has not tried it.")
        if close := say(s, "{0}.", AsGood(move)):
            usual = next((e for e in expectations(s) if move in e.against and self.best in e.moves), None)
            return close.then(usual and say(s, f"But {usual.custom}.", *usual.facts))
        if broken := self._first((breach if self._only_by_custom(move) else misleading)(s, move), move):
            return broken
        said, score = (
            comparing.fault(s, self.plan, self._choice(move)),
            say(s, "It {0}.", Overruled(move), theme=SCORE),
        )
        if said.theme != tendency.THEME and self.view.kind is Kind.PLAY and verdict is Verdict.WORSE:
            return said.then(say(s, "That way {0}.", Cost(move, self.best)))
        if score and said.theme != SCORE and (self.view.kind in _CALLS or said.theme == tendency.THEME):
            # A call that scores more is not to be called too weak or too high.
            return (
                say(s, "It {0}: that way {1}.", Overruled(move), Cost(move, self.best), theme=SCORE) or score
            )
        return _at_the_score(said, score)


def _at_the_score(said: Said, overruling: Said | None) -> Said:
    """Where the score overrules the points, that is always said."""
    if overruling is None or said.theme == SCORE:
        return said
    return overruling if said.theme == tendency.THEME else said.then(overruling)._replace(theme=SCORE)
