"""How far a mean over sampled deals is to be trusted."""

import numpy as np
import pytest

from bowers.bots.sampling_error import standard_error


def test_batches_that_agree_by_chance_do_not_make_a_rough_mean_look_sure():
    one_swing_in_each_batch = np.tile([1100.0, *[0.0] * 8], 5)
    assert standard_error(one_swing_in_each_batch) == pytest.approx(52, abs=1)


def test_a_slow_chain_is_less_sure_than_independent_deals():
    results = np.repeat([0.0, 1.0], 120)
    assert standard_error(results) > 3 * results.std() / np.sqrt(len(results))


def test_a_result_that_never_varies_is_exact():
    assert standard_error(np.full(48, 250.0)) == 0
