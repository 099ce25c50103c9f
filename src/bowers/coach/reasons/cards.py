"""The reasons in a card game."""

from bowers.coach.ranking import Verdict
from bowers.coach.reasons import comparing, recommending, tendency
from bowers.coach.reasons.decision import CALLS, SCORE, Decision, at_the_score, plain
from bowers.coach.reasons.expectations import breach, expectations, misleading
from bowers.coach.reasons.facts.odds import AsGood, Cost, Overruled
from bowers.coach.reasons.facts.preparing import Marks
from bowers.coach.reasons.reason import Said, Why, say
from bowers.core.moves import PASS, Move
from bowers.core.table import Kind


class CardReasons(Decision):
    def why(self, move: Move) -> Why:
        return self.said(move).why

    def said(self, move: Move) -> Said:
        """Why the move is recommended or is not, with the facts that it is built from."""
        s = self.scene
        if len(s.estimates) == 1:
            return plain("It is the only move.")
        if not s.table.hands_seen:
            return plain("You have not seen your cards, so any suit is as good as another.")
        if marks := say(s, "{0}, whatever you say now.", Marks()):
            return marks
        return recommending.reason(self) if move == self.best else self._against(move)

    def main_point(self, wrong: Move) -> Why:
        """Why the recommended move is better than this one."""
        said = self.praise(wrong)
        if self.view.kind in CALLS and PASS not in (self.best, wrong):
            said = recommending.why_call(self).then(said)._replace(theme=said.theme)
        return at_the_score(said, self.for_the_game(wrong)).then(self.departure()).why

    def _against(self, move: Move) -> Said:
        s, verdict = self.scene, self.scene.verdicts[move]
        if self.is_planned(move):
            return plain("It is part of the same choice.")
        if equal := self.equal_in_plan(move):
            return self.alike(*equal)
        if verdict is Verdict.UNTRIED:
            return plain("The coach has not tried it.")
        if close := say(s, "{0}.", AsGood(move)):
            usual = next((e for e in expectations(s) if move in e.against and self.best in e.moves), None)
            return close.then(usual and say(s, f"But {usual.custom}.", *usual.facts))
        if broken := self.first_fault((breach if self.only_by_custom(move) else misleading)(s, move), move):
            return broken
        said, score = (
            comparing.fault(s, self.plan, self.choice(move)),
            say(s, "It {0}.", Overruled(move), theme=SCORE),
        )
        if said.theme != tendency.THEME and self.view.kind is Kind.PLAY and verdict is Verdict.WORSE:
            return said.then(say(s, "That way {0}.", Cost(move, self.best)))
        if score and said.theme != SCORE and (self.view.kind in CALLS or said.theme == tendency.THEME):
            # A call that scores more is not to be called too weak or too high.
            return (
                say(s, "It {0}: that way {1}.", Overruled(move), Cost(move, self.best), theme=SCORE) or score
            )
        return at_the_score(said, score)
