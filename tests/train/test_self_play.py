"""`bowers train`, with courses of a few seconds."""

import json
from dataclasses import replace

import numpy as np
import pytest

import bowers
from bowers.bots.instinct import Instinct, weights
from bowers.bots.instinct.evaluation import sampled_deal
from bowers.hosts.cli.main import main
from bowers.system.executor import executor
from bowers.train.self_play import gate
from bowers.train.self_play.curriculum import usual_table
from bowers.train.self_play.examples import room_for, trimmed
from tests.bots.tables import decisions
from tests.support import peer

EUCHRE = usual_table(weights.TrainedFor("euchre", 4))


@pytest.fixture
def short():
    peer("torch")
    from bowers.train.self_play.training_run import TrainingRun

    return TrainingRun("euchre", EUCHRE, 1024, None)


def trained(run, checkpoint, show=lambda _: None, **where):
    from bowers.train.self_play.training_run import train

    with executor(**where or {"workers": 2}) as pool:
        return train(run, pool, checkpoint, show)


def test_practice_makes_a_network_stronger_and_only_a_winner_passes_the_gate(short, tmp_path):
    less, more = (trained(replace(short, deals=deals), tmp_path / "c") for deals in (512, 8192))
    better, same, worse = (
        gate.judge(*pair, EUCHRE, 1, 1000) for pair in ((more, less), (more, more), (less, more))
    )
    assert better.margin - better.half_width > 0
    assert [len(list(each.faults())) for each in (better, same, worse)] == [0, 1, 1]


def test_a_best_response_learns_to_beat_its_rival(short, tmp_path):
    rival = trained(short, tmp_path / "rival")
    response = trained(replace(short, deals=4096, start=rival, rival=rival), tmp_path / "response")
    verdict = gate.judge(response, rival, EUCHRE, 1, 2000)
    assert verdict.margin - verdict.half_width > 0


def test_the_floats_that_are_trained_give_what_the_integers_play_by(short):
    from bowers.train.self_play.learner import Learner
    from tests.bots.weighing import add_advantages

    network, examples = weights.shipped(weights.TrainedFor("five-hundred", 4)), room_for(1000)
    for view in decisions("five-hundred", 4):
        add_advantages(sampled_deal(view), network, examples)
    examples = trimmed(examples)
    small, whole = (
        each[:, 0].detach().cpu().numpy()
        for each in Learner(network, False, False, 1).model.outputs(examples)
    )
    assert np.abs(whole - examples.tried["worth"]).max() < 0.03 < np.abs(whole - small).mean()


@pytest.mark.parametrize("deep", [False, True])
def test_an_interrupted_run_goes_on_to_the_same_network(short, tmp_path, monkeypatch, deep):
    def interrupt(done):
        if done >= 256:
            raise KeyboardInterrupt

    monkeypatch.setattr("bowers.train.self_play.training_run._SAVE_SECONDS", 0)
    run, shown = replace(short, deals=512, deep=deep), []
    with pytest.raises(KeyboardInterrupt):
        trained(run, tmp_path / "stopped", interrupt)
    resumed = trained(run, tmp_path / "stopped", shown.append)
    assert (resumed.rows, resumed.is_deep) == (trained(run, tmp_path / "whole").rows, deep)
    assert shown == [256, 384, 512]
    trained(replace(run, seed=2, deep=False), tmp_path / "stopped", shown.append)
    assert shown[3] == 0, "another run's progress is not taken up"


@pytest.mark.cluster
def test_a_cluster_trains_the_same_network_as_so_many_cores(short, tmp_path):
    loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with peer("distributed").LocalCluster(1, 2, processes=False, **loopback) as cluster:
        there = trained(short, tmp_path / "there", scheduler=cluster.scheduler_address)
    assert there.rows == trained(short, tmp_path / "here").rows


@pytest.mark.quick
def test_the_shipped_network_keeps_the_conventions_and_a_random_bidder_does_not():
    table = usual_table(weights.TrainedFor("five-hundred", 4))
    kept = gate.audit(Instinct(0), "five-hundred", table, "audit", 50)
    assert kept.keys() >= set(gate.PROMISES) - {"misères made"}
    assert list(gate.GateResult(1, 0, kept).faults()) == []
    broken = gate.audit(bowers.bot("random", 0), "five-hundred", table, "audit", 20)
    assert "new suits held" in " ".join(gate.GateResult(0, 0, broken).faults())


def test_the_command_trains_for_house_rules_and_the_arena_seats_the_result(
    short, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "euchre-4.net").write_bytes(trained(replace(short, deals=256), tmp_path / "first").to_bytes())
    (tmp_path / "first").unlink()
    rules = ["euchre", "-o", "lone_march=5", "--json"]
    assert main(["train", *rules, "--from", "euchre-4.net", "--deals", "6000", "--workers", "1"]) == 0
    assert json.loads(capsys.readouterr().out)["file"] == "euchre-4.net"
    assert weights.read(tmp_path / "euchre-4.net").deals == 256 + 6000
    assert main(["arena", *rules, "euchre-4.net", "random", "--deals", "40", "--workers", "1"]) == 0
    assert json.loads(capsys.readouterr().out)["ci95"][0] > 0

    good = (tmp_path / "euchre-4.net").read_bytes()
    assert main(["train", "euchre", "--deals", "64", "--untrained"]) == 1
    assert "not clearly stronger" in capsys.readouterr().out
    assert (tmp_path / "euchre-4.net").read_bytes() == good
    assert {file.name for file in tmp_path.glob("*.net*")} == {"euchre-4.net", "euchre-4.refused.net"}


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("eureka", "Eureka has no network"),
        ("euchre --out ours.bin", "must end in .net"),
        ("euchre --from missing.net", "No such file"),
        ("euchre --from a.net --untrained", "not both"),
    ],
)
@pytest.mark.quick
def test_the_command_refuses_before_it_trains(arguments, says, capsys):
    assert main(["train", *arguments.split()]) == 2
    assert says in capsys.readouterr().err
