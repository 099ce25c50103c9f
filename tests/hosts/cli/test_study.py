"""`bowers study`."""

import json
import re
import shlex

import pytest

from bowers.hosts.cli import ecarte
from bowers.hosts.cli.main import main
from tests.support import ROOT

ASKED = re.findall(
    r"(?m)^\$ bowers study (euchre .*)\n(.*)",
    "".join((ROOT / "docs/play" / page).read_text("utf-8") for page in ("study.md", "disputes.md")),
)

pytestmark = pytest.mark.compiles


@pytest.fixture
def study(capsys):
    """The command in this process, so that its kernels are loaded once."""

    def study(line, status=0):
        assert main(["study", *shlex.split(line)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return study


def test_a_question_from_the_real_command(run):
    asked = 'study euchre --hand "JH xH AS ? ?" --turn-up KH --seat first --holds "third=?H ?H" --json'
    answer = json.loads(run(*shlex.split(asked)).stdout)
    # Of the other 19 cards, two beside one small heart, or one beside both.
    assert answer["frequency"] == pytest.approx((2 * 171 + 19) / 33_649)
    assert {move["move"] for move in answer["moves"]} == {"pass", "order", "order alone"}
    assert all(move["error"] <= 0.01 and 0 < move["game"] < 1 for move in answer["moves"])
    assert all(gap["low"] < gap["points"] < gap["high"] for gap in answer["differences"])


@pytest.mark.parametrize(("line", "heading"), ASKED, ids=range(len(ASKED)))
def test_the_manual_s_questions(study, line, heading):
    """Only the heading is exact. The other figures move with the network."""
    assert study(re.sub(r"--precision \S+", "", line) + " --deals 100").splitlines()[0] == heading


def test_the_chances(study):
    found = json.loads(study("chances euchre -o target=2 --precision 0.05 --json"))["scores"]
    assert [(each["dealer"], each["other"]) for each in found] == [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert found[1]["chance"] < found[2]["chance"]


def test_a_chart_is_written_where_it_is_asked_for(study, tmp_path):
    found = json.loads(study(f"chart euchre --players 2 --effort 0.001 --json --out '{tmp_path}/new'"))
    assert (
        len(found["seats"]) == (tmp_path / "new/euchre-chart.html").read_text("utf-8").count("<article>") == 2
    )


def test_the_chart_of_ecarte_is_its_study(study, monkeypatch, tmp_path):
    monkeypatch.setattr(ecarte, "study", lambda *given: print(*given))
    assert study(f"chart ecarte --out '{tmp_path}' --seed 3 --effort 0.5") == f"{tmp_path} 3 0.5 None\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("euchre", "Give a pattern"),
        ("euchre --hand 'JH ?' --turn-up KH", "has 5 cards"),
        ("euchre --hand '? ? ? ? ?'", "turns up one card"),
        ("chance euchre", "chances"),
        ("charts euchre", "'chart'"),
        ("chances eureka", "no hidden hands"),
        ("chart ecarte --json", "takes no"),
    ],
)
def test_a_refusal_names_its_cause(study, line, cause):
    assert cause in study(line, status=2)
