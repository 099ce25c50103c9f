"""From a question to its answer, whoever plays and wherever the work is done."""

from collections.abc import Iterator, Sequence
from itertools import product

from bowers.coach.partial_replay import PLACES
from bowers.core.cards import JOKER, SUIT_NAMES, SUITS
from bowers.core.errors import BadOptions
from bowers.core.options import whole_number
from bowers.core.words import listing, quoted
from bowers.kernel import steps
from bowers.study import rollouts
from bowers.study.answer import Answer, MoveValue
from bowers.study.choices import check_beginning, usual_choices
from bowers.study.goals import Goal, Progress
from bowers.study.patterns import ANY, SMALL
from bowers.study.rollouts import GAME, POINTS
from bowers.study.sampling import Sampler, plans_of, sample
from bowers.study.situation import Situation
from bowers.study.table import Drawn
from bowers.study.totals import Totals
from bowers.system.executor import Mapper

MOST_PLANS = 64
_OTHER_COLUMNS = (rollouts.CARRIED, rollouts.MAKE, rollouts.EUCHRED, rollouts.EUCHRE, rollouts.MARCH)


def usual_precision(situation: Situation) -> float:
    """A hundredth of a point at euchre. A long hand costs more to play, and has more bids."""
    rules = situation.rules
    return float(f"{rules.usual_points / (160 if rules.hand_size <= 5 else 50):.0e}")


def answer(
    sampler: Sampler, plans: Sequence[str], goal: Goal, seed: int | str, each: Mapper, progress: Progress
) -> Answer:
    situation = sampler.situation
    if len(plans) > MOST_PLANS:
        raise BadOptions(f"At most {MOST_PLANS} plans can be compared at once.")
    given = {plan.name: plan for plan in plans_of(sampler.question, tuple(plans))}
    survey = sampler.survey()
    for plan in given.values():
        check_beginning(plan, situation, survey)
    # One plan is set beside the plain moves, since by itself it would answer nothing.
    names = [*given, *(usual_choices(situation, survey) if len(given) < 2 else ())]
    sampler = sampler.ready(list(dict.fromkeys(map(str, names))), survey, goal.deals)
    totals, complete = sample(sampler, goal, seed, each, progress)
    ranked_by = "game" if any(situation.before.scores) else "points"
    moves = sorted(_values(sampler.plans, totals), key=lambda move: -getattr(move, ranked_by))
    paired = zip(totals.paired_errors(POINTS).flat, totals.paired_errors(GAME).flat, strict=True)
    notes = [*_seat_notes(situation), *_notes(situation, _trumps(situation, survey))]
    if any(name.split()[-1] == ANY for name in sampler.plans):
        notes.append(f"As a move, {ANY} is the bot's choice of the cards that the pattern does not name.")
    notes += [f"The plan {quoted(m.move, 80)} was never carried out." for m in moves if not m.carried_out]
    notes += ["The time ran out first. Allow more seconds for a closer answer."] * (not complete)
    return Answer(
        game=situation.game.name,
        hand=str(situation.hand),
        turn_up=situation.turn_up and str(situation.turn_up),
        seat=situation.seat,
        holds=tuple((seat, str(pattern)) for seat, pattern in situation.holds),
        bots=sampler.bots,
        prompt=situation.example.prompt,
        frequency=float(situation.frequency),
        conditions=float(situation.conditions_met),
        kept=totals.count / totals.tried,
        deals=totals.count * sampler.family,
        complete=complete,
        ranked_by=ranked_by,
        moves=tuple(moves),
        notes=tuple(notes),
        paired_errors={
            pair: (float(points), float(game))
            for pair, (points, game) in zip(product(sampler.plans, sampler.plans), paired, strict=True)
        },
    )


def _values(names: Sequence[str], totals: Totals) -> Iterator[MoveValue]:
    columns = [totals.means(POINTS), totals.errors(POINTS), totals.means(GAME), totals.errors(GAME)]
    columns += map(totals.means, _OTHER_COLUMNS)
    for number, name in enumerate(names):
        yield MoveValue(name, *(float(column[number]) for column in columns))


def _seat_notes(situation: Situation) -> Iterator[str]:
    """Players who write of seat 1 mean the first."""
    question = situation.question
    for given in dict.fromkeys([question.seat, *(seat for seat, _ in question.holds)]):
        if isinstance(given, str) and (seat := whole_number(given)):
            place = "the dealer" if seat == situation.rules.players - 1 else f"the {PLACES[seat]} player"
            yield f"Seat {seat} is {place}, since seats are numbered from 0."


def _trumps(situation: Situation, survey: Drawn) -> set[int]:
    """The denominations that trumps have been made, or none while the bidding goes on."""
    is_settled = situation.stage in (steps.KEEP, steps.DISCARD, steps.GIVE, steps.PLAY)
    return set(survey.deals["denomination"].tolist()) if is_settled else set()


def _notes(situation: Situation, trumps: set[int]) -> Iterator[str]:
    """What a pattern might be taken to mean, and does not."""
    patterns = [situation.hand, *(pattern for _, pattern in situation.holds)]
    slots = [slot for pattern in patterns for slot in (*pattern.slots, *pattern.barred)]
    kinds = {kind for slot in slots for kind in slot.text.split("/")}
    wild = {card for slot in slots for card in slot.cards if f"?{card[1]}" in slot.text.split("/")}
    for number, (suit, numbering) in enumerate(zip(SUITS, situation.translation.numberings, strict=False)):
        if trumps and number not in trumps:
            continue
        outsiders = [card for card in numbering.ranking.suits[suit] if card[1] != suit]
        if f"?{suit}" in kinds and outsiders:
            names = ["the joker" if card == JOKER else f"the left bower, {card}" for card in outsiders]
            yield (
                f"?{suit} is a card printed with {SUIT_NAMES[suit]}, "
                f"and does not count {listing(names, 'or')}. "
                f"For any trump at {SUIT_NAMES[suit]}, write {'/'.join([f'?{suit}', *outsiders])}."
            )
        if trumps == {number}:
            for left in wild.intersection(outsiders) - {JOKER}:
                yield f"?{left[1]} counts {left}, which is the left bower here and so a trump."
    if "A" in situation.reader.small_ranks and any(SMALL in kind for kind in kinds):
        yield f"The ace ranks below the jack in this game, so {SMALL} may be one."
