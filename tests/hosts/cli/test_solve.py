"""`bowers solve`."""

import json

import pytest

import bowers
from bowers.hosts.cli.main import main
from tests.support import dealt, finish_deal, play

HANDS = ["JH JD AS 9C TC", "AH KS QS AC KC", "9H TH AD KD QD", "KH 9S TS 9D TD"]


@pytest.fixture
def solve(tmp_path, capsys):
    def run(state, *flags):
        (tmp_path / "game.toml").write_text(bowers.dumps(state), encoding="utf-8")
        status = main(["solve", str(tmp_path / "game.toml"), *flags])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in flags else out + err

    return run


@pytest.fixture
def lead():
    return dealt("euchre", HANDS, "QH", "order, discard 9D")


def test_solves_where_the_record_stops(solve, lead):
    state = play(lead, "9C")
    status, report = solve(state, "--json")
    assert (status, report["tricks"], report["side"], report["trick"]) == (
        0,
        bowers.solve(state),
        [0, 2],
        ["9C"],
    )


def test_a_finished_deal_is_solved_at_its_lead_or_after_any_card(solve, lead):
    assert solve(finish_deal(lead), "--json")[1]["tricks"] == bowers.solve(lead)
    second = lead.play(lead.legal[0])
    assert solve(finish_deal(lead), "--deal", "1", "--after", "1", "--json")[1]["tricks"] == bowers.solve(
        second
    )


def test_the_text_names_the_side_and_marks_the_best_cards(solve, lead):
    _, text = solve(lead.replace(names=["[red]Ann", "Ben", "Cy", "Di"]), "--ascii")
    tricks = bowers.solve(lead)
    assert "[red]Ann and Cy will have" in text
    assert text.count("best") == list(tricks.values()).count(max(tricks.values()))


def test_refusals_name_the_cause(solve, lead):
    for state, flags, reason in [
        (bowers.new("euchre", seed=1), (), "no deal in this record reaches the first lead"),
        (bowers.new("eureka", seed=1), (), "no tricks"),
        (lead, ("--deal", "4"), "The last deal played is 1"),
        (finish_deal(lead), ("--after", "20"), "from 0 to 19"),
    ]:
        status, text = solve(state, *flags)
        assert status == 2
        assert reason in text
