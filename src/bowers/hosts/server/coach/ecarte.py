"""The écarté adviser's verdict. The coach's worker reckons it, so that it never holds up a table."""

from typing import cast

from fastapi import APIRouter

from bowers.app.protocol.coach import Verdict
from bowers.hosts.server.coach.routes import Asked

router = APIRouter(prefix="/api")


@router.get("/ecarte/advice")
async def ecarte_advice(
    coach: Asked,
    hand: str,
    turn_up: str,
    dealer: bool = False,
    score: str | None = None,
    ace_high: bool = False,
) -> Verdict:
    return await coach.adviser.run(_verdict, hand, turn_up, dealer, score, ace_high)


def _verdict(hand: str, turn_up: str, dealer: bool, score: str | None, ace_high: bool) -> Verdict:
    # Imported here, so that only the worker loads numba for it.
    from bowers.bots.ecarte.strategy import load
    from bowers.study.ecarte.holding import read_holding
    from bowers.study.ecarte.verdict import read_score, verdict

    return cast(Verdict, verdict(load(), read_holding(hand, turn_up, ace_high), dealer, read_score(score)))
