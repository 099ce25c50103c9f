"""Running sums of results, from which come means, errors and paired differences."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Totals:
    count: int
    """Of independent results."""
    tried: int
    """The deals that were dealt to find them."""
    sums: Floats
    """By column and plan."""
    products: Floats
    """By column and two plans."""

    @staticmethod
    def of(results: Floats, tried: int) -> "Totals":
        """From results by plan, deal and column."""
        columns = np.ascontiguousarray(results.transpose(2, 0, 1))
        return Totals(results.shape[1], tried, columns.sum(2), np.einsum("cad,cbd->cab", columns, columns))

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(
            self.count + other.count,
            self.tried + other.tried,
            self.sums + other.sums,
            self.products + other.products,
        )

    def means(self, column: int) -> Floats:
        return np.asarray(self.sums[column] / self.count)

    def _covariances(self, column: int) -> Floats:
        """Of the means."""
        means = self.means(column)
        return np.asarray((self.products[column] / self.count - np.outer(means, means)) / (self.count - 1))

    def errors(self, column: int) -> Floats:
        return np.sqrt(np.maximum(self._covariances(column).diagonal(), 0))

    def paired_errors(self, column: int) -> Floats:
        """Of the difference between each two plans."""
        both = self._covariances(column)
        return np.sqrt(np.maximum(np.add.outer(both.diagonal(), both.diagonal()) - 2 * both, 0))
