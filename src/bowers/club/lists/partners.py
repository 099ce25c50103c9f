"""Who came with whom. A couple is made only of two who are written together."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise

from bowers.club.lists.choices import Answer, Questions
from bowers.club.lists.entries import NOBODY, ListEntry
from bowers.club.lists.sheet import MOST_ROWS
from bowers.club.names import LONGEST_CELL
from bowers.core.errors import BadOptions
from bowers.core.words import quoted

_MOST_NAMES = 2 * MOST_ROWS
_AND = re.compile(r" (?:&|and|\+|/)(?: |$)")
_CLOSE_AND = re.compile(r"(?<=[^\W\d]{2})[&/](?=[^\W\d]{2})")
_PARTICLES = frozenset(
    {"van", "von", "der", "den", "de", "del", "della", "di", "da", "du", "la", "le", "st."}
)

Group = list[str]
"""Names written together. An empty one is a place that nobody has."""
Places = list[ListEntry | None]


def as_a_sentence(cells: Sequence[str]) -> list[str]:
    """The "and" of `Ann, Bob, Cy and Di` joins no couple."""
    *others, last = cells
    if not others or any(map(_AND.search, others)) or len(last) > LONGEST_CELL:
        return list(cells)
    return [*others, *last.removeprefix("and ").split(" and ")]


def grouped(rows: Sequence[Sequence[str]], questions: Questions) -> list[list[Group]]:
    """For each row's cells, those who are written together: in one cell, or else on the row."""
    pairs = questions.choices.pairs
    apart = [[_parted(cell, pairs) for cell in cells] for cells in rows]
    every = [group for groups in apart for group in groups]
    if sum(map(len, every)) > _MOST_NAMES:
        raise BadOptions(f"A list can have up to {_MOST_NAMES:,} names.")
    if not pairs and (both := next((group for group in every if len(group) > 1), None)):
        question = f"Is {quoted(' & '.join(both))} two people?"
        options: dict[Answer, str] = {"two-people": "Two people", "one-person": "One person"}
        if questions.ask(question, "Put each person on a line.", options) == "one-person":
            # With no spaces, it is one name when the list is next read.
            return [[["&".join(group)] for group in groups] for groups in apart]
    # Among first names alone, "Bob & Mary Ann" shares no surname.
    if all(" " in group[-1] for group in every if not NOBODY.fullmatch(group[-1])):
        apart = [list(map(_with_surname_shared, groups)) for groups in apart]
    return [
        groups if any(len(group) > 1 for group in groups) else [[name for (name,) in groups]]
        for groups in apart
    ]


def _parted(cell: str, pairs: bool) -> Group:
    """`Ann & Bob` as two. `Ann&Bob` is two only where `pairs` are expected."""
    if len(cell) > LONGEST_CELL:  # It has been cut short, so some of its people are missing.
        return [cell]
    return _AND.split(_CLOSE_AND.sub(" & ", cell) if pairs else cell)


def _with_surname_shared(group: Group) -> Group:
    """`Orla & Tomas Penn` is Orla Penn and Tomas Penn."""
    if len(group) != 2 or " " in group[0] or any(map(NOBODY.fullmatch, group)):
        return group
    words = group[1].split()
    start = len(words) - 1
    while start > 1 and words[start - 1].lower() in _PARTICLES:
        start -= 1
    return [" ".join([group[0], *words[start:]]), group[1]]


def couples_among(groups: Sequence[Places], questions: Questions) -> list[tuple[str, str]]:
    if all(len(group) == 1 for group in groups):
        groups = _in_runs([place for (place,) in groups])
    couples, taken = [], set[str]()
    for group in groups:
        if len(group) % 2 and not _pairs_in_order(group, questions):
            continue
        for two in zip(group[::2], group[1::2], strict=False):
            people = [place.same_as or place for place in two if place]
            names = [person.name for person in people if not person.left_out]
            if len(set(names) - taken) == 2:
                couples.append((names[0], names[1]))
                taken.update(names)
    return couples


def _in_runs(places: Places) -> list[Places]:
    """With one to a line, partners follow each other. Empty lines may part the couples and singles."""
    while places and (places[-1] is None or places[-1].left_out):
        places.pop()
    sizes = [1]
    for before, place in pairwise(places):
        if before and place and place.row > before.row + 1:
            sizes.append(0)
        sizes[-1] += 1
    if max(sizes) != 2:
        return [places]
    following = iter(places)
    return [list(islice(following, size)) for size in sizes]


def _pairs_in_order(group: Places, questions: Questions) -> bool:
    """Of an odd number, any may be the one who came alone, and every couple after him would be wrong."""
    if len(group) == 1:
        return False
    answer = questions.ask(
        f"{len(group)} names in a run do not pair off. Who has no partner?",
        "Put each couple on a line, as in Ann & Bob.",
        {"apart": "Pair none of them yet", "in-order": "The last: pair the rest in order"},
    )
    return answer == "in-order"
