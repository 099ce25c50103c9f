import pytest

from bowers.bots.ecarte.strategy import load
from bowers.core.errors import BadOptions
from bowers.hosts.cli.main import main
from bowers.study.ecarte.findings import Findings
from bowers.study.ecarte.hands import by_the_book
from bowers.study.ecarte.matches import margin
from bowers.system.executor import executor
from bowers.train.ecarte.best_response import BestResponse
from bowers.train.ecarte.training import Training
from tests.support import peer

LEAST = 0.001


def train(out, *flags):
    return main(["ecarte", "train", "--out", str(out), "--effort", str(LEAST), *flags])


@pytest.mark.cluster
def test_training_learns_and_ends_the_same_however_it_is_stopped_and_shared(tmp_path):
    distributed = peer("distributed")
    whole, broken = tmp_path / "whole.npz", tmp_path / "broken.npz"
    assert train(whole, "--workers", "2") == 0

    cluster = distributed.LocalCluster(
        1, 1, processes=False, host="127.0.0.1", protocol="tcp", dashboard_address=None
    )
    with cluster, executor(scheduler=cluster.scheduler_address) as pool:
        rounds = Training(broken, 1, LEAST).run(pool.map)
        next(rounds), next(rounds)
    assert not broken.exists()
    with pytest.raises(BadOptions, match="was begun with"):
        Training(broken, 2, LEAST)
    assert Training(broken, 1, LEAST).done == 1
    assert train(broken, "--workers", "1") == 0

    assert broken.read_bytes() == whole.read_bytes()
    assert sorted(tmp_path.iterdir()) == [broken, whole]
    strategy = load(whole)
    assert margin(strategy, strategy.weights, 0 * strategy.weights, 1, 20_000).low > 0.1


def test_training_has_its_files_to_itself_and_leaves_a_table_written_meanwhile(tmp_path, capsys):
    out = tmp_path / "table.npz"
    training = Training(out, 1, LEAST)
    with training.held():
        assert train(out) == 2
        assert "in use by another Bowers" in capsys.readouterr().err
        out.write_text("another's")
        training.rounds = training.rounds[-1:]
        list(training.run(map))
    assert (out.read_text(), training.out.name) == ("another's", "table-2.npz")
    assert set(tmp_path.iterdir()) == {out, training.out}


def test_a_best_response_beats_the_jeux_de_regle_and_not_the_strategy():
    findings, response = Findings(load(), 1905, 0.02), BestResponse(load(), 1905, 0.02, map)
    book, best = by_the_book(), load().weights
    assert findings.gain_over(book, response.to(book)).low > 0.02
    assert findings.gain_over(best, response.to(best, head_start=True)).high < 0.02


@pytest.mark.quick
def test_a_damaged_checkpoint_is_refused_unless_training_starts_afresh(tmp_path):
    (tmp_path / "table.npz.checkpoint").write_text("half of one")
    with pytest.raises(BadOptions, match="Give --fresh"):
        Training(tmp_path / "table.npz", 1, LEAST)
    assert Training(tmp_path / "table.npz", 1, LEAST, fresh=True).done == 0
