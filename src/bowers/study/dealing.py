"""Conditions on a deal, as the kernels take them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bowers.core.errors import BadOptions
from bowers.kernel.bits import members
from bowers.kernel.jit.structs import Structs, packed, zeros
from bowers.kernel.rules import PLAIN, Rules
from bowers.kernel.translation import Translation
from bowers.study import rollouts
from bowers.study.counting import Condition, Graph, graph_of
from bowers.study.following import Intent
from bowers.study.patterns import Pattern

Holds = Sequence[tuple[int, Pattern]]
"""Seats, each with a pattern that its hand fits."""


class Dealing(NamedTuple):
    setting: Structs
    forks: Structs
    story: Structs

    def reaching(self, story: Sequence[Intent], seat: int, stage: int) -> "Dealing":
        """Only the deals that go as the story says, and so come to this decision. Others' moves are clues."""
        dealing = self.changed(moves=len(story), seat=seat, stage=stage, read=~(1 << seat))
        return dealing._replace(story=packed(*story, Intent()))

    def at_score(self, scores: Sequence[int]) -> "Dealing":
        """One for each seat."""
        dealing = self.changed()
        dealing.setting["before"]["scores"][0, : len(scores)] = scores
        return dealing

    def changed(self, **fields: object) -> "Dealing":
        setting = self.setting.copy()
        for name, value in fields.items():
            setting[name] = value
        return self._replace(setting=setting)


def hand_places(rules: Rules, seat: int) -> int:
    return (1 << rules.hand_size) - 1 << seat * rules.hand_size


def turn_up_place(rules: Rules) -> int:
    return rules.turns_up << rules.players * rules.hand_size


def _conditions(rules: Rules, holds: Holds, turn_up: Pattern | None) -> tuple[Condition, ...]:
    hands = [
        Condition(hand_places(rules, seat), tuple(pattern for each, pattern in holds if each == seat))
        for seat in sorted({seat for seat, _ in holds})
    ]
    return (*hands, *([Condition(turn_up_place(rules), (turn_up,))] if turn_up else []))


def _graph(translation: Translation, conditions: tuple[Condition, ...], cards: int, places: int) -> Graph:
    faces = translation.numberings[PLAIN].cards
    return graph_of(tuple((number, faces[number]) for number in members(cards)), places, conditions)


def count_deals(translation: Translation, holds: Holds, turn_up: Pattern | None) -> int:
    """Every order of the pack is a deal of its own."""
    pack = (1 << translation.rules.pack_size) - 1
    return _graph(translation, _conditions(translation.rules, holds, turn_up), pack, pack).deals


def dealing_of(
    translation: Translation,
    holds: Holds = (),
    turn_up: Pattern | None = None,
    placed: Mapping[int, int] = {},
) -> Dealing:
    """For the first deal of a game. `placed` has the number of the card at some places in the stock."""
    setting, pack = rollouts.Setting(), (1 << translation.rules.pack_size) - 1
    setting.cards = setting.places = pack
    for place, number in placed.items():
        setting.pack.cards[place] = number
        setting.cards, setting.places = setting.cards ^ 1 << number, setting.places ^ 1 << place
    conditions = _conditions(translation.rules, holds, turn_up)
    graph = _graph(translation, conditions, setting.cards, setting.places)
    if not graph.deals:
        raise BadOptions("No deal meets these conditions and has the cards that were drawn or played.")
    slots = [slot for each in conditions for one in each.patterns for slot in (*one.slots, *one.barred)]
    kinds = [[face in slot.cards for slot in slots] for face in translation.numberings[PLAIN].cards]
    setting.kinds[: len(kinds)] = map(kinds.index, kinds)
    setting.watched = sum(each.places for each in conditions)
    setting.before.number, setting.stage = 1, rollouts.ANY_STAGE
    return Dealing(packed(setting), _forks(graph), packed(Intent()))


def _forks(graph: Graph) -> Structs:
    forks = zeros(rollouts.Fork, len(graph.nodes))
    forks["card"], forks["edges"] = zip(*((node.card, len(node.edges)) for node in graph.nodes), strict=True)
    at = [(row, column) for row, node in enumerate(graph.nodes) for column in range(len(node.edges))]
    edges = [edge for node in graph.nodes for edge in node.edges]
    for name, values in zip(("places", "shares", "nodes"), zip(*edges, strict=True), strict=False):
        forks[name][tuple(zip(*at, strict=True))] = values
    return forks
