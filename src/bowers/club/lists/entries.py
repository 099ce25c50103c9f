"""The people on a list, and what only looks like one: an empty place, an address, a repeat."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bowers.club.lists.choices import Answer, Questions
from bowers.club.lists.columns import EMAIL
from bowers.club.names import LONGEST_NAME
from bowers.core.words import counted, listing, name_key, quoted

NOBODY = re.compile(
    r"[-–—_?.…*:= ]*|NA|(?i:\(?(n/a|none|no|yes|nobody|no ?one|tb[acd]|unknown|vacant|empty|open|single|solo"
    r"|(no|needs?|looking for)( a)? (partner|one)( yet| needed)?|partner (needed|wanted))[.?!)]?)"
)
_TELEPHONE = re.compile(r"\+?(?:[ ().-]*\d){7,}")
_CONTACT = re.compile(r"[+(]{0,2}\d(?:[ ().-]{0,3}\d){6,}\)?|[^\s@]+@[^\s@]+\.[^\s@]+")
_ABSENT = re.compile(
    r"(?i)(apolog(y|ies)|regrets|absent|away|not (coming|playing)|cancell?ed|wait(ing)? ?list) ?:"
)


@dataclass
class ListEntry:
    """A person, or something that was not taken for one."""

    row: int
    text: str
    """As the list has it."""
    name: str
    """Empty if it cannot be seated."""
    left_out: str | None = None
    """What it was taken for."""
    same_as: "ListEntry | None" = None


def as_a_name(text: str) -> str:
    """Cut to length. Empty if nothing of it would print."""
    name = text[:LONGEST_NAME].strip()
    return name if name_key(name) else ""


def entry_for(row: int, text: str, questions: Questions) -> ListEntry:
    name = _without_contact(text)
    entry = ListEntry(row, text, as_a_name(name))
    if not entry.name:
        entry.left_out = "no name"
    elif NOBODY.fullmatch(text):
        entry.left_out = "not a name"
    elif _ABSENT.match(text):
        entry.name, entry.left_out = as_a_name(name.partition(":")[2].strip()), "not coming"
    elif oddity := _oddity(name):
        question = f"{quoted(text)} is {oddity}. Is it somebody who plays?"
        options: dict[Answer, str] = {"seat-odd": "Yes: seat all such", "drop-odd": "No: leave them out"}
        if questions.ask(question, f"Correct row {row}, or remove it.", options) == "drop-odd":
            entry.left_out = oddity
    return entry


def _without_contact(text: str) -> str:
    """Every player sees the names, so a telephone number or address beside one is no part of it."""
    if len(text) > 4 * LONGEST_NAME or not _CONTACT.search(text):
        return text
    name = " ".join(_CONTACT.sub(" ", text).split()).strip(" -–—,;:/|")
    return name if any(map(str.isalpha, name)) else text


def _oddity(name: str) -> str | None:
    if EMAIL.fullmatch(name):
        return "an address, with no name beside it"
    if len(name) > LONGEST_NAME:
        return f"too long for a name, which has up to {LONGEST_NAME} letters"
    return "a telephone number, with no name beside it" if _TELEPHONE.fullmatch(name) else None


def settle_repeats(people: Sequence[ListEntry], questions: Questions) -> None:
    """Afterwards no two who are seated have one name."""
    namesakes: dict[str, list[ListEntry]] = {}
    for entry in people:
        namesakes.setdefault(name_key(entry.name), []).append(entry)
    repeated = [entries for entries in namesakes.values() if len(entries) > 1]
    if not repeated:
        return
    who = listing(quoted(first.name) for first, *_ in repeated[:3])
    who += f", with {counted(len(repeated) - 3, 'other')}," * (len(repeated) > 3)
    answer = questions.ask(
        f"{who} {'are' if len(repeated) > 1 else 'is'} on the list more than once. Different people?",
        "Add an initial to tell them apart, or remove the repeat.",
        {"namesakes": "Different people: number them", "repeats": "The same person"},
    )
    if answer == "namesakes":
        _number([entry for entries in repeated for entry in entries], set(namesakes))
        return
    for first, *again in repeated:
        for entry in again:
            entry.name, entry.left_out, entry.same_as = "", f"the same person as in row {first.row}", first


def _number(entries: Iterable[ListEntry], taken: set[str]) -> None:
    """Ann and Ann become Ann 1 and Ann 2, unless the list has such names already."""
    counts: Counter[str] = Counter()
    for entry in entries:
        stem = entry.name[: LONGEST_NAME - 5].strip()
        while name_key(entry.name) in taken:
            counts[name_key(stem)] += 1
            entry.name = f"{stem} {counts[name_key(stem)]}"
        taken.add(name_key(entry.name))
