"""The routes of challenges and the deal of the day."""

from fastapi import APIRouter, Request

from bowers.app.club.tools import rules_of
from bowers.app.protocol import duplicate as wire
from bowers.hosts.server.dependencies import AnyTokenHash, TokenHash, address, app_state, link, read
from bowers.hosts.server.openapi import TOKEN_OPTIONAL, takes

router = APIRouter(prefix="/api/challenges")


@router.post("", status_code=201, openapi_extra=takes(wire.NewChallenge))
async def make_challenge(request: Request, token_hash: TokenHash) -> wire.Challenge:
    wish = await read(request, wire.NewChallenge)
    code = await app_state(request).challenges.make(rules_of(wish), wish.deals, wish.name, address(request))
    return await one_challenge(request, token_hash, code)


@router.get("")
async def my_challenges(request: Request, token_hash: TokenHash) -> wire.MyChallenges:
    return {
        "challenges": [
            {
                "code": code,
                "game": terms.rules.game,
                "deals": int(terms.rules.options["deals"]),
                "by": terms.by,
                "day": terms.day,
                "finished": finished,
                "done": done,
            }
            for code, terms, done, finished in await app_state(request).challenges.store.attempted_by(
                token_hash
            )
        ]
    }


@router.get("/{code}", openapi_extra=TOKEN_OPTIONAL)
async def one_challenge(request: Request, token_hash: AnyTokenHash, code: str) -> wire.Challenge:
    challenges = app_state(request).challenges
    code, terms = await challenges.find(code, address(request))
    own = await challenges.store.attempt(code, token_hash)
    return {
        "code": code,
        "game": terms.rules.game,
        "preset": terms.rules.preset or "",
        "options": dict(terms.rules.options),
        "deals": int(terms.rules.options["deals"]),
        "bots": terms.bots,
        "by": terms.by,
        "day": terms.day,
        "link": link(request, "", "d") + code,
        "local": not app_state(request).site.shared,
        "finished": await challenges.store.count_finished(code),
        "table": own.room if own else None,
        "comparison": await challenges.comparison(code, terms, token_hash) if own and own.over else None,
    }


@router.post("/{code}/tables", openapi_extra=takes(wire.TakeUp))
async def take_up_challenge(request: Request, token_hash: TokenHash, code: str) -> wire.Challenge:
    wish, challenges = await read(request, wire.TakeUp), app_state(request).challenges
    code, terms = await challenges.find(code, address(request))
    await challenges.start_attempt(code, terms, token_hash, wish, address(request))
    return await one_challenge(request, token_hash, code)
