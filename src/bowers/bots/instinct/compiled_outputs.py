"""`outputs` as a kernel, for a process that has loaded the kernels anyway."""

import numpy as np
from numpy.typing import NDArray

from bowers.bots.instinct import compiled, outputs
from bowers.bots.instinct.evaluation import sampled_deal
from bowers.bots.instinct.network import MOST_PARTS
from bowers.bots.instinct.outputs import write
from bowers.bots.instinct.weights import Weights, shipped_for
from bowers.core.view import View
from bowers.kernel.jit.decorators import kernel
from bowers.kernel.jit.memory import address
from bowers.kernel.jit.portable import admit, packed_rules
from bowers.kernel.jit.structs import Structs, packed, struct_at
from bowers.kernel.replay import Replay
from bowers.kernel.rules import Rules
from bowers.kernel.state import Deal

admit(outputs, but=outputs.in_python)


@kernel
def _write(rules: Structs, deal: Structs, net: compiled.Rows, is_deep: bool, rows: NDArray[np.int64]) -> int:
    return write(struct_at(Rules, rules, 0), struct_at(Deal, deal, 0), address(net), is_deep, rows)


def in_a_kernel(replayed: Replay, weights: Weights) -> list[list[int]]:
    rules, net = packed_rules(replayed.translation), compiled.rows_of(weights)
    rows = np.empty((MOST_PARTS, outputs.COLUMNS), np.int64)
    found: list[list[int]] = rows[: _write(rules, packed(replayed.deal), net, weights.is_deep, rows)].tolist()
    return found


def take_over(view: View) -> None:
    """It is first tried on this view, so that no other thread has to wait for it to compile."""
    in_a_kernel(sampled_deal(view), shipped_for(view))
    outputs.quickest = in_a_kernel
