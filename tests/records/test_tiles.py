"""Eureka's tiles in records. The files in eureka-format-1 were written before there was a format 2."""

import json
import tomllib
from pathlib import Path
from unicodedata import normalize

import pytest
import tomli_w

import bowers
from bowers.app.review.outline import outline, truncated
from tests.hosts.server.harness import Server

OLD = Path(__file__).parent / "eureka-format-1"
EXPECTED = json.loads((OLD / "expected.json").read_text(encoding="utf-8"))
NEW = Path(__file__).parent / "format-2" / "eureka.toml"
HINDI = ["भा", "र", "त", "मे", "रा", "प्या", "रा", "दे", "श", "है"]


def table_of(state):
    return state.view(None).to_json()["table"]


def changed(**changes):
    record = tomllib.loads(NEW.read_text(encoding="utf-8")) | changes
    return tomli_w.dumps({key: value for key, value in record.items() if value is not None})


@pytest.mark.parametrize("name", EXPECTED)
def test_a_record_in_format_1_keeps_its_tiles_and_its_format(name):
    state, then = bowers.load(OLD / f"{name}.toml"), EXPECTED[name]
    assert table_of(state) == then["table"]
    assert (len(state.moves), list(state.winners)) == (then["moves"], then["winners"])
    assert bowers.dumps(state).startswith("format = 1\n")
    assert bowers.loads(bowers.dumps(state)) == state
    seeded = tomllib.loads(bowers.dumps(state))
    del seeded["format"], seeded["deal"][0]["hands"], seeded["deal"][0]["stock"]
    assert bowers.loads(tomli_w.dumps(seeded)) == state


@pytest.mark.subprocess
def test_a_server_goes_on_with_the_tiles_that_its_games_were_dealt(tmp_path):
    saved = json.loads((OLD / "server.json").read_text(encoding="utf-8"))
    with Server(tmp_path).holding(OLD / "server.sqlite3") as server:
        for then in saved["tables"].values():
            player = server.join(then["code"], saved["token"])
            if then["stage"] == "waiting":
                player.do("start")
            else:
                assert player.view["table"] == then["table"]
            if then["stage"] == "over":
                assert server.http.get(f"/api/tables/{then['code']}/verify").json()["fair"]
            else:
                assert player.await_turn()
                player.move(player.view["legal"][0])
            assert player.view["options"] == {"sentence": then["sentence"], "draw": "either"}


@pytest.mark.parametrize("sentence", ["Déjà vu, encore", "가는 말이 고와야 오는 말이", "שלום עולם ומלואו"])
def test_format_1_is_written_wherever_it_will_do(sentence):
    assert bowers.dumps(bowers.new("eureka", sentence=sentence)).startswith("format = 1\n")


def test_a_record_in_format_2_opens_however_it_is_typed():
    state, text = bowers.load(NEW), NEW.read_text(encoding="utf-8")
    assert (state.over, table_of(state)["letters"], bowers.dumps(state)) == (True, HINDI, text)
    (deal,) = tomllib.loads(text)["deal"]
    run_together = {**deal, "stock": deal["stock"].replace(" ", "")}
    listed = {**deal, "hands": [hand.split() for hand in deal["hands"]]}
    for other in (changed(deal=[run_together]), changed(deal=[listed]), changed(format=None, tiles=None)):
        assert bowers.loads(other) == state
    accented = bowers.new("eureka", sentence="Ẹ̀kọ́ dára púpọ̀")
    assert table_of(bowers.loads(normalize("NFD", bowers.dumps(accented)))) == table_of(accented)


def test_the_tiles_that_a_record_lists_outweigh_unicodes():
    state = bowers.loads(changed(tiles=["भा र त", "मे रा", "प् या रा", "दे श", "है"], deal=None))
    assert table_of(state)["letters"][5:7] == ["प्", "या"]
    assert bowers.loads(bowers.dumps(state)) == state


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"format": 3}, "format 3, which needs a newer Bowers"),
        ({"game": "eurika"}, "Did you mean eureka"),
        ({"format": 0}, "format must be 1 or 2"),
        ({"format": 1}, "tiles belongs only to Eureka, in format 2"),
        ({"tiles": ["भा र त"]}, "tiles must spell the sentence"),
        ({"tiles": 7}, "tiles must spell the sentence"),
        ({"tiles": ["भारत", "मेरा", "प्यारा", "देश", "है"]}, "needs 10 to 120 letters, and has 5"),
    ],
)
def test_faults_are_named(changes, reason):
    with pytest.raises(bowers.BadRecord, match=reason):
        bowers.loads(changed(**changes))


@pytest.mark.parametrize("path", [OLD / "hindi.toml", NEW])
def test_the_coach_goes_over_the_same_tiles(path):
    (deal,) = outline(path.read_bytes(), 10, 1000).deals
    for record in (deal.record, truncated(deal.record, 3)[1]):
        assert table_of(bowers.loads(record))["letters"] == table_of(bowers.load(path))["letters"]
