"""Means over sampled deals, and how far to trust them."""

import numpy as np

_BATCHES = 20


def _batch_means(values: np.ndarray) -> np.ndarray:
    """Neighbouring deals of the chain are alike, so deviations are taken between batches of them."""
    batches = min(_BATCHES, max(len(values) // 12, 5), len(values))
    whole = values[: len(values) // batches * batches]
    return np.asarray(whole.reshape(batches, -1, *values.shape[1:]).mean(axis=1))


def rough_error(values: np.ndarray) -> float:
    """Of their mean. It is too small where the chain moves slowly, but will do to steer a search."""
    means = _batch_means(values)
    return float(means.std(ddof=1) / np.sqrt(len(means)))


def standard_errors(values: np.ndarray) -> np.ndarray:
    """Of each column's mean, allowing for the likeness of neighbouring batches too.

    A few batches may agree by chance, so it is never less than it would be for independent deals.
    """
    means = _batch_means(values)
    swings, batches = means - means.mean(axis=0), len(means)
    alike = np.maximum((swings[1:] * swings[:-1]).sum(axis=0), 0)
    of_batches = (np.square(swings).sum(axis=0) + 2 * alike) / (batches * (batches - 1))
    return np.asarray(np.sqrt(np.maximum(of_batches, values.var(axis=0, ddof=1) / len(values))))


def standard_error(values: np.ndarray) -> float:
    return float(standard_errors(values))


def allowing_for_luck(results: np.ndarray, lead: np.ndarray) -> tuple[list[float], list[float]]:
    """The mean and error of each column, where the leader's results go on for more deals.

    They show how lucky the first deals were. Each column is corrected only as far as it follows them, so a
    result that never varies stays exact.
    """
    met, least, most = lead[: len(results)], results.min(axis=0), results.max(axis=0)
    means, errors = results.mean(axis=0), standard_errors(results)
    if len(met) < len(lead) and np.ptp(met) > 1e-9:
        swings = met - met.mean()
        slopes = (swings[:, None] * (results - means)).sum(axis=0) / np.square(swings).sum()
        means += slopes * (lead.mean() - met.mean())
        errors = np.hypot(standard_errors(results - np.outer(met, slopes)), slopes * standard_error(lead))
    return means.clip(least, most).tolist(), np.where(most - least > 1e-9, errors, 0.0).tolist()
