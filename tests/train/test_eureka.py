import pytest

from bowers.bots.eureka.rollout_policy import WEIGHTS
from bowers.train import eureka
from tests.support import peer


@pytest.mark.cluster
def test_tuning_moves_the_weights_alike_on_cores_and_on_a_cluster(monkeypatch, capsys):
    monkeypatch.setattr(eureka, "PERTURBATIONS", 2)
    monkeypatch.setattr(eureka, "GAMES", 5)
    eureka.main(5, workers=1)
    local = capsys.readouterr().out
    loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with peer("distributed").LocalCluster(1, 2, processes=False, **loopback) as cluster:
        eureka.main(5, scheduler=cluster.scheduler_address)
    assert capsys.readouterr().out == local
    assert local.count(",") == len(WEIGHTS) - 1
    assert str(tuple(WEIGHTS)) not in local
