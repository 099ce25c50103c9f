"""The learning curve of `bowers train`."""

import json
from dataclasses import replace

import pytest

from bowers.bots.instinct import weights
from bowers.hosts.cli.main import main
from bowers.system.executor import executor
from bowers.train.self_play.curriculum import usual_table
from tests.support import peer

TABLE = weights.TrainedFor("euchre", 4)


def test_measuring_changes_no_network_and_a_resumed_run_has_the_whole_curve(tmp_path, monkeypatch):
    peer("torch")
    from bowers.train.self_play.training_run import Curve, TrainingRun, train

    def trained(name, curve=None, show=lambda _: None):
        with executor(1) as pool:
            return train(run, pool, tmp_path / name, show, curve)

    def interrupt(done):
        if done >= 256:
            raise KeyboardInterrupt

    monkeypatch.setattr("bowers.train.self_play.training_run._SAVE_SECONDS", 0)
    run, told = TrainingRun("euchre", usual_table(TABLE), 512, None), []
    whole, stopped, resumed = (Curve(weights.shipped(TABLE), told.append) for _ in range(3))
    network = trained("plain")
    assert trained("whole", whole).rows == network.rows
    assert told == whole.points
    with pytest.raises(KeyboardInterrupt):
        trained("stopped", stopped, interrupt)
    (tmp_path / "copy").write_bytes((tmp_path / "stopped").read_bytes())
    trained("stopped", resumed)
    assert resumed.points == whole.points

    another = replace(whole, yardstick=network, points=[])
    trained("copy", another)
    assert another.points[0].deals == 256, "points against another yardstick are not taken up"
    assert another.points[-1] == (512, 0, 0), "the last point is of the finished network"


def test_the_command_shows_the_curve_as_it_goes_and_at_the_end(tmp_path, monkeypatch, capsys):
    peer("torch")
    monkeypatch.chdir(tmp_path)
    command = ["train", "euchre", "--untrained", "--workers", "1", "--deals"]
    main([*command, "4000", "--json"])
    out, err = capsys.readouterr()
    curve = json.loads(out)["curve"]
    assert [point["deals"] // 400 for point in curve] == list(range(11))
    assert curve[0]["points_per_deal"] < curve[-1]["ci95"][0]
    assert f"After 4,000 deals: {curve[-1]['points_per_deal']:+.3f} points a deal" in err

    main([*command, "128"])
    chart = capsys.readouterr().out.splitlines()[1:4]
    assert [line.split()[0] for line in chart] == ["0", "64", "128"]
    assert chart[0].index("-o-") < chart[0].index("|")
