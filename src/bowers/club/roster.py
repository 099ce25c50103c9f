"""A club's members, as its evenings show them, and which of them may be one person."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple

from bowers.club.evening import Player
from bowers.core.words import name_key, unaccented

MEMBERS_COMPARED = 400
"""The latest to have come. Names are compared two by two, so the work grows as the square of this."""
_ALIKE = 0.85


class Visit(NamedTuple):
    evening: str
    number: int
    player: Player


@dataclass
class Membership:
    id: str
    missed: int
    """How many evenings there have been since he last came."""
    visits: list[Visit] = field(default_factory=list)
    """The latest first."""

    @property
    def name(self) -> str:
        return self.visits[0].player.name

    @property
    def evenings(self) -> set[str]:
        return {visit.evening for visit in self.visits}

    @property
    def not_members(self) -> set[str]:
        return {other for visit in self.visits for other in visit.player.not_members}


class Roster:
    def __init__(self, evenings: Mapping[str, Sequence[Player]]) -> None:
        """From each evening's players, by its code, the latest first."""
        self.members: dict[str, Membership] = {}
        self._by_name: dict[str, dict[str, Membership]] = {}
        keys: dict[str, str] = {}
        for since, (code, players) in enumerate(evenings.items()):
            for number, player in enumerate(players, 1):
                entry = self.members.setdefault(player.identity, Membership(player.identity, since))
                entry.visits.append(Visit(code, number, player))
                if player.name not in keys:
                    keys[player.name] = name_key(player.name)
                self._by_name.setdefault(keys[player.name], {})[entry.id] = entry

    def known_as(self, name: str, taken: set[str]) -> str | None:
        """The member who has gone by this name, if there is just one who is not `taken`."""
        found = [id for id in self._by_name.get(name_key(name), ()) if id not in taken]
        return found[0] if len(found) == 1 else None

    def doubts(self) -> Iterator[tuple[Membership, Membership]]:
        """Two with like names who have never come together, and have not been told apart. The later first."""
        latest = list(self.members.values())[:MEMBERS_COMPARED]
        evenings, apart = [each.evenings for each in latest], [each.not_members for each in latest]
        words = [re.findall(r"\w+", unaccented(name_key(each.name))) or [each.name] for each in latest]
        matcher = SequenceMatcher(autojunk=False)
        for one, later in enumerate(latest):
            matcher.set_seq2("".join(words[one]))
            for other, earlier in enumerate(latest[one + 1 :], one + 1):
                if evenings[one] & evenings[other] or earlier.id in apart[one] or later.id in apart[other]:
                    continue
                matcher.set_seq1("".join(words[other]))
                if _shortened(words[one], words[other]) or _misspelt(matcher):
                    yield later, earlier


def _shortened(one: list[str], other: list[str]) -> bool:
    """Whether they are the same words in any order, or one is a short form: Ann, Ann L. or A. Lee."""
    if sorted(one) == sorted(other):
        return True
    ends = (
        [(one[0], other[0]), (one[-1], other[-1])] if min(len(one), len(other)) > 1 else [(one[0], other[0])]
    )
    begin_alike = all(a.startswith(b) or b.startswith(a) for a, b in ends)
    return begin_alike and any(a == b or min(len(a), len(b)) > 2 for a, b in ends)


def _misspelt(matcher: SequenceMatcher[str]) -> bool:
    return (
        matcher.real_quick_ratio() >= _ALIKE and matcher.quick_ratio() >= _ALIKE and matcher.ratio() >= 0.75
    )
