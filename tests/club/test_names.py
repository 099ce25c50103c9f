"""Lists of names as people keep them."""

import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bowers.club.lists.choices import Choices
from bowers.club.lists.opening import as_list, read_list
from bowers.club.names import read_name, tidy
from bowers.core.errors import BadOptions
from bowers.core.words import name_key

REPORTS = Path(__file__).parent / "reports"
REPORTED = json.loads((REPORTS / "expected.json").read_text(encoding="utf-8"))
NAMES = ("Ann Lee", "Zoë O’Brien", "=1+1", "José Núñez")
PLAIN = "\n".join(NAMES)


def reading_of(given, **choices):
    question, ways = read_list(given, Choices(**choices))
    assert question is None
    (reading,) = ways.values()
    return reading


def read_names(given, **choices):
    return tuple(reading_of(given, **choices).names)


def left_out(given, **choices):
    return [(e.row, e.text, e.left_out) for e in reading_of(given, **choices).entries if e.left_out]


def lines(form, head=""):
    return head + "\r\n".join(form.format(name, n, *f"{name} ".split(" ")) for n, name in enumerate(NAMES, 1))


@pytest.mark.parametrize(
    "given",
    [
        *(PLAIN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", " \n\n\u00a0").replace("ë", "e\u0308"),
        PLAIN.replace("=", "'="),
        ", ".join(NAMES),
        "; ".join(NAMES) + ";",
        ", ".join(NAMES[:3]) + " and " + NAMES[3],
        lines("{1}. {0}"),
        lines("• {0}", "Friday's players:\n"),
        lines("{0} <p{1}@example.org>,"),
        lines('"{0}"', "Name\n"),
        lines("{1}\t{0}\tyes"),
        lines("{0},p{1}@example.org,555-010{1}"),
        lines("{1};{0};Leeds", "sep=;\nSpring social;;\n;;\nNo.;Player name;Town\n") + "\nTotal;4;",
        lines("{3},{2},x", "Surname,First Name,Paid\n"),
        lines("{1},{0}", "Player,Name\n"),
        lines("{0},{3}", "Name,Surname\n"),
        lines("{2},{3},Spring", "Name (First),Name (Last),Event name\n"),
        lines("Big {1},{0}", "Names for Friday\nTeam name,Who's coming?\n"),
        lines("{0}", "Euchre on Friday\n") + "\nN/A\nWaiting list:\n???",
        "To: " + "; ".join(f'"{name}" <p{n}@example.org>' for n, name in enumerate(NAMES)),
        "To: {} <a@b.org>, {} <c@d.org>,\nCc: {} <e@f.org>, {} <g@h.org>".format(*NAMES),
        lines("| {0} | {1} |", "| Name | Paid |\n|---|---|\n"),
    ],
)
def test_one_list_in_many_forms(given):
    assert read_names(given) == NAMES


def test_a_heading_is_nobody():
    assert read_names("Name,Email,Paid") == read_names("Name,Paid\n,yes") == ()


def readings(text, **choices):
    question, ways = read_list(text, Choices(**choices))
    return question.text, [tuple(reading.names) for reading in ways.values()]


def test_two_people_with_one_name_are_a_question():
    question, found = readings("Ann\nBob\nann ")
    assert '"Ann" is on the list more than once' in question
    assert found == [("Ann 1", "Bob", "ann 2"), ("Ann", "Bob")]


def test_a_phone_s_curly_apostrophe_makes_no_second_person():
    assert "more than once" in readings("Bob O'Brien\nBob O’Brien")[0]


def test_a_comma_that_may_part_people_or_names_is_a_question():
    assert readings("Lee, Ann\nKay, Bob")[1] == [
        ("Lee", "Ann", "Kay", "Bob"),
        ("Lee Ann", "Kay Bob"),
        ("Ann Lee", "Bob Kay"),
        ("Lee", "Kay"),
    ]


def test_a_couple_is_a_question_unless_pairs_are_expected():
    assert readings("Ann & Bob\nCy")[1] == [("Ann", "Bob", "Cy"), ("Ann&Bob", "Cy")]
    for text in ("Ann & Bob\nCy and Di", "Ann,Bob\nCy,Di", "Player 1,Player 2\nAnn,Bob\nCy,Di"):
        assert read_names(text, pairs=True) == ("Ann", "Bob", "Cy", "Di")


def test_an_answer_can_be_read_back():
    names = ("Lee, Ann", '"Ace" Kay', 'Al "Ace" Roy', "<b>x</b>", "007", "Ann&Bob", "Bob 2")
    assert read_names(as_list(names)) == names
    assert read_names('"Ace" Kay\nBob') == ('"Ace" Kay', "Bob")
    assert read_names('"Ace" Kay\n"Lee, Ann"') == ('"Ace" Kay', "Lee, Ann")


def test_no_name_steers_a_terminal_or_its_neighbours():
    assert read_names("A\x1b[2Jnn\n\u202eBob") == ("A[2Jnn", "Bob")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (b"PK\3\4\0\0", "save it as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\x81", "not a text file"),
        (b"\xd0\xcf\x11\xe0", "save it as CSV or .xlsx"),
        ("\n".join(f"P{n}" for n in range(1001)), "1,000 rows"),
        ("," * 300 + "Ann", "301 columns"),
        ("a & b & c\n" * 700, "2,000 names"),
        ("x" * 200_001, "too long to be a list"),
    ],
    ids=range(7),
)
def test_refusals(given, cause):
    with pytest.raises(BadOptions, match=cause):
        read_names(given)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("Ann\n" + "B" * 41, "too long for a name"),
        ("Email,Paid\nann@example.org,yes", "an address, with no name beside it"),
        ("Ann <a@example.org>, bob@example.org", "an address, with no name beside it"),
        ("Phone\n555-0101\n555-0102", "a telephone number"),
    ],
)
def test_what_can_hardly_be_a_name_is_a_question(given, cause):
    question, (seated, dropped) = readings(given)
    assert cause in question
    assert len(seated) > len(dropped)


@pytest.mark.parametrize("file", [file for file, case in REPORTED.items() if case["check"] == "names"])
def test_reported_lists(file):
    case = REPORTED[file]
    question, ways = read_list((REPORTS / file).read_bytes(), Choices(pairs=case["pairs"]))
    # Only "Penn, Orla" can fairly be read two ways.
    assert bool(question) == (file == "surname-first.txt")
    reading = ways["One person to a line, surname first" if question else ""]
    if "names" in case:
        for name, right in zip(reading.names, case["names"], strict=True):
            assert name in ([right] if isinstance(right, str) else right)
    else:
        assert sorted(reading.names) == sorted(case["people"])
        assert list(map(list, reading.couples)) == case["partners"]


def test_what_is_left_out_says_why():
    assert left_out("*Friday*\n1. Ann\n2. TBD\n3.\n\nReserves\n1. Bob\n2. Cy\nTotal 3") == [
        (1, "*Friday*", "a title"),
        (3, "TBD", "not a name"),
        (4, "3.", "no name"),
        (6, "Reserves", "a title"),
        (9, "Total 3", "a total"),
    ]
    assert left_out("Name,Paid\nAnn,yes\n,no")[1] == (3, "no", "no name in that column")


def test_people_who_look_like_headings():
    assert read_names("Player 1\nPlayer 2\nGuest 3") == ("Player 1", "Player 2", "Guest 3")
    assert read_names("Ann\nBob\nGuests\nCy Guest") == ("Ann", "Bob", "Cy Guest")
    assert read_names("Ann,Member\nBob,Guest", columns=("1",)) == ("Ann", "Bob")
    assert read_names("Ann\nTotal\nNone", keep=("total", "none")) == ("Ann", "Total", "None")


def test_a_name_is_taken_from_whichever_columns_have_it():
    assert read_names("Name,First,Last\nAnn Lee,,\n,Bob,Kay\nCy Roy,Cy,") == ("Ann Lee", "Bob Kay", "Cy Roy")


def test_columns_are_chosen_by_heading_or_number():
    table = "Herbst\nNachname;Vorname;Mit\nLee;Ann;Cy\nKay;Bob;"
    assert read_names(table, columns=("vorname", "1")) == ("Ann Lee", "Bob Kay")
    assert reading_of(table, columns=("2",), partner=("Mit",), pairs=True).couples == [("Ann", "Cy")]
    with pytest.raises(BadOptions, match=r'No column is headed "Name"\. The list begins "Nachname"'):
        read_names(table, columns=("Name",))
    with pytest.raises(BadOptions, match="no column 4"):
        read_names(table, columns=("4",))


@pytest.mark.parametrize(
    "text",
    [
        "Ann & Bob\nCy\nDi and Ed",
        "Ann/Bob\nCy & ?\nDi + Ed",
        "Ann,Bob\nCy\nDi,Ed",
        "Ann & Bob, Cy, Di & Ed",
        "Ann\nBob\n\nCy\n\nDi\nEd",
        "1. Ann\n2. Bob\n3. Cy\n4.\n5. Di\n6. Ed\n7.",
        "Ann\nBob\nCy\nTBD\nDi\nEd",
        "Name,Partner's name\nAnn,Bob\nCy,N/A\nDi,Ed",
        "Player 1,Player 2\nAnn,Bob\n,Cy\nDi,Ed",
        "Name,Partner\nAnn,Bob\nCy,Need a partner\nDi,Ed",
    ],
)
def test_someone_without_a_partner_shifts_no_couple(text):
    reading = reading_of(text, pairs=True)
    assert (reading.couples, reading.singles) == ([("Ann", "Bob"), ("Di", "Ed")], ["Cy"])
    assert reading.names == ["Ann", "Bob", "Di", "Ed", "Cy"]


def test_one_to_a_line_pairs_off_in_order_unless_someone_is_over():
    assert reading_of("Ann\nBob\nCy\nDi", pairs=True).couples == [("Ann", "Bob"), ("Cy", "Di")]
    assert reading_of("Ann", pairs=True).singles == ["Ann"]
    question, ways = read_list("Ann\nBob\nCy", Choices(pairs=True))
    assert "Who has no partner?" in question.text
    assert [reading.couples for reading in ways.values()] == [[], [("Ann", "Bob")]]


def test_partners_who_both_sign_up_are_one_couple():
    text = "Name,Partner\nAnn,\nCy,Di\nBob,Ann\nDi,Cy"
    reading = reading_of(text, pairs=True, answers=frozenset({"repeats"}))
    assert (reading.couples, reading.singles) == ([("Cy", "Di"), ("Bob", "Ann")], [])


def test_a_surname_is_shared_only_on_a_list_of_surnames():
    assert read_names("Ann & Bob van Dyke", pairs=True) == ("Ann van Dyke", "Bob van Dyke")
    assert read_names("Bob & Mary Ann\nCy & Di", pairs=True) == ("Bob", "Mary Ann", "Cy", "Di")


WORDS = ["Ann", "ann", "Bob Kay", "Zoë", "Name", "First name", "Surname", "Partner", "Guest", "Total", "N/A"]
WORDS += ["1.", "2. Cy", "7", "&", " & ", " and ", "a@b.org", "<c@d.org>", ":", "*", "\u200d", "x" * 39, " "]
CELLS = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=3).map("".join)
TABLES = st.lists(st.lists(CELLS.map(tidy), max_size=4), max_size=8)
CHOICES = st.builds(
    Choices,
    pairs=st.booleans(),
    columns=st.sampled_from([(), (), ("1",)]),
    keep=st.sampled_from([(), ("Name",)]),
)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(TABLES, st.sampled_from(",;\t"), CHOICES, st.data())
def test_no_row_vanishes_unseen_and_whoever_is_read_can_be_seated(table, mark, choices, data):
    csv.writer(file := io.StringIO(), delimiter=mark).writerows([["Di"], *table])
    written = {n for n, cells in enumerate(table, 2) if "".join(cells).strip(',;|" ')}
    for _ in range(6):
        question, ways = read_list(file.getvalue(), choices)
        for reading in ways.values():
            assert {entry.row for entry in reading.entries} >= written | {1}
            assert sorted(reading.names) == sorted(e.name for e in reading.entries if not e.left_out)
            assert len(set(map(name_key, reading.names))) == len(reading.names)
            assert all(read_name(e.name) == e.name for e in reading.entries if e.name)
        if not question:
            return
        choices = data.draw(st.sampled_from(list(question.options.values())))
    pytest.fail("The questions never end.")


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.integers(1, 2), min_size=1, max_size=12).filter(lambda sizes: 2 in sizes),
    st.sampled_from([" & ", " and ", ", ", "\t"]),
)
def test_couples_are_those_who_were_written_together(sizes, between):
    rows = [tuple(f"{letter}{'a' * n}z" for letter in "BC"[:size]) for n, size in enumerate(sizes)]
    reading = reading_of("\n".join(map(between.join, rows)), pairs=True)
    assert reading.couples == [row for row in rows if len(row) == 2]
    assert reading.singles == [row[0] for row in rows if len(row) == 1]


def test_the_command_says_what_it_left_out_and_takes_columns(run):
    def schedule(file, *flags):
        return run("club", "schedule", "--json", "--names", REPORTS / file, *flags)

    done = schedule("chat-list.txt")
    assert len(json.loads(done.stdout)["names"]) == 8
    assert 'Left out of row 1: "*Euchre Thursday 7pm*" (a title).' in done.stderr
    assert "--column 2 --column 1" in schedule("surname-first.txt").stderr
    done = schedule("surname-first.txt", "--column", 2, "--column", 1)
    assert json.loads(done.stdout)["names"][:2] == ["Orla Penn", "Tomas Reed"]
    done = schedule("no-partner.csv", "--pairs")
    assert json.loads(done.stdout)["names"][:2] == ["Tomas Reed", "Wendy Sayle"]
    assert '"Orla Penn" and "Colm Vane" have no partners' in done.stderr


@pytest.mark.parametrize(
    ("typed", "flags", "cause"),
    [
        ("Ann & Bob\nCy\nDi & Ed", ["--pairs"], 'no partner for "Cy"'),
        ("\n".join(f"P{n}" for n in range(201)), [], "200"),
    ],
    ids=["a single", "too many"],
)
def test_the_command_refuses_a_list_that_it_cannot_seat(run, typed, flags, cause):
    done = run("club", "schedule", "--names", "-", *flags, typed=typed)
    assert (done.returncode != 0, done.stdout) == (True, "")
    assert cause in done.stderr


@pytest.mark.parametrize(
    "line",
    [
        "Eve Marsh - 0412 555 123",
        "Eve Marsh (03) 9555 1234",
        "+44 7700 900123: Eve Marsh",
        "Eve Marsh eve@example.org",
    ],
)
def test_a_number_or_address_beside_a_name_is_not_shown_to_the_players(line):
    assert read_names(f"1. Ann Lee\n2. {line}\n3. Bob 2") == ("Ann Lee", "Eve Marsh", "Bob 2")


def test_those_who_send_apologies_are_left_out():
    assert left_out("Ann Lee\nBob Kay\nApologies: Tom Reed") == [(3, "Apologies: Tom Reed", "not coming")]
