"""The routes of club nights and challenges, in docs/host/club-protocol.md. They need a server."""

import time
from typing import Annotated

from bowers.app.application import App
from bowers.app.club import members, pad_and_chart, updates
from bowers.app.club.challenges import Challenges
from bowers.app.club.evening_session import EveningSession
from bowers.app.club.history import History, SeasonKey
from bowers.app.club.registry import EveningRegistry
from bowers.app.protocol import club as wire
from bowers.app.protocol.duplicate import Challenge, Comparison, MyChallenges, NewChallenge, TakeUp
from bowers.app.protocol.refusal import Refusal
from bowers.app.routing import (
    Access,
    AnyPersonId,
    BodyLimit,
    File,
    Offset,
    PersonId,
    Request,
    RouteTable,
    required_person,
)
from bowers.club.commands import Arrive
from bowers.club.evening import Settings
from bowers.club.names import LARGEST_LIST
from bowers.club.spreadsheet import evening_csv, season_csv


class ClubApp(App):
    evenings: EveningRegistry
    challenges: Challenges
    local: bool
    """Whether its links work only on this machine."""


routes = RouteTable()


async def _session(request: Request[ClubApp]) -> EveningSession:
    return await request.app.evenings.find(request.path["code"], request.address)


async def _history(request: Request[ClubApp]) -> History:
    return await request.app.evenings.history(request.path["code"], request.address)


async def _organisers_history(request: Request[ClubApp]) -> History:
    person, history = await required_person(request), await _history(request)
    await request.app.evenings.must_organise(request.path["code"].upper(), person)
    return history


Session = Annotated[EveningSession, Access(_session)]
ClubHistory = Annotated[History, Access(_history)]
OrganisersHistory = Annotated[History, Access(_organisers_history, "required")]

# Evenings


@routes.add("POST", "/api/evenings", status=201, body_limit=BodyLimit(lambda _: LARGEST_LIST))
async def begin_evening(
    request: Request[ClubApp], person: PersonId, body: wire.NewEvening
) -> wire.EveningSummary:
    terms = body.model_dump(
        include={"title", "format", "rounds", "minutes", "leftover", "ranking", "screens", "duplicate"}
    )
    pairs = None if body.pairs is None else tuple((one, other) for one, other in body.pairs)
    stored = await request.app.evenings.begin(
        Settings(rules=pad_and_chart.rules_of(body), **terms),
        Arrive(tuple(body.names), pairs),
        club=body.club,
        season=body.season or time.strftime("%Y"),
        once=body.once,
        person=person,
        address=request.address,
    )
    return updates.summary(stored)


@routes.add("GET", "/api/evenings")
async def my_evenings(request: Request[ClubApp], person: PersonId) -> wire.MyEvenings:
    store = request.app.evenings.store
    return {
        "organised": list(map(updates.summary, await store.organised_by(person))),
        "joined": list(map(updates.summary, await store.joined_by(person))),
    }


@routes.add("GET", "/api/evenings/{code}")
async def one_evening(request: Request[ClubApp], session: Session) -> wire.Evening:
    return updates.describe(session.stored)


@routes.add("DELETE", "/api/evenings/{code}", status=204)
async def delete_evening(request: Request[ClubApp], person: PersonId, session: Session) -> None:
    await request.app.evenings.must_organise(session.stored.club, person)
    await request.app.evenings.delete(session)


@routes.add("GET", "/api/evenings/{code}/log")
async def evening_log(request: Request[ClubApp], session: Session, offset: Offset = 0) -> wire.EveningLog:
    return updates.log(session.evening, offset)


@routes.add("GET", "/api/evenings/{code}/rounds/{round}/deals")
async def deals_compared(
    request: Request[ClubApp], session: Session, person: AnyPersonId, round: int
) -> Comparison:
    with pad_and_chart.as_refusals():
        return updates.deals(session.evening, round, session.player_of(person))


@routes.add("GET", "/api/evenings/{code}/standings.csv", media_type="text/csv")
async def standings_sheet(request: Request[ClubApp], session: Session) -> File:
    return File(evening_csv(session.evening), f"evening-{session.stored.code}.csv")


# Clubs


@routes.add("GET", "/api/clubs/{code}")
async def one_club(request: Request[ClubApp], person: AnyPersonId, history: ClubHistory) -> wire.Club:
    seasons, latest = await request.app.offload("seasons", history.seasons), history.evenings[0].summary
    return {
        "code": latest["club"],
        "title": latest["title"],
        "organiser": await request.app.evenings.store.organises(latest["club"], person),
        "evenings": [each.summary for each in history.evenings],
        "seasons": [
            {"season": season, "game": game, "duplicate": duplicate, "members": [*map(updates.member, table)]}
            for (season, game, duplicate), table in seasons.items()
        ],
        "damaged": history.damaged,
    }


@routes.add("GET", "/api/clubs/{code}/season.csv", media_type="text/csv")
async def season_sheet(
    request: Request[ClubApp], history: ClubHistory, season: str, game: str, duplicate: bool = False
) -> File:
    seasons = await request.app.offload("seasons", history.seasons)
    if (table := seasons.get(SeasonKey(season, game, duplicate))) is None:
        raise Refusal("not_found", "The club has no such season of that game.")
    return File(season_csv(table), f"season-{history.evenings[0].summary['club']}.csv")


@routes.add("GET", "/api/clubs/{code}/members")
async def club_members(request: Request[ClubApp], history: OrganisersHistory) -> wire.Members:
    return await request.app.offload("seasons", history.members)


@routes.add("POST", "/api/clubs/{code}/members", status=204)
async def change_member(
    request: Request[ClubApp], history: OrganisersHistory, body: wire.MemberChange
) -> None:
    with pad_and_chart.as_refusals():
        await members.change(request.app.evenings, history.roster, body.change, request.address)


# Challenges and the deal of the day


@routes.add("POST", "/api/challenges", status=201)
async def make_challenge(request: Request[ClubApp], person: PersonId, body: NewChallenge) -> Challenge:
    code = await request.app.challenges.make(
        pad_and_chart.rules_of(body), body.deals, body.name, request.address
    )
    return await one_challenge(request, person, code)


@routes.add("GET", "/api/challenges")
async def my_challenges(request: Request[ClubApp], person: PersonId) -> MyChallenges:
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
            for code, terms, done, finished in await request.app.challenges.store.attempted_by(person)
        ]
    }


@routes.add("GET", "/api/challenges/{code}")
async def one_challenge(request: Request[ClubApp], person: AnyPersonId, code: str) -> Challenge:
    challenges = request.app.challenges
    code, terms = await challenges.find(code, request.address)
    own = await challenges.store.attempt(code, person)
    return {
        "code": code,
        "game": terms.rules.game,
        "preset": terms.rules.preset or "",
        "options": dict(terms.rules.options),
        "deals": int(terms.rules.options["deals"]),
        "bots": terms.bots,
        "by": terms.by,
        "day": terms.day,
        "link": request.link(f"d/{code}"),
        "local": request.app.local,
        "finished": await challenges.store.count_finished(code),
        "table": own.room if own else None,
        "comparison": await challenges.comparison(code, terms, person) if own and own.over else None,
    }


@routes.add("POST", "/api/challenges/{code}/tables")
async def take_up_challenge(
    request: Request[ClubApp], person: PersonId, code: str, body: TakeUp
) -> Challenge:
    code, terms = await request.app.challenges.find(code, request.address)
    await request.app.challenges.start_attempt(code, terms, person, body, request.address)
    return await one_challenge(request, person, code)
