"""The moves that are compared when a question gives no plans, and whether a plan can be begun."""

from collections.abc import Iterator

from bowers.core.errors import BadOptions
from bowers.core.moves import Move
from bowers.core.words import quoted
from bowers.kernel import steps
from bowers.kernel.bits import members
from bowers.kernel.cards import NAMED
from bowers.study.patterns import ANY
from bowers.study.plans import Plan
from bowers.study.situation import Situation
from bowers.study.table import Drawn


def _contexts(situation: Situation, survey: Drawn) -> list[tuple[int, int]]:
    """Each deal's `following.context_of`, with its legal moves."""
    deals = survey.deals
    contexts = deals["denomination"] if steps.names_card(situation.stage) else deals["proposed"] & 3
    return list(zip(contexts.tolist(), survey.legal.tolist(), strict=True))


def _legal(situation: Situation, survey: Drawn) -> list[list[Move]]:
    spelt = situation.translation.moves
    found = []
    for context, legal in dict.fromkeys(_contexts(situation, survey)):
        moves = spelt(situation.stage, context, 0)
        numbers = members(legal)
        names_a_suit = situation.stage == steps.PLAY and not survey.deals["trick"][0]
        for joker in members(legal & situation.translation.numberings[context].layout.naming * names_a_suit):
            numbers.remove(joker)
            numbers += [joker + NAMED * suit for suit in range(1, 5)]
        found.append([moves[number] for number in numbers])
    return found


def usual_choices(situation: Situation, survey: Drawn) -> list[str]:
    """Every call. Of cards, each that the pattern names, and one for each kind of wildcard."""
    legal = _legal(situation, survey)
    ever = list(dict.fromkeys(move for moves in legal for move in moves))
    if situation.stage == steps.MAKE and len(set(survey.deals["proposed"].tolist())) > 1:
        return list(dict.fromkeys(_relative(ever)))
    if not (steps.lays_away(situation.stage) or situation.stage == steps.PLAY):
        return list(ever)
    slots = [*situation.hand.slots, *(situation.turn_up.slots if situation.turn_up else ())]
    named = {slot.text for slot in slots} | {*situation.drawn}
    sure = [m for m in ever if not m.words or m.card in named or all(m in moves for moves in legal)]
    others = [move for move in ever if move not in sure]
    kinds = [slot.text for slot in slots if any(move.card in slot.cards for move in others)]
    is_covered = all(any(move.card in slot.cards for slot in slots) for move in others)
    verb = "" if not others or others[0].verb == "play" else f"{others[0].verb} "
    return [*sure, *(verb + kind for kind in dict.fromkeys([*kinds, *[ANY] * (not is_covered)]))]


def _relative(calls: list[Move]) -> Iterator[str]:
    for call in calls:
        if call.verb == "make" and len(call.words[0]) == 1:
            yield from (" ".join(("make", suit, *call.words[1:])) for suit in ("next", "green"))
        else:
            yield call


def check_beginning(plan: Plan, situation: Situation, survey: Drawn) -> None:
    """Refuse a plan whose first move is for this decision, and is never legal."""
    first = plan.intents[0]
    if first.stages >> situation.stage & 1 and not any(
        first.grades[context * NAMED + move]
        for context, legal in set(_contexts(situation, survey))
        for move in members(legal)
    ):
        raise BadOptions(
            f"The plan {quoted(plan.name, 80)} cannot be begun with these cards. {situation.example.prompt}"
        )
