"""Drawing the rounds to come after a change. Charts get printed, so an earlier one is used if it serves."""

from collections.abc import Sequence
from dataclasses import replace
from math import comb

from bowers.club.evening import Draw, Evening
from bowers.club.partnerships import paired_up, singles
from bowers.club.round_robin import mended
from bowers.club.schedule import plan
from bowers.club.search import MOST_MEETINGS
from bowers.club.seating import (
    Seating,
    at_fixed_tables,
    count_opponents,
    count_partners,
    count_played,
    partners,
    with_bots,
    without_bots,
)

DRAWS_KEPT = 8

Plan = tuple[Seating, ...]


def redrawn(before: Evening, after: Evening) -> Evening:
    """The evening `after` a change, with a plan for it."""
    latest = _draw_of(before)
    draws = (*(draw for draw in before.draws if draw != latest), latest)[-DRAWS_KEPT:]
    newest_first, alone = draws[::-1], tuple(singles(after))
    stopgaps = next((draw.stopgaps for draw in newest_first if draw.singles == alone), after.stopgaps)
    after = paired_up(replace(after, stopgaps=stopgaps))
    if same := next((draw for draw in newest_first if _stands(draw, after)), None):
        chosen = _completed(after, _to_come(same, after))
    else:
        # A chart for the same number needs only a change of names.
        olds = sorted(
            filter(None, (_to_come(draw, after) for draw in newest_first)),
            key=lambda old: abs(len(old[-1].present) - len(after.here)),
        )
        patched = (_patched(old, after) for old in olds)
        choices = [*(_completed(after, each) for each in patched if each), _completed(after, ())]
        chosen = min(choices, key=lambda choice: _faults(after, choice))
    return replace(after, plan=chosen, draws=draws)


def filled(evening: Evening, seating: Seating, before: Sequence[Seating]) -> Seating:
    settings = evening.settings
    return with_bots(seating, before, settings.format == "pairs") if settings.leftover == "bots" else seating


def _draw_of(evening: Evening) -> Draw:
    fixed = tuple((player, table) for player, table in evening.fixed.items() if evening.player(player).here)
    chart = (*evening.seatings, *evening.plan)
    return Draw(chart, fixed, evening.settings.leftover, tuple(singles(evening)), evening.stopgaps)


def _length(evening: Evening) -> int:
    # After its first round, a progression hangs on the scores.
    return 1 if evening.settings.format == "progressive" else evening.settings.rounds


def _to_come(draw: Draw, evening: Evening) -> Plan:
    return draw.chart[len(evening.rounds) : _length(evening)]


def _stands(draw: Draw, evening: Evening) -> bool:
    """Whether everything is as it was when this was drawn."""
    now, here, pairs = _draw_of(evening), set(evening.here), set(evening.pairs)

    def fits(seating: Seating) -> bool:
        sides = {pair for four in seating.tables for pair in partners(four)}
        return seating.present == here and (evening.settings.format != "pairs" or sides <= pairs)

    same_past = list(draw.chart[: len(evening.rounds)]) == evening.seatings
    rounds = _to_come(draw, evening)
    same_terms = (draw.fixed, draw.leftover) == (now.fixed, now.leftover)
    return same_past and same_terms and bool(rounds) and all(map(fits, rounds))


def _completed(evening: Evening, kept: Plan) -> Plan:
    """The rounds `kept`, and new ones to the end of the evening."""
    rounds, fixed = [*evening.seatings, *kept], evening.fixed
    if len(rounds) < _length(evening):
        pairs = evening.pairs if evening.settings.format == "pairs" else None
        for seating in plan(
            evening.here, _length(evening), rounds, pairs=pairs, fixed=fixed, seed=evening.seed
        ):
            rounds.append(filled(evening, seating, rounds))
    return tuple(rounds[len(evening.rounds) :])


def _patched(old: Plan, evening: Evening) -> Plan:
    """Rounds that were drawn for other people, with newcomers in the places of those who have left."""
    here, pairs, rounds = set(evening.here), evening.pairs, evening.seatings
    waiting = sorted(here.difference(*pairs))
    for seating in map(without_bots, old):
        if evening.settings.format == "pairs":
            seating = mended(seating, pairs, waiting)
        elif len(seating.present) == len(here):
            for swap in zip(sorted(seating.present - here), sorted(here - seating.present), strict=True):
                seating = seating.exchanged(*swap)
        else:
            return ()
        rounds.append(filled(evening, at_fixed_tables(seating, evening.fixed), rounds))
    return tuple(rounds[len(evening.rounds) :])


def _faults(evening: Evening, rounds: Plan) -> tuple[int, ...]:
    """What a plan gives up, the worst kind first."""
    chart, fixed_pairs = [*evening.seatings, *rounds], evening.settings.format == "pairs"
    due_to_play = [player for pair in evening.pairs for player in pair] if fixed_pairs else evening.here
    games, present = count_played(chart), [seating.present for seating in chart]
    rests = [sum(player in each for each in present) - games[player] for player in due_to_play] or [0]
    newcomers = set(due_to_play).difference(*present[: len(evening.rounds)]) if evening.rounds else set()
    allowed = 1 if fixed_pairs else MOST_MEETINGS
    return (
        sum(
            each.table_of(player) not in (table, None)
            for player, table in evening.fixed.items()
            for each in rounds
        ),
        max(max(rests) - min(rests) - 1, 0),
        0 if fixed_pairs else sum(comb(times, 2) for times in count_partners(chart).values()),
        sum(comb(max(times + 1 - allowed, 0), 2) for times in count_opponents(chart).values()),
        len(newcomers - count_played(rounds[:1]).keys()),
    )
