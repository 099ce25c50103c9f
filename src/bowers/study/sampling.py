"""Trying a question's plans in batch after batch of deals, until they are known well enough."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil
from typing import ClassVar, TypeAlias

from bowers.core.errors import BadOptions
from bowers.kernel.jit.structs import Structs
from bowers.study import rollouts
from bowers.study.goals import MOST_DEALS, Goal, Progress
from bowers.study.plans import Plan, PlanReader
from bowers.study.rollouts import POINTS
from bowers.study.situation import Cards, Question, Situation, situation_of
from bowers.study.table import Drawn, StudyTable, family_for
from bowers.study.totals import Totals
from bowers.system.executor import Mapper
from bowers.system.seeds import derive_seed

Predicate: TypeAlias = Callable[[Cards], object]

_CARDS_A_BATCH, _TRIES_A_BATCH = 150_000, 50_000
_MOST_BATCHES = 256
"""Handed out at once."""
_SURVEYED = 400
_FEWEST_KEPT, _FEWEST_FAMILIES = 5, 100


@dataclass(frozen=True)
class Sampler:
    """All that a worker needs for a batch of deals."""

    question: Question
    bots: tuple[str, ...]
    """For each seat."""
    clues: bool = True
    where: Predicate | None = None
    plans: tuple[str, ...] = ()
    family: int = 1

    fewest: ClassVar[int] = 2000
    """Deals, so that what happens only now and then is seen, and counts in the error."""
    patience: ClassVar[int] = 500_000
    """After so many deals, conditions that hardly any has met are given up."""

    @property
    def situation(self) -> Situation:
        return situation_of(self.question)

    @property
    def table(self) -> StudyTable:
        return StudyTable(self.situation.game, self.situation.options, self.bots)

    @property
    def batch_size(self) -> int:
        rules = self.situation.rules
        return ceil(_CARDS_A_BATCH / (len(self.plans) * rules.players * rules.hand_size * self.family))

    def draw(self, seed: int, count: int, tries: int) -> Drawn:
        dealing = self.situation.dealing
        return self.table.draw(
            dealing if self.clues else dealing.changed(read=0), seed, count, tries, self.family
        )

    def survey(self) -> Drawn:
        """A few deals, to find which moves there are and how rare the story is."""
        drawn = self.draw(0, _SURVEYED, self.patience)
        if len(drawn.deals) < _FEWEST_KEPT:
            raise self.too_rare(len(drawn.deals), drawn.tried)
        return drawn

    def ready(self, plans: Sequence[str], survey: Drawn, deals: int | None) -> "Sampler":
        # A walk would not keep to a predicate.
        largest = 1 if self.where else max((deals or MOST_DEALS) // _FEWEST_FAMILIES, 1)
        return replace(self, plans=tuple(plans), family=min(family_for(survey), largest))

    def batch(self, seed: int, count: int) -> Totals:
        drawn, situation = self.draw(seed, count, _TRIES_A_BATCH), self.situation
        deals = drawn.deals[self.allowed(drawn.packs)] if self.where else drawn.deals
        results = self.table.try_plans(situation.seat, deals, plans_of(self.question, self.plans))
        return Totals.of(
            results.reshape(len(results), -1, self.family, rollouts.COLUMNS).mean(2), drawn.tried
        )

    def allowed(self, packs: Structs) -> list[int]:
        where = self.where or bool
        return [number for number, cards in enumerate(self.situation.cards_of(packs)) if where(cards)]

    def too_rare(self, kept: int, tried: int) -> BadOptions:
        found = f"Only {kept} of {tried:,} deals" if kept else f"None of {tried:,} deals"
        if self.where:
            return BadOptions(
                f"{found} met the predicate and went this way. Put what you can of it in the patterns."
            )
        advice = " Choose other bots, or do not take the moves as clues." * self.clues
        return BadOptions(f"{found} went this way, which is too few to study.{advice}")


def reader_of(situation: Situation) -> PlanReader:
    named = (*situation.hand.named, *situation.drawn, *(situation.turn_up.named if situation.turn_up else ()))
    return PlanReader(situation.example, situation.translation, situation.stage, situation.reader, named)


@lru_cache(maxsize=16)
def plans_of(question: Question, texts: tuple[str, ...]) -> list[Plan]:
    return list(map(reader_of(situation_of(question)).plan, texts))


def _wanted(sampler: Sampler, totals: Totals | None, goal: Goal) -> int:
    """How many independent results there should be, as far as can be told yet."""
    if goal.deals:
        return ceil(goal.deals / sampler.family)
    fewest = max(sampler.fewest // sampler.family, _FEWEST_FAMILIES)
    if not totals or totals.count < fewest:
        return fewest
    excess = float(totals.errors(POINTS).max() / goal.precision) ** 2
    return totals.count if excess <= 1 else ceil(totals.count * excess * 1.02)


def _sizes(sampler: Sampler, totals: Totals | None, batches: int, wanted: int) -> Iterator[int]:
    """The next round's batches. One that runs out of tries, or loses deals to a predicate, is short."""
    missing, size = wanted - (totals.count if totals else 0), sampler.batch_size
    whole, rest = divmod(missing, size)
    if totals and totals.count < batches * size / 2:
        whole, rest = ceil(missing * batches / max(totals.count, 1)), 0
    return iter(([size] * whole + [rest] * (rest > 0))[: min(_MOST_BATCHES, 8 * batches + 1)])


def sample(
    sampler: Sampler, goal: Goal, seed: int | str, each: Mapper, progress: Progress
) -> tuple[Totals, bool]:
    """The totals, and whether the goal was reached. Unless time ran out, the seed alone decides them."""
    began, batches = time.monotonic(), 0
    totals: Totals | None = None
    while (wanted := _wanted(sampler, totals, goal)) > (totals.count if totals else 0):
        sizes = list(_sizes(sampler, totals, batches, wanted))
        seeds = [derive_seed("study", seed, batches + number) for number in range(len(sizes))]
        for more in each(sampler.batch, seeds, sizes):
            totals, batches = totals + more if totals else more, batches + 1
            progress(totals.count * sampler.family, max(wanted, totals.count) * sampler.family)
            is_late = goal.seconds is not None and time.monotonic() - began > goal.seconds
            if totals.count >= wanted:
                break
            if totals.count < _FEWEST_KEPT:
                if totals.tried >= sampler.patience or (is_late and totals.tried > _FEWEST_KEPT**3):
                    raise sampler.too_rare(totals.count, totals.tried)
            elif is_late:
                return totals, False
    assert totals
    return totals, True
