"""`bowers dataset` as people run it."""

import csv
import io
import os
import re
import signal
import sys

import pyarrow as pa
import pytest
from pyarrow import parquet

import bowers
from bowers.data import writing
from bowers.hosts.cli.main import main
from bowers.records import save
from tests.support import finish_game, peer

MINE = """
import random

class Lucky:
    def choose(self, view):
        print("thinking")
        return random.choice(view.legal)

class Tires:
    made = 0

    def __init__(self):
        Tires.made += 1

    def choose(self, view):
        return "yawn" if Tires.made > 40 else view.legal[0]
"""


@pytest.fixture
def dataset(capfd, tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(MINE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield lambda line: (main(["dataset", *line.split()]), *capfd.readouterr())
    sys.modules.pop("my_bots", None)


def lines(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.compiles
def test_csv_and_parquet_hold_the_same_deals_and_a_row_of_text_plays_again(dataset):
    status, out, _ = dataset("euchre --deals 50 --seed 7 -o joker")
    assert (status, dataset("euchre --deals 50 --seed 7 -o joker --out d.parquet")[0]) == (0, 0)
    table = parquet.read_table("d.parquet")
    assert table == bowers.data.played("euchre", 50, seed=7, joker=True).read_all()
    for text, row in zip(lines(out), table.to_pylist(), strict=True):
        assert bowers.data.opening(text) == bowers.data.opening(row)
        assert bowers.data.moves(text) == bowers.data.moves(row)


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a signal.")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_a_run_stopped_in_mid_write_keeps_its_deals_and_says_how_to_get_the_rest(
    dataset, tmp_path, monkeypatch, stop
):
    run, write_table = "euchre --bots book --workers 1", parquet.ParquetWriter.write_table
    dataset(f"{run} --deals 20 --out d.parquet")
    whole = (tmp_path / "d.parquet").read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(writing, "_ROWS_IN_A_GROUP", 1)
        patch.setattr(
            parquet.ParquetWriter,
            "write_table",
            lambda *given: (write_table(*given), os.kill(os.getpid(), getattr(signal, stop))),
        )
        status, _, err = dataset(f"{run} --deals 20 --out d.parquet")
    assert (status, (tmp_path / "d.parquet").read_bytes()) == (130, whole)
    dataset(f"{run} {re.search('--first.*[0-9]', err)[0]} --out rest.parquet")
    parts = map(parquet.read_table, ("d.partial.parquet", "rest.parquet"))
    assert pa.concat_tables(parts) == parquet.read_table("d.parquet")


def test_what_a_bot_prints_stays_out_of_the_rows_which_the_seed_alone_decides(dataset):
    status, out, err = dataset("ecarte --bots my_bots:Lucky,book --deals 20 --workers 1")
    assert (status, "thinking" in err) == (0, True)
    assert [row["deal"] for row in lines(out)] == [str(number) for number in range(1, 21)]
    assert dataset("ecarte --bots my_bots:Lucky,book --deals 20 --workers 2")[1] == out


def test_a_faulty_bot_stops_the_run_and_its_earlier_deals_are_kept(dataset, tmp_path):
    status, _, err = dataset("ecarte --bots my_bots:Tires --deals 30 --workers 1 --out d.csv")
    assert (status, 'of deal 21, played "yawn"' in err, "--first 17 --deals 14" in err) == (2, True, True)
    assert len(lines((tmp_path / "d.partial.csv").read_text())) == 16
    assert not (tmp_path / "d.csv").exists()


@pytest.mark.quick
def test_a_folder_is_read_past_a_bad_file_and_names_stay_text(dataset, tmp_path):
    names = ["=1+1", "<b>x</b>", 'Zoë, "Z"', "[red]x"]
    (tmp_path / "league").mkdir()
    for game in ("euchre", "ecarte"):
        state = bowers.new(game, seed=1, names=names[: 2 if game == "ecarte" else 4], deals=1)
        save(finish_game(state, bowers.bot("book")), tmp_path / "league" / f"{game}.toml")
    (tmp_path / "league" / "bad.ptn").write_text("milk and eggs")
    status, out, err = dataset("euchre league league/euchre.toml")
    (row,) = lines(out)
    assert (status, "bad.ptn" in err) == (1, True)
    assert [row[f"player_{seat}"] for seat in range(4)] == ["'=1+1", *names[1:]]
    assert "from 2 files" in dataset("league --out d.parquet")[2]
    assert parquet.read_table("d.parquet")["player_0"].to_pylist() == ["=1+1"] * 2


@pytest.mark.quick
@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("eucre", "Did you mean euchre?"),
        ("euchre --out d.xlsx", "must end in .csv or .parquet"),
        ("euchre --bots book --out nowhere/d.csv", "cannot be written"),
        ("euchre --by trick", "by deal or by decision"),
        ("euchre --bots bok", "Did you mean book?"),
        ("euchre --deals 9999999999999999", "deals must be"),
        ("euchre --workers 2 --scheduler tcp://127.0.0.1:1", "not both"),
        ("absent.egn", "There is no file or folder"),
        (". --out d.csv", "has no .toml, .egn or .ptn file"),
        ("my_bots.py --deals 5", "Records bring their own"),
        ("my_bots.py --out d.csv", "nothing was written"),
    ],
)
def test_bad_arguments_write_nothing(dataset, tmp_path, line, says):
    status, out, err = dataset(line)
    assert (status, out, says in err) == (2, "", True), err
    assert [path.name for path in tmp_path.iterdir()] == ["my_bots.py"]


@pytest.mark.cluster
@pytest.mark.compiles
def test_a_cluster_gives_the_same_rows(dataset, tmp_path):
    save(finish_game(bowers.new("euchre", seed=1), bowers.bot("book")), tmp_path / "game.toml")
    loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with peer("distributed").LocalCluster(1, 2, processes=False, **loopback) as cluster:
        for line in ("euchre --deals 9000", "ecarte --bots book --deals 20", "game.toml --by decision"):
            there = dataset(f"{line} --scheduler {cluster.scheduler_address}")
            assert there[:2] == (0, dataset(f"{line} --workers 1")[1])
