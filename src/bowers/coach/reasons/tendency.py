"""What tends to happen after one move and not another, for when no rule of thumb explains it."""

from bowers.coach.reasons.facts.odds import Cost
from bowers.coach.reasons.reason import Reason, Reasons
from bowers.core.moves import Move

THEME = "judgement"


def reasons(good: Move, bad: Move) -> Reasons:
    yield Reason(
        THEME,
        "No rule of thumb settles it, but with {bad} {0}.",
        "No rule of thumb settles it, but that way {0}.",
        Cost(bad, good, vaguely=True),
    )
    unsettled = "No rule of thumb settles it, but the sampled deals favour {good} over {bad}."
    yield Reason(THEME, unsettled, unsettled)
