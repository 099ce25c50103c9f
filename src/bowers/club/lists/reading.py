"""A list's people under one set of choices, and the first question that those choices leave open."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bowers.club.lists import columns, partners
from bowers.club.lists.choices import Choices, ListQuestion, Questions
from bowers.club.lists.entries import ListEntry, as_a_name, entry_for, settle_repeats
from bowers.club.lists.headings import Columns, Person, people_under
from bowers.club.lists.outline import outline
from bowers.club.lists.sheet import MOST_ROWS, Grid, GridRow
from bowers.core.words import listing, name_key, quoted


class Reading:
    """Every row of the sheet has at least one of the `entries`."""

    def __init__(self, sheet: Grid, choices: Choices) -> None:
        self.sheet, self.choices = sheet, choices
        self._questions = Questions(choices)
        self._kept = set(map(name_key, choices.keep))

        name, headed = columns.find_columns(sheet, choices.columns)
        partner, partner_headed = columns.find_columns(sheet, choices.partner)
        self.outline = outline(sheet, headed or partner_headed)
        self.people = self._choose_people(name, partner)
        """Where a row has its people. Empty if any cell may be one."""

        self.entries: list[ListEntry] = []
        groups = self._enter_rows()
        settle_repeats(self._seated(), self._questions)
        self.couples = partners.couples_among(groups, self._questions) if choices.pairs else []

    @property
    def question(self) -> ListQuestion | None:
        return self._questions.first_open

    @property
    def singles(self) -> list[str]:
        paired = {name for couple in self.couples for name in couple}
        return [entry.name for entry in self._seated() if entry.name not in paired]

    @property
    def names(self) -> list[str]:
        """Couples first, so that whoever pairs them off in order keeps every couple whole."""
        return [*(name for couple in self.couples for name in couple), *self.singles]

    def _seated(self) -> list[ListEntry]:
        return [entry for entry in self.entries if not entry.left_out]

    def _choose_people(self, name: Columns, partner: Columns) -> tuple[Person, ...]:
        if "every-cell" in self.choices.answers:
            return ()
        heading, body = self.outline.heading, self.outline.body
        headed = people_under(heading, body) if heading else ()
        if name or partner:
            first = (name,) if name else headed[0] if headed else ((1,),)
            return (first, (partner,)) if partner else (first,)
        if headed or self.outline.is_one_line:
            return headed
        most_in_a_row = 2 if self.choices.pairs else 1
        crowded = (row for row in body if len(columns.namelike(row)) > most_in_a_row and not row.all_people)
        example = next(crowded, None)
        return self._ask_for_columns(example) if example else ()

    def _ask_for_columns(self, example: GridRow) -> tuple[Person, ...]:
        body = self.outline.body
        used = sorted(columns.name_columns(body))

        def only(chosen: Iterable[int]) -> Choices:
            return replace(self.choices, columns=tuple(map(str, chosen)))

        could_be_people = sum(len(columns.namelike(row)) for row in body) <= MOST_ROWS
        options = {"Each is a person": self.choices.answering("every-cell")} if could_be_people else {}
        options |= {
            "One person to a line": only(used),
            "One person to a line, surname first": only([*used[1:], used[0]]),
            "Only the first on each line is a name": only(used[:1]),
        }
        cells = list(columns.namelike(example).values())[:4]
        self._questions.first_open = ListQuestion(
            f"How is the line with {listing(map(quoted, cells))} meant?",
            "Say which columns make a name, as in --column 2 --column 1, or put each person on a line.",
            options,
        )
        return ((tuple(used),),)

    def _enter_rows(self) -> list[partners.Places]:
        """Fills `entries`, and gives those that are written together."""
        body = self.outline.body
        usual = next(iter(columns.name_columns(body)), 1)
        grouped = iter(partners.grouped([self._cells(row, usual) for row in body], self._questions))
        together: list[partners.Places] = []
        for written, row in zip(self.sheet.rows, self.outline.rows, strict=True):
            if aside := self.outline.asides.get(row.number):
                entry = self._enter(
                    ListEntry(row.number, row.text, as_a_name(self._cells(row, usual)[0]), aside)
                )
                together += [] if entry.left_out else [[entry]]
            else:
                together += self._enter_people(written, next(grouped))
        return together

    def _cells(self, row: GridRow, usual: int) -> list[str]:
        if self.people:
            return [columns.name_in(row, person) for person in self.people]
        if row.filled and (row.all_people or self.outline.is_one_line):
            return partners.as_a_sentence(row.filled)
        return columns.every_name(row, usual)

    def _enter_people(self, row: GridRow, groups: Sequence[partners.Group]) -> list[partners.Places]:
        if not any(map(any, groups)):
            self._enter(
                ListEntry(row.number, row.text, "", "no name in that column" if self.people else "no name")
            )
        return [
            [self._enter(entry_for(row.number, text, self._questions)) if text else None for text in group]
            for group in groups
        ]

    def _enter(self, entry: ListEntry) -> ListEntry:
        if entry.name and name_key(entry.name) in self._kept:
            entry.left_out = None
        self.entries.append(entry)
        return entry
