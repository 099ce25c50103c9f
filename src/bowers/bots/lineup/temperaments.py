"""A temperament in a kernel. It is the fast copy of `instinct.leaning`."""

from math import log

from bowers.bots.instinct import compiled, network  # noqa: F401  (importing `compiled` admits the network)
from bowers.bots.instinct.evaluation import _FAIR_CHANCE
from bowers.bots.instinct.leaning import _AT_A_TURN_UP, _AT_AN_AUCTION, _FOR_A_TRICK
from bowers.bots.instinct.network import ADVANTAGE, MADE, ONE, Description, Net
from bowers.kernel import steps
from bowers.kernel.jit.decorators import subroutine
from bowers.kernel.rules import MOST_TRICKS, Rules
from bowers.kernel.state import Deal

_FAIR_LOGIT = ONE * log(_FAIR_CHANCE / (1 - _FAIR_CHANCE))


@subroutine
def lean(rules: Rules, deal: Deal, net: Net, work: Description, leaning: int) -> None:
    """Shift the preferences for the calls in `work`, which have been evaluated and penalised."""
    at_auction, least = deal.step == steps.BID, MOST_TRICKS
    cautious, bold = _AT_AN_AUCTION if at_auction else _AT_A_TURN_UP
    size = ONE * leaning * (bold if leaning > 0 else cautious)
    for part in range(2, work.parts + 1):
        if work.moves[part] > steps.PASS and not rules.calls[work.moves[part]].misere:
            least = min(least, rules.calls[work.moves[part]].tricks)
    for part in range(2, work.parts + 1):
        if work.moves[part] > steps.PASS:
            call = rules.calls[work.moves[part]]
            jump = max(call.tricks - least, 0) if at_auction and not call.alone else 0
            conventional = work.preferences[part] >= network.output(net, work, part, ADVANTAGE)
            if leaning < 0 or (conventional and network.output(net, work, part, MADE) >= _FAIR_LOGIT):
                work.preferences[part] += int(size * (1 + call.alone + _FOR_A_TRICK * jump))
