import csv
import json
import re
from pathlib import Path

import pytest

from bowers.hosts.cli.main import main
from tests.support import ROOT, peer

HAND = ("--hand", "7H JC QC KC 7S", "--turn-up", "QH")
LEAST = 0.001

pytestmark = pytest.mark.compiles


@pytest.fixture
def ecarte(capsys):
    """The command in this process, so that its kernels are loaded once."""

    def ecarte(*arguments, status=0):
        assert main(["ecarte", *map(str, arguments)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return ecarte


def test_odds_from_the_real_command(run):
    report = json.loads(run("écarté", "odds", *HAND, "--lead", "king of clubs", "--json").stdout)
    assert (report["deals"], report["open_hand_wins"], report["blind_wins"]) == (65_780, 44_724, 45_924)


def test_the_name_alone_still_plays_a_game(run):
    assert "propose" in run("ecarte", "--seed", 1, typed="quit\n").stdout.lower()


def test_odds_in_words(ecarte):
    assert re.search(r"cards face up +44,724 +68.0%.*KC +44,724", ecarte("odds", *HAND), re.DOTALL)


def test_advice_names_the_choice_the_discard_and_the_rule(ecarte):
    hand = ("--hand", "KH 8H 7H 7S 7D", "--turn-up", "QH")
    report = json.loads(ecarte("advise", *hand, "--json"))
    assert (report["verdict"], report["book"]) == ("propose", "stand")
    assert report["jeu_de_regle"] == "three trumps or more"
    assert [sorted(discard["cards"]) for discard in report["discards"]] == [["7D", "7S"]]
    assert all(0 < choice["points_error"] < 0.01 for choice in report["choices"])
    words = ecarte("advise", *hand, "--dealer", "--score", "3-2")
    assert re.search(r"as dealer at 3-2\n.*\n  (accept|refuse) .* to win the game.*discard", words, re.DOTALL)


def test_a_choice_that_makes_no_difference_is_too_close_to_call(ecarte):
    words = ecarte("advise", "--hand", "QH JH AH TH 9H", "--turn-up", "KH", "--score", "4-0")
    assert "Too close to call." in words
    assert words.count("100.0%") == 2


def test_a_king_that_wins_the_game_is_the_whole_verdict(ecarte):
    asked = ("advise", "--hand", "KH 8H 7H 7S 7D", "--turn-up", "QH", "--score")
    assert "Stand, and mark the king: it wins the game." in ecarte(*asked, "4-0")
    assert "Refuse, and mark the king" in ecarte(*asked, "4-4", "--dealer")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("odds", "--hand", "7H JC", "--turn-up", "QH"), "must be 5 cards, not 2"),
        (("odds", "--hand", "7H 7H QC KC 7S", "--turn-up", "QH"), "7H is in the hand twice"),
        (("odds", "--hand", "2H JC QC KC 7S", "--turn-up", "QH"), "2H is not in the écarté pack"),
        (("odds", "--hand", "7H JC QC KC 7S", "--turn-up", "joker"), "JK is not in the écarté pack"),
        (("odds", "--hand", "7H JC QC KC 7S", "--turn-up", "7H"), "both in the hand and turned up"),
        (("odds", "--hand", "7H " * 9999, "--turn-up", "QH"), "too long"),
        (("odds", *HAND, "--lead", "AS"), "not in the hand"),
        (("advise", *HAND, "--score", "5-0"), "not a score"),
        (("advise", *HAND[:3], "KH", "--score", "0-4"), "has won him the game"),
        (("advise", *HAND, "--table", __file__), "is not a table"),
        (("export", "--table", "no such file"), "cannot be read"),
        (("export", "--out", Path(__file__, "hands.csv")), "cannot be written"),
        (("train", "--effort", "nan"), "from 0.001 to 100"),
        (("train", "--out", "."), "is a folder"),
        (("oddz",), "No such command"),
    ],
)
def test_bad_input_is_refused_in_a_line(ecarte, arguments, reason):
    (line,) = ecarte(*arguments, status=2).splitlines()
    assert reason in line


def test_the_export_has_every_hand_once(ecarte, tmp_path):
    ecarte("export", "--out", tmp_path / "hands.csv")
    with (tmp_path / "hands.csv").open(encoding="utf-8", newline="") as file:
        heads, *rows = csv.reader(file)
    by_cards = {(row[0], row[1]): row for row in rows}
    assert len(by_cards) == len(rows)
    assert sum(int(row[2]) for row in rows) == 8 * 169_911
    row = dict(zip(heads, by_cards["QH", "KH 8H 7H 7S 7D"], strict=True))
    assert (row["elder"], row["elder_discards"], row["jeu_de_regle"]) == (
        "propose",
        "7S 7D",
        "three trumps or more",
    )
    assert float(row["propose"]) > float(row["stand"]) + 2 * float(row["elder_margin_error"])


def test_the_study_writes_a_page_with_its_plots(ecarte, tmp_path):
    peer("matplotlib")
    ecarte("study", "--out", tmp_path, "--effort", LEAST)
    page = (tmp_path / "ecarte-study.md").read_text("utf-8")
    pictures = re.findall(r"\((images/.*?)\)", page)
    assert len(pictures) == 3
    assert all((tmp_path / name).read_bytes().startswith(b"\x89PNG") for name in pictures)

    # What is read from the table does not depend on the effort, so the manual must say the same.
    manual = (ROOT / "docs/library/ecarte-study.md").read_text("utf-8")
    rules = page[page.index("## Rule by rule") : page.index("### The worst")]
    assert rules.count("\n| ") == 12
    assert rules in manual
