"""Lists of names in .xlsx, and files of any kind that are made to be costly."""

import io
import subprocess
import sys
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from bowers.club.lists.choices import Choices
from bowers.club.lists.opening import read_list
from bowers.core.errors import BadOptions

MEMBERS = [["Spring social"], [], ["No.", "First name", "Surname", "Joined"]]
MEMBERS += [[1, "José", "Núñez", date(2020, 1, 2)], [2, "Ann", None, None], [3, None, None, "owes 5"]]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def altered(part, old, new, method=zipfile.ZIP_DEFLATED):
    original = zipfile.ZipFile(io.BytesIO(workbook(Members=MEMBERS)))
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as copy:
        for name in original.namelist():
            data = original.read(name)
            assert name != part or old in data
            copy.writestr(name, data.replace(old, new, 1) if name == part else data)
    return file.getvalue()


def with_rows(xml):
    return altered(SHEET, b"</sheetData>", xml + b"</sheetData>")


def names(data, **choices):
    question, ways = read_list(data, Choices(**choices))
    assert question is None
    return ways[""].names


def test_a_workbook_is_read_like_any_table():
    (reading,) = read_list(workbook(Empty=[], Members=MEMBERS), Choices()).ways.values()
    assert reading.names == ["José Núñez", "Ann"]
    assert [entry.row for entry in reading.entries if entry.left_out] == [1, 3, 6]


def test_no_sheet_is_passed_over():
    data = workbook(Members=MEMBERS, Tonight=[["Bob"], ["Cy"]])
    question, ways = read_list(data, Choices())
    assert (question.text, list(ways)) == ("Which sheet has the names?", ["Members", "Tonight"])
    assert names(data, sheet="tonight") == ["Bob", "Cy"]
    with pytest.raises(BadOptions, match='The file has "Members" and "Tonight"'):
        names(data, sheet="Friday")


def test_a_sheet_that_misstates_its_size_or_formats_its_last_row_loses_nobody():
    assert names(altered(SHEET, b'ref="A1:D6"', b'ref="A1:A1"')) == ["José Núñez", "Ann"]
    assert names(with_rows(b'<row r="1048576" s="1"/>')) == ["José Núñez", "Ann"]


def test_without_openpyxl_a_workbook_is_refused_and_text_is_read(monkeypatch):
    data = workbook(Members=MEMBERS)
    monkeypatch.setitem(sys.modules, "openpyxl.reader.excel", None)
    with pytest.raises(BadOptions, match=r"cannot open a workbook.*save it as CSV"):
        names(data)
    assert names(b"Ann\nBob") == ["Ann", "Bob"]


def costly():
    """Each file, and a word of its answer."""
    entities = b'<!DOCTYPE x [<!ENTITY a "' + b"a" * 1000 + b'">]><worksheet'
    again = b'<sheet xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
    again += b' name="x" sheetId="2" r:id="rId1"/>'
    return [
        (b"<" + b"@" * 30_000, "too long for a name"),
        (b"a <" + b"a@" * 99_000, "too long for a name"),
        (b"a <a@b> " + b"(" * 190_000, "too long for a name"),
        (b"a <a@b" + b" ." * 90_000 + b">", "a"),
        (b"," * 100_000 + b"\n" + b"a\n" * 49_000, "1,000 rows"),
        (b"Name" + b"," * 100_000 + b"\n" + b"a\n" * 990, "more than once"),
        (b"a" + b" " * 190_000 + b"b", "a b"),
        (b'"' * 199_999, "too long for a name"),
        (b"1" * 199_999, "too long for a name"),
        (b"\n" * 200_000, "[]"),
        (("a" + "\u0315\u0300" * 49_000).encode(), "too long for a name"),
        ((b"a," * 29 + b"a\n") * 1000, "How is the line"),
        (with_rows(b" " * 150_000_000), "too large"),
        (with_rows(b'<row r="9000000000"/>'), "too large"),
        (with_rows(b'<row><c r="XFD1"/></row>' * 50_000), "too large"),
        (altered("xl/workbook.xml", b"</sheets>", again * 5 + b"</sheets>"), "too large"),
        (altered(SHEET, b"<worksheet", entities), "damaged"),
        (altered(SHEET, b"<row", b"<row", zipfile.ZIP_BZIP2), "damaged"),
        (workbook(Members=MEMBERS)[:-40], "damaged"),
    ]


UNDER_A_CAP = """
import resource, sys
from pathlib import Path
from bowers.club.lists.opening import read_list
from bowers.club.lists.choices import Choices
from bowers.core.errors import BadOptions

sys.modules["numpy"] = None  # openpyxl would load it, and it reserves memory for every core
resource.setrlimit(resource.RLIMIT_AS, (150_000_000, 150_000_000))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for file in sys.argv[1:]:
    try:
        question, ways = read_list(Path(file).read_bytes(), Choices())
        print(ascii(question.text if question else ways[""].names))
    except BadOptions as error:
        print(error)
"""


@pytest.mark.subprocess
@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
def test_costly_files_are_answered_under_a_cap_on_memory_and_time(tmp_path):
    cases = costly()
    files = [tmp_path / str(n) for n in range(len(cases))]
    for file, (data, _) in zip(files, cases, strict=True):
        file.write_bytes(data)
    done = subprocess.run([sys.executable, "-c", UNDER_A_CAP, *files], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    for answer, (_, word) in zip(done.stdout.splitlines(), cases, strict=True):
        assert word in answer
