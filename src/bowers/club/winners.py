"""Who won, where a score's totals cannot say."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bowers.club.evening import Evening, Report, Score, Sheet, leaders
from bowers.club.pad import Pad, PadLine, pad_for

Played = Mapping[str, Score]
"""By a table's code, how its game on screen ended."""


def with_winners(score: Score, lines: Sequence[PadLine], pad: Pad) -> Score:
    """With the pad's winners, if the score does not give them and the pad has the same totals."""
    if score.winners or not lines or not pad.goal.hides_winner(score.points):
        return score
    verdict = pad.verdict(lines)
    if verdict.totals != score.points:
        return score
    return replace(score, winners=verdict.winners or leaders(*score.points))


def undecided_rooms(evening: Evening) -> list[str]:
    """The tables on screen whose stored scores do not say who won."""
    goal = pad_for(evening.settings.rules).goal
    sheets = (sheet for round in evening.rounds for sheet in round.sheets)
    return [
        sheet.room
        for sheet in sheets
        if sheet.room and sheet.score and not sheet.score.winners and goal.hides_winner(sheet.score.points)
    ]


def with_stored_winners(evening: Evening, played: Played) -> Evening:
    """An evening that was stored with totals alone, with the winners that its pads and tables show."""
    pad = pad_for(evening.settings.rules)

    def decided(sheet: Sheet) -> Sheet:
        def by_pad(claim: Report | None) -> Report | None:
            return claim and replace(claim, score=with_winners(claim.score, sheet.lines, pad))

        score, game = sheet.score, played.get(sheet.room or "")
        if score and game and game.points == score.points:
            score = replace(score, winners=game.winners)
        claims = by_pad(sheet.claims[0]), by_pad(sheet.claims[1])
        return replace(sheet, score=score and with_winners(score, sheet.lines, pad), claims=claims)

    if not pad.goal.bidder_first:
        return evening
    rounds = tuple(replace(round, sheets=tuple(map(decided, round.sheets))) for round in evening.rounds)
    return replace(evening, rounds=rounds)
