"""Evenings and clubs as the wire has them."""

from dataclasses import asdict
from typing import cast

from bowers.app.club.comparison import ComparedPlay, compare
from bowers.app.club.pad_and_chart import drawn
from bowers.app.club.repository import StoredEvening
from bowers.app.protocol import club as wire
from bowers.app.protocol.duplicate import Comparison
from bowers.club.evening import CommandRefused, Evening, Report, Score
from bowers.club.pad import pad_for
from bowers.club.schedule import compromises
from bowers.club.season import Member
from bowers.club.standings import CREDIT, MATCHPOINTS, credit, order_stated, shown, standings

LOG_PAGE = 10_000


def describe(stored: StoredEvening) -> wire.Evening:
    evening, terms = stored.evening, stored.evening.settings
    planned, pairs = [*evening.seatings, *evening.plan], terms.format == "pairs"
    pad = pad_for(terms.rules)
    names = [player.name for player in evening.players]
    # A progression promises nothing of who meets whom.
    promised = terms.format != "progressive" and evening.plan
    moves = {player: table for player, table in evening.fixed.items() if player in evening.here}
    return {
        "code": stored.code,
        "club": stored.club,
        "season": stored.season or None,
        "began": evening.began,
        "over": evening.over,
        "game": terms.rules.game,
        "preset": terms.rules.preset or "",
        "options": dict(terms.rules.options),
        "title": terms.title,
        "format": terms.format,
        "rounds": terms.rounds,
        "minutes": terms.minutes,
        "leftover": terms.leftover,
        "ranking": terms.ranking,
        "screens": terms.screens,
        "duplicate": terms.duplicate,
        "players": [
            {"name": each.name, "here": each.here, "table": each.table, "partner": each.partner}
            for each in evening.players
        ],
        "pairs": evening.pairs,
        "gone": [list(round.gone) for round in evening.rounds],
        "called": [drawn(round.seating, round.ends) for round in evening.rounds],
        "plan": [drawn(seating) for seating in evening.plan],
        "stated": [
            *[MATCHPOINTS] * bool(terms.duplicate),
            order_stated(terms),
            *[CREDIT] * (terms.leftover == "sit"),
        ],
        "compromises": compromises(planned, pairs=pairs, fixed=moves, names=names, played=len(evening.rounds))
        if promised
        else [],
        "contracts": list(pad.contracts),
        "goal": pad.goal,
    }


def sheet(evening: Evening, round: int, table: int) -> wire.TableSheet:
    found, terms = evening.table(round, table)[1], evening.settings
    verdict = pad_for(terms.rules).verdict(found.lines)
    return {
        "round": round,
        "table": table,
        "lines": list(found.lines),
        "winners": list(verdict.winners) if not found.score else [],
        "counted": verdict.deals,
        "claims": (_word(found.claims[0]), _word(found.claims[1])),
        "score": _tally(found.score) if found.score else None,
        "late": _tally(found.held) if found.held and not terms.duplicate else None,
        "on_screen": found.on_screen,
        "stopped": found.boards is not None,
        "room": found.room,
    }


def _tally(score: Score) -> wire.Tally:
    return {"points": score.points, "lones": score.lones, "winners": list(score.won)}


def _word(claim: Report | None) -> wire.Word | None:
    return {"by": claim.by, "score": _tally(claim.score)} if claim else None


def standings_update(evening: Evening) -> wire.StandingsUpdate:
    return {
        "type": "standings",
        "standings": [
            {
                "player": each.player,
                "place": each.place,
                "points": shown(each.points),
                "wins": shown(each.wins),
                "margin": shown(each.margin),
                "lones": each.lones,
            }
            for each in standings(evening)
        ],
        "credits": [None if (points := credit(round)) is None else shown(points) for round in evening.rounds],
        "scores": [
            [each and (shown(each.points[0]), shown(each.points[1])) for each in round.results]
            for round in evening.rounds
        ],
        "winners": [
            [list(each.winners if each else ()) for each in round.results] for round in evening.rounds
        ],
    }


def log(evening: Evening, offset: int) -> wire.EveningLog:
    """The latest lines, oldest first, after leaving `offset` off the end."""
    end = max(len(evening.log) - offset, 0)
    return {
        "lines": [
            {
                "at": each.at,
                "by": evening.name(each.by) if each.by else None,
                "kind": each.kind,
                "says": each.says,
            }
            for each in evening.log[max(end - LOG_PAGE, 0) : end]
        ],
        "more": end > LOG_PAGE,
    }


def summary(stored: StoredEvening) -> wire.EveningSummary:
    evening = stored.evening
    return {
        "code": stored.code,
        "club": stored.club,
        "title": evening.settings.title,
        "game": evening.settings.rules.game,
        "season": stored.season or None,
        "began": evening.began,
        "over": evening.over,
        "players": len(evening.players),
        "rounds": len(evening.rounds),
    }


def member(each: Member) -> wire.Member:
    return cast(wire.Member, {**asdict(each), "points": shown(each.points), "wins": shown(each.wins)})


def deals(evening: Evening, round: int, player: int | None) -> Comparison:
    played = evening.round(round)
    if not played.compared:
        raise CommandRefused("Deals are compared in duplicate, once every table has stopped.")
    return compare(
        [
            ComparedPlay(sheet.room, list(map(evening.name, four)), sheet.boards or (), player in four)
            for four, sheet in zip(played.seating.tables, played.sheets, strict=True)
        ]
    )
