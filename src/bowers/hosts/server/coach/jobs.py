"""The advice that a worker works out. The jobs take and give only what can be pickled."""

from typing import Any, cast

from bowers import View
from bowers.app.protocol.coach import Advice, Counsel, Verdict
from bowers.bots.expert import preparer_for
from bowers.coach import advice
from bowers.coach.position import position
from bowers.kernel.jit.store import is_stored

Json = dict[str, Any]


def hint(view: View, by_expert: bool) -> Counsel:
    found = advice.advise(view) if by_expert else advice.at_a_glance(view)
    shown = [cast(Advice, each.to_json()) for each in found]
    return {"advice": shown, "coach": "expert" if by_expert else "instinct", "note": ""}


def hint_from_what_is_stored(view: View) -> Counsel:
    return hint(view, is_stored(preparer_for(view)))


def asked_about(question: Json) -> View:
    return position(**question)


def ecarte_verdict(hand: str, turn_up: str, dealer: bool, score: str | None, ace_high: bool) -> Verdict:
    # Imported here, so that only the worker loads numba for it.
    from bowers.bots.ecarte.strategy import load
    from bowers.study.ecarte.holding import read_holding
    from bowers.study.ecarte.verdict import read_score, verdict

    return cast(Verdict, verdict(load(), read_holding(hand, turn_up, ace_high), dealer, read_score(score)))
