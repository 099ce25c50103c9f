"""The moves of one decision, as they stand to the recommended one."""

from collections import Counter
from collections.abc import Sequence

from bowers.bots.estimate import Estimate, as_good
from bowers.coach.ranking import Verdict
from bowers.coach.reasons import bidding, comparing, tendency
from bowers.coach.reasons.expectations import expectations
from bowers.coach.reasons.facts.calls import NoThreat
from bowers.coach.reasons.facts.cards import Equals
from bowers.coach.reasons.facts.odds import Cost, Fails, Overruled
from bowers.coach.reasons.foils import natural
from bowers.coach.reasons.reason import Fact, Reasons, Said, first_proved, say
from bowers.coach.reasons.scene import Scene
from bowers.core.moves import PASS, Move
from bowers.core.table import Kind
from bowers.core.view import View

SCORE = "the score"
CALLS = (Kind.BID, Kind.TRUMPS)
_CARDS = (Kind.PLAY, Kind.DISCARD, Kind.GIVE)


def plain(text: str) -> Said:
    return Said(text, "", text, ())


def at_the_score(said: Said, overruling: Said | None) -> Said:
    """Where the score overrules the points, that is always said."""
    if overruling is None or said.theme == SCORE:
        return said
    return overruling if said.theme == tendency.THEME else said.then(overruling)._replace(theme=SCORE)


class Decision:
    """`estimates` are in the coach's order, and `plan` is the first's move with those that go with it."""

    def __init__(self, view: View, estimates: Sequence[Estimate], plan: Sequence[Move] = ()) -> None:
        self.scene, self.view, self.best = Scene(view, estimates), view, estimates[0].move
        self.plan = tuple(plan) or estimates[0].plan or (self.best,)

    def equals(self, move: Move, other: Move) -> bool:
        """Whether two moves part with cards that are sure to do the same."""
        if self.view.kind not in _CARDS or move.words[1:] or other.words[1:]:
            return False
        return self.scene.count.touching(move.card, other.card)

    def rivals(self) -> list[Move]:
        """The moves that really differ from the recommended one, the most natural first."""
        moves = (move for move in self.scene.estimates if not self.is_planned(move))
        return natural(self.scene, [move for move in moves if not self.equal_in_plan(move)])

    def choice(self, move: Move) -> Sequence[Move]:
        """The move, with those that the bot would make along with it."""
        return self.scene.estimates[move].plan or (move,)

    def is_planned(self, move: Move) -> bool:
        whole = self.scene.estimates[move].plan
        return sorted(whole) == sorted(self.plan) if whole else move in self.plan

    def equal_in_plan(self, move: Move) -> tuple[Move, Move] | None:
        """Two equal cards, if the move's choice only puts the first in place of the second."""
        choice, plan = Counter(self.choice(move)), Counter(self.plan)
        new, old = list((choice - plan).elements()), list((plan - choice).elements())
        if len(new) != 1 or (self.scene.estimates[move].plan and len(old) != 1):
            return None
        return next(((new[0], each) for each in old if self.equals(each, new[0])), None)

    def praise(self, foil: Move) -> Said:
        return comparing.praise(self.scene, self.plan, self.choice(foil))

    def say_of(self, frame: str, move: Move, *facts: Fact, theme: str = "") -> Said | None:
        return say(self.scene, frame, *facts, theme=theme, bad=comparing.name(self.scene, move))

    def is_worse(self, move: Move) -> bool:
        return self.scene.verdicts[move] not in (Verdict.AS_GOOD, Verdict.UNTRIED)

    def only_by_custom(self, move: Move) -> bool:
        """Whether a convention puts a move behind, and the figures alone would not."""
        s = self.scene
        is_level = as_good(s.estimates[self.best], s.estimates[move], s.table.usual_points)
        return is_level and s.verdicts[move] is Verdict.UNCONVENTIONAL

    def overruled(self, moves: list[Move]) -> Move | None:
        return next((move for move in moves if self.scene.verdicts[move] is Verdict.OVERRULED), None)

    def for_the_game(self, move: Move) -> Said | None:
        frame, overruled = "{bad} {0}: that way {1}.", Overruled(move)
        because = self.say_of(frame, move, overruled, Cost(move, self.best), theme=SCORE)
        return because or self.say_of("{bad} {0}.", move, overruled, theme=SCORE)

    def departure(self) -> Said | None:
        s = self.scene
        if self.view.kind is Kind.BID and self.best != PASS:
            custom = (
                "It departs from custom, by which a bid that is expected to fail is only to save the game."
            )
            return say(s, custom, Fails(self.best, bidding.LIKELY), NoThreat())
        for usual in expectations(s):
            if self.best in usual.against:
                does = "better" if all(map(self.is_worse, usual.moves)) else "as well"
                return say(s, f"{usual.custom}, but here this does {does}.", *usual.facts)
        return None

    def alike(self, move: Move, equal: Move) -> Said:
        s, custom = self.scene, ""
        if self.view.kind is Kind.PLAY and s.friends and not s.table.misere:
            lower = min(move, equal, key=lambda each: s.count.height[each.card])
            if (lower == self.best) == bool(s.table.trick):
                custom = f"; the custom is to {'play the lower' if s.table.trick else 'lead the higher'}"
        said = say(s, f"{{0}}, with no card out between them{custom}.", Equals(move.card, equal.card))
        assert said
        return said

    def first_fault(self, faults: Reasons, move: Move) -> Said | None:
        return first_proved(self.scene, faults, {"bad": comparing.name(self.scene, move)}, praise=False)

    def tempts(self, move: Move) -> bool:
        """Whether a move comes more naturally than the recommended one."""
        return natural(self.scene, [self.best, move])[0] == move
