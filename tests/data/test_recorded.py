"""Records, EGN and PTN fill the columns of played deals, and no guess passes for a fact."""

import json

import pytest

import bowers
from bowers.records import save
from tests.support import ROOT, egn_sample, finish_game

RECORDS = ROOT / "tests" / "records"


def rows(paths, by="deal"):
    return bowers.data.recorded(paths, by=by).read_all().to_pylist()


@pytest.fixture
def game():
    return finish_game(bowers.new("euchre", seed=3, names=["Ann", "=1+1", "Zoë", "Di"]), bowers.bot("book"))


@pytest.mark.parametrize("by", ["deal", "decision"])
def test_the_columns_are_those_of_played_deals(game, tmp_path, by):
    save(game, tmp_path / "game.toml")
    played = bowers.data.played("euchre", 1, bots="book", by=by)
    assert bowers.data.recorded(tmp_path, by=by).schema == played.schema


def test_a_game_adds_up_and_each_row_plays_again(game, tmp_path):
    save(game, tmp_path / "game.toml")
    deals = rows(tmp_path / "game.toml")
    assert [sum(row[f"points_{seat}"] for row in deals) for seat in range(4)] == list(game.scores)
    assert [deals[0][f"player_{seat}"] for seat in range(4)] == list(game.names)
    assert [row["move"] for row in rows(tmp_path, "decision")] == list(game.moves)
    for row in deals:
        state = bowers.data.opening(row)
        for move in bowers.data.moves(row):
            state = state.play(move)
        assert state.scores[1] == row["score_1"] + row["points_1"]


def test_egn_gives_the_records_rows_but_for_what_it_leaves_out(game, tmp_path):
    save(game, tmp_path / "game.toml")
    save(game, tmp_path / "game.egn", "egn")
    same = [
        "deal",
        "dealer",
        "turn_up",
        "play",
        "trump",
        "maker",
        "outcome",
        "score_0",
        "points_1",
        "tricks_2",
    ]
    ours, theirs = (rows(tmp_path / name) for name in ("game.toml", "game.egn"))
    assert [[row[key] for key in same] for row in theirs] == [[row[key] for key in same] for row in ours]


def test_what_a_file_leaves_out_is_marked_and_has_no_decision():
    path = egn_sample("from-0-7")
    deals, decisions = rows(path), rows(path, "decision")
    assert (deals[0]["hand_0"], deals[0]["stock"]) == ("AS TS KC 9C ??", "?? ?? ??")
    assert (deals[0]["bidding"], deals[0]["guessed"]) == ("pass, order, ??", True)
    assert [deals[-1][f"score_{seat}"] + deals[-1][f"points_{seat}"] for seat in (0, 1)] == [11, 9]
    assert [row["number"] for row in decisions[:4]] == [1, 2, 4, 5]
    assert all(row["legal"] is None for row in decisions if "??" in row["hand"])
    with pytest.raises(bowers.BadRecord, match="nothing is guessed"):
        bowers.data.opening(deals[0])


def test_ptn_has_its_cards_suit_first():
    path = RECORDS / "untidy" / "blank-lines.ptn"
    (row,) = rows(path)
    start = next(iter(bowers.load(path).positions()))
    assert [set(row[f"hand_{seat}"].split()) for seat in range(4)] == list(map(set, start.hands))


def test_every_stored_game_has_a_row_for_each_move_in_one_table():
    paths = sorted(path for folder in ("format-1", "house-rules") for path in (RECORDS / folder).iterdir())
    decisions = rows(paths, "decision")
    for path in paths:
        moves = [row["move"] for row in decisions if row["source"] == str(path)]
        assert moves == list(bowers.load(path).moves), path
    four = next(row for row in rows(paths) if row["players"] == 4)
    assert four["hand_3"]
    assert four["hand_6"] is None


def test_a_decision_does_not_tell_what_its_player_could_not_know(tmp_path):
    start = bowers.new("euchre", seed=1).play("order")
    for number, discard in enumerate(start.legal[:2]):
        state = start.play(discard)
        save(state.play(state.legal[0]), tmp_path / f"{number}.toml")
    one, other = (row | {"source": ""} for row in rows(tmp_path, "decision") if row["phase"] == "play")
    assert one == other
    assert one["history"] == "order, discard"


@pytest.mark.parametrize("flag", [True, "true", "True", "TRUE"])
def test_a_guessed_row_is_refused_however_a_spreadsheet_or_pandas_has_saved_it(game, tmp_path, flag):
    save(game, tmp_path / "game.toml")
    with pytest.raises(bowers.BadRecord, match="nothing is guessed"):
        bowers.data.opening(rows(tmp_path)[0] | {"guessed": flag})


def test_a_bad_file_is_named(tmp_path):
    (tmp_path / "bad.egn").write_text(json.dumps({"fileType": "Euchre Game Notation"}))
    with pytest.raises(bowers.BadRecord, match=r"bad\.egn"):
        rows(tmp_path)
